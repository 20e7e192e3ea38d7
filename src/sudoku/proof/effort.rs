//! Counts the steps of a proof, so that it ends alike on every machine.

/// The work has used up its steps.
#[derive(Debug)]
pub struct Spent;

pub type Bounded<T> = Result<T, Spent>;

pub struct Effort(pub u64);

impl Effort {
    pub fn spend(&mut self, steps: usize) -> Bounded<()> {
        let left = self.0.checked_sub(steps as u64);
        self.0 = left.unwrap_or(0);
        left.map(drop).ok_or(Spent)
    }
}

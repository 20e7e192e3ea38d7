//! Follows the consequences of a change through the network, until nothing more follows.
//!
//! Which of the implied constraints are worth their time depends on the puzzle. So each has credit,
//! which it earns by narrowing something and loses by being tried in vain. Without credit it sleeps.

use super::network::Network;
use super::slots::Slots;
use crate::sudoku::digits::is_settled;

const FIRST_CREDIT: i64 = 40;

pub struct Narrowing<'a> {
    network: &'a Network<'a>,
    pub board: Slots,
    /// A bit is set for each constraint whose slots have changed.
    due: Vec<u64>,
    /// A bit is set for each constraint that has credit left.
    awake: Vec<u64>,
    credits: Vec<i64>,
    /// This counts the constraints that have been tried.
    pub tries: u64,
}

impl<'a> Narrowing<'a> {
    /// Starts with every digit in every slot, and every constraint due.
    pub fn new(network: &'a Network) -> Self {
        let count = network.constraints.len();
        let mut new = Self {
            network,
            board: Slots::new(network.slots(), network.rules.shape().size()),
            due: Vec::new(),
            awake: vec![0; count.div_ceil(64)],
            credits: vec![0; count],
            tries: 0,
        };
        new.wake();
        new.due.clone_from(&new.awake);
        new
    }

    /// Gives every constraint its first credit again.
    pub fn wake(&mut self) {
        for (index, credit) in self.credits.iter_mut().enumerate() {
            *credit = FIRST_CREDIT.max(*credit);
            self.awake[index / 64] |= 1 << (index % 64);
        }
    }

    /// Narrows the board as far as it goes. Returns false on a contradiction.
    #[inline(always)]
    pub fn settle(&mut self) -> bool {
        let mut holds = self.spread(None);
        while holds && let Some(index) = self.next_due() {
            self.tries += 1;
            let constraint = &self.network.constraints[index];
            holds = constraint.narrow(&mut self.board);
            let was_idle = holds && self.board.narrowed().is_empty();
            if index >= self.network.essential {
                self.credits[index] += if was_idle { -1 } else { constraint.reward() };
                self.awake[index / 64] ^= u64::from(self.credits[index] == 0) << (index % 64);
            }
            holds = was_idle || holds && self.spread(Some(index));
        }
        self.board.forget_narrowed();
        self.due.fill(0);
        holds
    }

    /// Takes the first constraint that is due and awake.
    #[inline(always)]
    fn next_due(&mut self) -> Option<usize> {
        let ready = self.due.iter().zip(&self.awake).map(|(due, awake)| due & awake);
        let (word, bits) = ready.enumerate().find(|&(_, bits)| bits != 0)?;
        self.due[word] ^= 1 << bits.trailing_zeros();
        Some(word * 64 + bits.trailing_zeros() as usize)
    }

    /// Strikes each newly settled digit from its peers, and makes the constraints on each narrowed
    /// slot due. Returns false if a cell has no digit left.
    #[inline(always)]
    fn spread(&mut self, cause: Option<usize>) -> bool {
        let Self { network, board, due, .. } = self;
        let (direct, mut done) = (board.narrowed().len(), 0);
        while let Some(slot) = board.narrowed().get(done).map(|&slot| usize::from(slot)) {
            done += 1;
            due.iter_mut().zip(network.watchers(slot)).for_each(|(due, new)| *due |= new);
            // A constraint is not tried again for the changes that it made itself.
            if let Some(index) = cause.filter(|_| done == direct) {
                due[index / 64] &= !(1 << (index % 64));
            }
            let left = board[slot];
            if is_settled(left) && slot < network.rules.shape().cells() {
                if left == 0 {
                    return false;
                }
                network.rules.peers(slot).iter().for_each(|&peer| board.limit(peer, !left));
            }
        }
        board.forget_narrowed();
        true
    }
}

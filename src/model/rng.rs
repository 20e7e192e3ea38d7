//! Gives randomness that a seed fixes on every platform and across dependency updates.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

use super::hash::hash;

/// This is a ChaCha stream with its own range and shuffle.
pub struct Rng(ChaCha8Rng);

impl Rng {
    /// Streams with different purposes say nothing about each other.
    pub fn new(seed: u64, purpose: &str) -> Self {
        Self(ChaCha8Rng::from_seed(hash(&[&seed.to_le_bytes(), purpose.as_bytes()])))
    }

    /// Says how much of the stream has been used.
    pub fn position(&self) -> u128 {
        self.0.get_word_pos()
    }

    pub fn skip_to(&mut self, position: u128) {
        self.0.set_word_pos(position);
    }

    /// Picks a number in `0..bound`. The bias, at most `bound / 2^32`, is of no account here.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// Picks one of `items`, which must not be empty.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// Picks one of `items`, if there are any.
    pub fn any<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).cloned()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        self.shuffle(&mut items);
        items
    }
}

//! Chooses the search's guesses, by what earlier guesses have achieved.
//!
//! This is failure-directed search (Vilím, Laborie and Shaw, 2015). A guess is good if both it and
//! its opposite soon end in a contradiction, as the search tree below it is then small. Only the
//! four basic operations are used, so that every machine makes the same guesses.

use super::network::Network;
use super::slots::Slots;
use crate::sudoku::digits::{self, is_settled};

/// A guess that strikes this many digits counts as leaving a quarter of the work.
const MANY_DIGITS: f32 = 40.0;
/// A running average moves at least this share of the way to each new value.
const PACE: f32 = 0.04;
/// The rating of a guess about a cage is multiplied by this, which favours it.
const WEIGHT_OF_CAGE: f32 = 0.76;

/// A guess says that a cell, or a cage, has a digit, or that it does not.
#[derive(Clone, Copy)]
pub struct Guess {
    pub slot: usize,
    pub digit: i32,
    pub has_it: bool,
    /// The board had this many digits left before the guess.
    digits_left: u32,
}

impl Guess {
    pub fn opposite(self) -> Self {
        Self { has_it: !self.has_it, ..self }
    }

    pub fn make(self, network: &Network, board: &mut Slots) {
        let digit = digits::bit(self.digit);
        match (self.slot.checked_sub(network.rules.shape().cells()), self.has_it) {
            (None, true) => board.limit(self.slot, digit),
            // A cage's slot holds the digits that the cage may lack.
            (None, false) | (Some(_), true) => board.limit(self.slot, !digit),
            (Some(cage), false) => network.cages[cage].iter().for_each(|&c| board.limit(c, !digit)),
        }
    }
}

/// An average of the work that guesses left, where 1 is what is usual at their depth.
#[derive(Clone, Copy)]
struct Record {
    work: f32,
    count: f32,
}

pub struct Guesser<'a> {
    network: &'a Network<'a>,
    /// For each digit and then each slot, these are the records of not having it and of having it.
    records: Vec<[Record; 2]>,
    /// Each rating is the sum of two such records. The lowest is the best.
    ratings: Vec<f32>,
    /// This is the average over all the guesses in each slot.
    of_slot: Vec<f32>,
    usual_at_depth: Vec<f32>,
    /// These two are where `choose` works: each slot's undecided digits, and their best rating.
    open: Vec<u32>,
    best: Vec<f32>,
}

impl<'a> Guesser<'a> {
    pub fn new(network: &'a Network) -> Self {
        let (slots, size) = (network.slots(), network.rules.shape().size());
        Self {
            network,
            records: vec![[Record { work: 1.0, count: 2.5 }; 2]; slots * size],
            ratings: vec![2.0; slots * size],
            of_slot: vec![1.0; slots],
            usual_at_depth: Vec::new(),
            open: vec![0; slots],
            best: vec![0.0; slots],
        }
    }

    /// Notes the board that a guess led to, which is `None` after a contradiction.
    #[inline(always)]
    pub fn learn(&mut self, guess: Guess, depth: usize, board: Option<&Slots>) {
        let struck = board.map(|board| guess.digits_left.saturating_sub(board.digits_left()));
        let share = struck.map_or(0.0, |struck| MANY_DIGITS / (MANY_DIGITS + struck as f32));
        if self.usual_at_depth.len() <= depth {
            let above = self.usual_at_depth.last().copied();
            self.usual_at_depth.resize(depth + 1, above.unwrap_or(0.5));
        }
        let usual = &mut self.usual_at_depth[depth];
        *usual += (share * share - *usual) * PACE;
        let work = share * share / usual.max(0.01);

        let at = (guess.digit as usize - 1) * self.network.slots() + guess.slot;
        let record = &mut self.records[at][usize::from(guess.has_it)];
        record.count += 1.0;
        record.work += (work - record.work) * (1.0 / record.count).max(PACE / 4.0);
        self.ratings[at] = self.records[at][0].work + self.records[at][1].work;
        self.of_slot[guess.slot] += (work - self.of_slot[guess.slot]) * PACE;
    }

    /// Picks the best guess, or `None` if every cell is settled.
    #[inline(always)]
    pub fn choose(&mut self, board: &Slots) -> Option<Guess> {
        let (cells, slots) = (self.network.rules.shape().cells(), self.network.slots());
        for (open, &set) in self.open.iter_mut().zip(&board.sets[..cells]) {
            *open = if is_settled(set) { 0 } else { set };
        }
        for (slot, cage) in (cells..).zip(&self.network.cages) {
            self.open[slot] = board[slot] & cage.iter().fold(0, |all, &cell| all | self.open[cell]);
        }
        self.best.fill(f32::INFINITY);
        for (digit, ratings) in self.ratings.chunks_exact(slots).enumerate() {
            for ((best, open), &rating) in self.best.iter_mut().zip(&self.open).zip(ratings) {
                *best = if (open >> digit & 1 == 1) & (rating < *best) { rating } else { *best };
            }
        }
        let mut lowest = u64::MAX;
        let all = self.best.iter().zip(&self.of_slot).zip(&self.open);
        for (slot, ((best, of_slot), open)) in all.enumerate() {
            // Of two slots with like records, the one with fewer digits is the better.
            let rating = (best + of_slot) * (16 + open.count_ones()) as f32;
            let rating = rating * if slot < cells { 1.0 } else { WEIGHT_OF_CAGE };
            // Floats that are not negative are ordered as their bits are.
            lowest = lowest.min(u64::from(rating.to_bits()) << 32 | slot as u64);
        }
        let slot = lowest as u32 as usize;
        let rating = |digit: i32| self.ratings[(digit as usize - 1) * slots + slot];
        let digit = digits::each(self.open[slot]).find(|&it| rating(it) == self.best[slot])?;
        Some(Guess { slot, digit, has_it: true, digits_left: board.digits_left() })
    }
}

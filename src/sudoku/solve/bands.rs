//! Implements the fast engine, for the classic 9x9 board.
//!
//! One word holds where one digit may still go in one band: three rows of nine bits, each with a
//! spare bit above it. A vector holds two digits, each as three bands and an empty lane. A sweep
//! applies singles and locked candidates to all the digits at once, with no branch and no table.
//!
//! Everything is inlined into `find`, which is compiled once for each level of SIMD support.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use super::effort::{Effort, Query};
use crate::sudoku::{Grid, Shape};

const fn in_each_row(bits: u32) -> u32 {
    bits | bits << 10 | bits << 20
}

const CELLS: u32 = in_each_row(0o777);
const SPARE: u32 = in_each_row(0o1000);
/// Marks the first cell of each triad: the three cells that a row and a box share.
const TRIADS: u32 = in_each_row(0o111);

/// Holds the five vectors as plain words: four for each digit, and four unused.
type Words = [[u32; 4]; 10];
type Vectors<S> = [u32x8<S>; 5];

const fn locate(cell: usize) -> (usize, u32) {
    (cell / 27, 1 << (cell % 27 / 9 * 10 + cell % 9))
}

/// Gives, for each band and bit, the cells that share a unit with that cell, a word to a band.
const PEERS: [[u128; 32]; 3] = {
    let mut peers = [[0; 32]; 3];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        let share_a_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
        if a != b && (a / 9 == b / 9 || a % 9 == b % 9 || share_a_box) {
            let ((band, bit), (other_band, other_bit)) = (locate(a), locate(b));
            peers[band][bit.trailing_zeros() as usize] |= (other_bit as u128) << (32 * other_band);
        }
        pair += 1;
    }
    peers
};

pub fn find(query: Query, effort: &mut Effort) -> Option<Vec<Grid>> {
    dispatch!(Level::new(), simd => search(simd, query, effort))
}

#[inline(always)]
fn search<S: Simd>(simd: S, query: Query, effort: &mut Effort) -> Option<Vec<Grid>> {
    let mut found = Vec::new();
    let mut untried: Vec<Vectors<S>> = Vec::new();
    let mut state = load(simd, &start(query));
    effort.spend(4)?;
    loop {
        effort.spend(2)?;
        if settle(&mut state) {
            let words = store(&state);
            if let Some((digit, band, bit)) = choose(&state, &words) {
                let (mut without, mut with) = (state, state);
                let lanes = u32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
                let (cell, none) = (u32x8::splat(simd, bit), u32x8::splat(simd, 0));
                let in_band = (lanes & 3).simd_eq(band as u32).select(cell, none);
                for pair in 0..5 {
                    let lane = lanes + 8 * pair as u32;
                    let own = lane.simd_eq((4 * digit + band) as u32).select(cell, none);
                    without[pair] &= !own;
                    with[pair] &= !in_band | own;
                }
                untried.push(without);
                state = with;
                continue;
            }
            found.push(solution(&words));
            if found.len() == query.wanted {
                return Some(found);
            }
        }
        let Some(next) = untried.pop() else { return Some(found) };
        state = next;
    }
}

#[inline(always)]
fn start(query: Query) -> Words {
    // The table is indexed by value, so the blanks come first.
    let mut given = [[0; 4]; 16];
    for (band, cells) in query.grid.cells().chunks_exact(27).enumerate().take(3) {
        for (at, &value) in cells.iter().enumerate() {
            given[value as usize & 15][band] |= locate(at).1;
        }
    }
    let mut words = [[0; 4]; 10];
    for digit in 0..9 {
        words[digit] = std::array::from_fn(|band| given[0][band] | given[digit + 1][band]);
    }
    if let Some((cell, digit)) = query.barred {
        let (band, bit) = locate(cell);
        words[digit as usize - 1][band] &= !bit;
    }
    words
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &Words) -> Vectors<S> {
    let mut state = [u32x8::splat(simd, 0); 5];
    for (vector, pair) in state.iter_mut().zip(words.as_flattened().chunks_exact(8)) {
        *vector = u32x8::from_slice(simd, pair);
    }
    state
}

#[inline(always)]
fn store<S: Simd>(state: &Vectors<S>) -> Words {
    let mut words = [[0; 4]; 10];
    for (vector, pair) in state.iter().zip(words.as_flattened_mut().chunks_exact_mut(8)) {
        vector.store_slice(pair);
    }
    words
}

/// Sweeps until no more cells are settled. Returns false on a contradiction.
#[inline(always)]
fn settle<S: Simd>(state: &mut Vectors<S>) -> bool {
    let simd = state[0].simd;
    let none = u32x8::splat(simd, 0);
    let board = u32x8::simd_from(simd, [CELLS, CELLS, CELLS, 0, CELLS, CELLS, CELLS, 0]);
    let mut settled = !overlaps(state).1;
    loop {
        // Each stage has a short loop of its own, so the processor works on all five vectors at once.
        for places in &mut *state {
            let fixed = *places & settled;
            *places &= !occupied_rows(fixed) | fixed;
        }
        for places in &mut *state {
            *places = lock_rows(*places);
        }
        for places in &mut *state {
            *places = lock_columns(*places);
        }
        let mut singles = *state;
        for (places, single) in state.iter().zip(&mut singles) {
            *single = *places & !occupied_rows(*places & (*places - in_each_row(1)));
        }
        let (taken, contested) = overlaps(&singles);
        // A digit that has no place in some unit loses all its places within two sweeps.
        let mut fewest = state[4] | u32x8::simd_from(simd, [0, 0, 0, 0, 1, 1, 1, 1]);
        for (pair, (places, single)) in state.iter_mut().zip(singles).enumerate() {
            *places &= !taken | single;
            if pair < 4 {
                fewest = fewest.min(*places);
            }
        }
        let (any, several) = overlaps(state);
        let homeless = fewest.simd_eq(none).select(board, none);
        if !(contested | (any ^ board) | homeless).simd_eq(none).all_true() {
            return false;
        }
        if (!several).simd_eq(settled).all_true() {
            return true;
        }
        settled = !several;
    }
}

/// Finds the cells that at least one digit has, and that at least two have, in both halves of a
/// vector.
#[inline(always)]
fn overlaps<S: Simd>(state: &Vectors<S>) -> (u32x8<S>, u32x8<S>) {
    let [a, b, c, d, e] = *state;
    let twice = (a & b) | (c & d) | ((a | b) & (c | d)) | ((a | b | c | d) & e);
    let once = a | b | c | d | e;
    let other = once.rotate_elements_left::<4>();
    (once | other, twice | twice.rotate_elements_left::<4>() | (once & other))
}

/// Returns the whole of each row that has any of `cells`.
#[inline(always)]
fn occupied_rows<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    let carried = (cells + CELLS) & SPARE;
    carried - (carried >> 9)
}

/// In a band, a digit takes one triad in each row and each box. Keeps the triads that the other
/// two rows can complete so.
#[inline(always)]
fn lock_rows<S: Simd>(places: u32x8<S>) -> u32x8<S> {
    let triads = (places | places >> 1 | places >> 2) & TRIADS;
    let beside = next_box(triads);
    let kept = next_box(next_row(triads & next_row(beside) | beside & next_row(triads)));
    places & ((kept << 3) - kept)
}

/// Does for the columns and boxes of each stack what `lock_rows` does for a band.
#[inline(always)]
fn lock_columns<S: Simd>(places: u32x8<S>) -> u32x8<S> {
    let columns = places | places >> 10 | places >> 20;
    let beside = next_column(columns);
    let kept = next_column(next_band(columns & next_band(beside) | beside & next_band(columns)));
    places & (kept | kept << 10 | kept << 20)
}

#[inline(always)]
fn next_row<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    cells >> 10 | cells << 20
}

#[inline(always)]
fn next_box<S: Simd>(triads: u32x8<S>) -> u32x8<S> {
    (triads >> 3) & in_each_row(0o011) | (triads << 6) & in_each_row(0o100)
}

#[inline(always)]
fn next_column<S: Simd>(columns: u32x8<S>) -> u32x8<S> {
    (columns >> 1) & 0o333 | (columns << 2) & 0o444
}

#[inline(always)]
fn next_band<S: Simd>(words: u32x8<S>) -> u32x8<S> {
    const TURN: [u8; 16] = [4, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 12, 13, 14, 15];
    words.swizzle_dyn_within_blocks(std::array::from_fn::<u8, 32, _>(|at| TURN[at % 16]))
}

/// Picks the digit, band and bit to guess, or None if every cell is settled.
///
/// Of the cells with the fewest candidates, it takes the one that decides the most. Each open peer
/// counts, and counts more if it would lose a candidate, and most if that would settle it.
#[inline(always)]
fn choose<S: Simd>(state: &Vectors<S>, words: &Words) -> Option<(usize, usize, u32)> {
    let none = u32x8::splat(state[0].simd, 0);
    let (mut once, mut twice, mut thrice) = (none, none, none);
    for &places in state {
        thrice |= twice & places;
        twice |= once & places;
        once |= places;
    }
    let (other_once, other_twice) =
        (once.rotate_elements_left::<4>(), twice.rotate_elements_left::<4>());
    let crowded = thrice | twice & other_once;
    let open = twice | other_twice | once & other_once;
    if open.simd_eq(none).all_true() {
        return None;
    }
    let pairs = open & !(crowded | crowded.rotate_elements_left::<4>());
    let choices = if pairs.simd_eq(none).all_true() { open } else { pairs }.to_array();
    let whole = |bands: &[u32]| (0..3).fold(0, |all, at| all | u128::from(bands[at]) << (32 * at));
    let (open, pairs) = (whole(&open.to_array()), whole(&pairs.to_array()));
    let mut best = 0;
    for band in 0..3 {
        let by_digit = u32x8::from_fn(none.simd, |digit| words[digit][band]);
        let mut rest = choices[band];
        while rest != 0 {
            let at = rest.trailing_zeros();
            rest &= rest - 1;
            let below_nine = (by_digit & (1 << at)).simd_eq(1 << at).to_bitmask() as u32;
            let candidates = below_nine | (words[8][band] >> at & 1) << 8;
            let (first, last) = (candidates.trailing_zeros(), (candidates | 1).ilog2());
            let peers = PEERS[band][at as usize] & open;
            let mut score = peers.count_ones() + 512 * (9 - candidates.count_ones());
            for digit in [first, last] {
                let rivals = peers & whole(&words[digit as usize]);
                score += rivals.count_ones() + 3 * (rivals & pairs).count_ones();
            }
            best = best.max(score << 11 | first << 7 | (band as u32) << 5 | at);
        }
    }
    Some((best as usize >> 7 & 15, best as usize >> 5 & 3, 1 << (best & 31)))
}

#[inline(always)]
fn solution(words: &Words) -> Grid {
    let mut grid = Grid::blank(Shape::CLASSIC);
    for (digit, bands) in (1..).zip(&words[..9]) {
        for row in 0..9 {
            let column = (bands[row / 3] >> (row % 3 * 10)).trailing_zeros() as usize;
            grid[row * 9 + column] = digit;
        }
    }
    grid
}

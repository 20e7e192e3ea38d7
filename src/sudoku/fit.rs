//! Tries a cage's combinations on the candidates of its cells, sixteen combinations at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16};

use super::digits::Combinations;

/// A fit is what the candidates of a cage's cells allow.
pub struct Fit {
    /// Each cell keeps the candidates that are in a combination that fits.
    pub kept: [u32; 16],
    /// These digits are in every combination that fits.
    pub needed: u32,
}

/// Tries each combination that has all the `needed` digits. Returns `None` if none fits.
pub fn fit(combinations: &Combinations, candidates: &[u32], needed: u32) -> Option<Fit> {
    let batches = combinations.batches();
    // Most cages are small, and their loops unroll if the compiler knows the number of cells.
    dispatch!(Level::new(), simd => match candidates.len() {
        2 => try_all(simd, batches, &candidates[..2], needed),
        3 => try_all(simd, batches, &candidates[..3], needed),
        4 => try_all(simd, batches, &candidates[..4], needed),
        5 => try_all(simd, batches, &candidates[..5], needed),
        _ => try_all(simd, batches, candidates, needed),
    })
}

#[inline(always)]
fn try_all<S: Simd>(simd: S, batches: &[[u16; 16]], cells: &[u32], needed: u32) -> Option<Fit> {
    let mut fit = Fit { kept: [0; 16], needed: u32::MAX };
    let none = u16x16::splat(simd, 0);
    for &batch in batches {
        // Each lane follows one set. A digit is taken if some cell can hold no other of the set.
        let sets = u16x16::simd_from(simd, batch);
        let (mut once, mut twice, mut taken) = (none, none, none);
        let mut faults = !sets & needed as u16;
        for &cell in cells {
            let own = sets & cell as u16;
            let alone = (own & (own - 1)).simd_eq(none).select(own, none);
            faults |= taken & alone;
            taken |= alone;
            twice |= once & own;
            once |= own;
        }
        faults |= sets ^ once;
        // A cell must take the digit that no other cell can, and so may have only one such.
        let mut narrowed = [none; 16];
        let mut fewest = !none;
        for (narrow, &cell) in narrowed.iter_mut().zip(cells) {
            let own = sets & cell as u16;
            let only_here = own & !twice;
            faults |= only_here & (only_here - 1);
            let free = (own & (own - 1)).simd_eq(none).select(own, own & !taken);
            *narrow = only_here.simd_eq(none).select(free, only_here);
            fewest = fewest.min(*narrow);
        }
        let fits = faults.simd_eq(none) & !fewest.simd_eq(none);
        if fits.any_true() {
            for (kept, &narrow) in fit.kept.iter_mut().zip(&narrowed).take(cells.len()) {
                *kept |= union(fits.select(narrow, none));
            }
            fit.needed &= 0xffff ^ union(fits.select(!sets, none));
        }
    }
    (fit.needed != u32::MAX).then_some(fit)
}

#[inline(always)]
fn union<S: Simd>(sets: u16x16<S>) -> u32 {
    let (low, high) = sets.split();
    let sets = low | high;
    let sets = sets | sets.rotate_elements_left::<4>();
    let sets = sets | sets.rotate_elements_left::<2>();
    (sets | sets.rotate_elements_left::<1>())[0].into()
}

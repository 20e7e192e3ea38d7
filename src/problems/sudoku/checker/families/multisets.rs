//! Makes boards whose 27 units all hold the same nine values, which pass for 1..9 under a weak
//! test.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::planting::random_grid;
use crate::model::Rng;
use crate::problems::sudoku::checker::values::Values;
use crate::sudoku::Grid;

pub type Multiset = [i32; 9];

pub const DIGITS: Multiset = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/// Calls `visit` on every sorted list of nine values from `range`.
pub fn each(range: RangeInclusive<i32>, mut visit: impl FnMut(&Multiset)) {
    let mut values = [*range.start(); 9];
    loop {
        visit(&values);
        let Some(at) = values.iter().rposition(|value| value < range.end()) else { return };
        let next = values[at] + 1;
        values[at..].fill(next);
    }
}

/// Computes the statistics that people compare with those of 1..9, for sorted values in -1..=11.
fn statistics(values: &Multiset) -> [i64; 18] {
    let [mut sum, mut squares, mut cubes, mut xor, mut or, mut powers, mut odd] = [0; 7];
    let [mut distinct, mut distinct_sum, mut inverses] = [0; 3];
    let [mut product, mut shifted_product] = [1; 2];
    let mut previous = i64::MIN;
    for value in values.map(i64::from) {
        // These are 27720 divided by each of -1..=11, and anything for 0.
        const INVERSES: [i64; 13] =
            [-27720, 1, 27720, 13860, 9240, 6930, 5544, 4620, 3960, 3465, 3080, 2772, 2520];
        sum += value;
        squares += value * value;
        cubes += value * value * value;
        xor ^= value;
        or |= value;
        powers += 1 << (value + 1);
        odd += value & 1;
        distinct += i64::from(value != previous);
        distinct_sum += value * i64::from(value != previous);
        inverses += INVERSES[(value + 1) as usize];
        product *= value;
        shifted_product *= value + 1;
        previous = value;
    }
    let [least, middle, most] = [0, 4, 8].map(|at| i64::from(values[at]));
    let mirrored = (0..4).all(|at| values[at] + values[8 - at] == 10);
    let weighted: i32 = values.iter().zip(DIGITS).map(|(value, rank)| value * rank).sum();
    #[rustfmt::skip]
    let statistics = [
        sum, product, squares, cubes, xor, or, least, most, distinct, distinct_sum, middle, odd,
        inverses, shifted_product, powers % 511, powers % 512, mirrored.into(), weighted.into(),
    ];
    statistics
}

/// Returns a function that sets one bit for each statistic that some values share with 1..9.
pub fn likeness() -> impl Fn(&Multiset) -> u32 {
    let wanted = statistics(&DIGITS);
    move |values| {
        let same = statistics(values).into_iter().zip(wanted).map(|(a, b)| u32::from(a == b));
        same.fold(0, |bits, bit| bits << 1 | bit)
    }
}

/// Keeps the classes whose likeness no other class includes. Any test built from the statistics
/// that some candidate passes is passed by every member of one of these.
pub fn most_alike<T>(classes: BTreeMap<u32, T>) -> Vec<T> {
    let keys: Vec<u32> = classes.keys().copied().collect();
    let outdone = |key: u32| keys.iter().any(|&other| other != key && other & key == key);
    classes.into_iter().filter(|(key, _)| !outdone(*key)).map(|(_, class)| class).collect()
}

/// Makes a winning board with its digits turned into `values`.
pub fn relabelled(values: &Multiset, rng: &mut Rng) -> Grid {
    random_grid(rng).map(|digit| values[digit as usize - 1])
}

pub fn boards(values: Values, rng: &mut Rng) -> Vec<Grid> {
    let mut chosen = look_alikes(1..=9, rng);
    if values != Values::Digits {
        chosen.extend(look_alikes(-1..=11, rng).iter().filter(|set| set[0] < 1 || set[8] > 9));
    }
    // Against unforeseen tests, add all sets with the right product and some with the right sum.
    let mut same_sum = Vec::new();
    each(1..=9, |set| match (set.iter().sum::<i32>(), set.iter().product::<i32>()) {
        _ if *set == DIGITS => {}
        (_, 362_880) => chosen.push(*set),
        (45, _) => same_sum.push(*set),
        _ => {}
    });
    chosen.extend(rng.shuffled(same_sum).into_iter().take(60));
    // Against a test of the sum and of seven digits, move each pair apart, or else together.
    for (low, high) in (0..9).flat_map(|low| (low + 1..9).map(move |high| (low, high))) {
        let moved = |step: i32| {
            let mut set = DIGITS;
            (set[low], set[high]) = (set[low] - step, set[high] + step);
            set
        };
        let inside = low > 0 && high < 8;
        chosen.extend((inside || values != Values::Digits).then(|| moved(1)));
        chosen.extend((!inside && high > low + 1).then(|| moved(-1)));
    }
    // Turn each digit into each other, and fill a board with each digit alone.
    for from in 1..=9 {
        let replaced = |to| DIGITS.map(|digit| if digit == from { to } else { digit });
        chosen.extend((1..=9).filter(|&to| to != from).map(replaced));
        chosen.push([from; 9]);
    }
    chosen.iter().map(|values| relabelled(values, rng)).collect()
}

fn look_alikes(range: RangeInclusive<i32>, rng: &mut Rng) -> Vec<Multiset> {
    let likeness = likeness();
    // For each likeness, count the sets that have it and draw one of them evenly.
    let mut drawn = vec![(0, 0); 1 << statistics(&DIGITS).len()];
    let mut kept = Vec::new();
    each(range, |values| {
        let (seen, at) = &mut drawn[likeness(values) as usize];
        *seen += u32::from(*values != DIGITS);
        if *values != DIGITS && rng.below(*seen as usize) == 0 {
            *at = kept.len() as u32;
            kept.push(*values);
        }
    });
    let classes = (0..).zip(drawn).filter(|(_, (seen, _))| *seen > 0);
    most_alike(classes.map(|(key, (_, at))| (key, kept[at as usize])).collect())
}

//! Makes the boards for every checker but the classic 9x9 one.
//!
//! A board here breaks only the units that it is meant to: the rest is filled under the rules less
//! those units. A killer's cages are drawn afterwards, so that they hold on a losing board too.

use super::families::{self, multisets};
use crate::model::Rng;
use crate::problems::sudoku::checker::values::Values;
use crate::problems::sudoku::{board_rules::BoardRules, caging};
use crate::sudoku::{Board, Grid, Rules, Shape, Unit, UnitKind, Variant, fill};

pub type Group = (&'static str, Vec<Board>);

pub fn all(setting: BoardRules, values: Values, rng: &mut Rng) -> Vec<Group> {
    let plain = match (setting.shape, setting.variant) {
        (Shape::CLASSIC, Variant::Killer) => families::all(values, rng),
        _ => Maker { rules: setting.rules(), rng }.all(values),
    };
    let board = |grid: Grid, rng: &mut Rng| match setting.variant {
        Variant::Killer => Board::killer(grid.clone(), caging::drawn(&grid, rng)),
        _ => setting.uncaged(grid),
    };
    let mut groups: Vec<Group> = Vec::new();
    for (name, grids) in plain {
        groups.push((name, grids.into_iter().map(|grid| board(grid, rng)).collect()));
    }
    if setting.variant == Variant::Killer {
        for turn in 0..300 {
            let Some(grid) = (Maker { rules: setting.rules(), rng }).winning() else { continue };
            let sound = board(grid, rng);
            if let Some(spoilt) = caging::spoilt(&sound, turn, rng) {
                groups.push(("cages", vec![sound, spoilt]));
            }
        }
    }
    groups
}

/// Returns the grid with each of the cells set to its digit.
fn written(mut grid: Grid, digits: &[(usize, i32)]) -> Grid {
    digits.iter().for_each(|&(cell, digit)| grid[cell] = digit);
    grid
}

struct Maker<'a> {
    rules: &'static Rules,
    rng: &'a mut Rng,
}

impl Maker<'_> {
    fn all(mut self, values: Values) -> Vec<families::Group> {
        let (shape, size) = (self.rules.shape(), self.rules.shape().size());
        let mut named = vec![
            ("skipped-units", self.skipped_units()),
            ("weak-tests", self.relabelled(values)),
            ("mixed-strength", (0..180).filter_map(|turn| self.equal_sums(turn)).collect()),
            ("mixed-strength", if size < 9 { self.chance_sums() } else { Vec::new() }),
            ("diagonals", self.diagonals()),
            ("winning", (0..150).filter_map(|_| self.winning()).collect()),
        ];
        let (mut twins, mut strays, mut history) = (Vec::new(), Vec::new(), Vec::new());
        for cell in 0..shape.cells() {
            let Some(grid) = self.winning() else { continue };
            let [row, column] = shape.row_and_column(cell);
            let other = (grid[cell] + self.rng.below(size - 1) as i32) % size as i32 + 1;
            let mates = [row * size + self.rng.below(size), self.rng.below(size) * size + column];
            twins.extend(mates.map(|mate| grid.swapped(cell, mate)));
            strays.push(grid.with(cell, [0, size as i32 + 1, -1][(row + column) % 3]));
            match cell % 4 {
                0 => history.push(vec![grid.clone(), grid.with(cell, other), grid]),
                _ => twins.push(grid.with(cell, other)),
            }
        }
        let latin = |step: usize| Grid::from_fn(shape, |r, c| ((r * step + c) % size + 1) as i32);
        let mut patterns: Vec<Grid> = (0..size).map(latin).collect();
        // Turn the boxes on their side, which matters where they are not square.
        let turned = (0..10).filter_map(|_| self.winning()).map(|grid| grid.transposed());
        patterns.extend(turned.filter_map(|grid| Grid::from_cells(shape, grid.cells().to_vec())));
        named.extend([("twins", twins), ("patterns", patterns)]);
        named.extend((values != Values::Digits).then_some(("out-of-range", strays)));
        families::grouped(named, history)
    }

    fn winning(&mut self) -> Option<Grid> {
        (0..1000).find_map(|_| self.grown(self.rules, &[]))
    }

    fn grown(&mut self, rules: &Rules, given: &[(usize, i32)]) -> Option<Grid> {
        fill(rules, &written(Grid::blank(rules.shape()), given), self.rng)
    }

    fn digits(&mut self) -> Vec<i32> {
        self.rng.shuffled(1..=self.rules.shape().size() as i32)
    }

    /// Two digits are planted in turn along a path of peers and then exchanged, which breaks the
    /// units that hold only one of them. The paths that break the fewest units are kept.
    fn skipped_units(&mut self) -> Vec<Grid> {
        let (rules, shape) = (self.rules, self.rules.shape());
        let mut units_of = vec![0u64; shape.cells()];
        for (index, unit) in rules.units().iter().enumerate() {
            unit.cells.iter().for_each(|&cell| units_of[cell] |= 1 << index);
        }
        let mut paths = std::collections::BTreeMap::new();
        for _ in 0..30_000 {
            let (mut path, mut held) = (vec![self.rng.below(shape.cells())], [0, 0]);
            while let Some(&cell) = path.last().filter(|_| path.len() <= 6) {
                let side = &mut held[path.len() % 2];
                if *side & units_of[cell] != 0 {
                    break;
                }
                *side |= units_of[cell];
                let broken = held[0] ^ held[1];
                // The diagonals would give the fault away.
                if broken != 0 && broken >> (3 * shape.size()) == 0 {
                    paths.entry(broken).or_insert_with(|| path.clone());
                }
                path.push(*self.rng.pick(rules.peers(cell)));
            }
        }
        let mut paths = self.rng.shuffled(paths);
        paths.sort_by_key(|(broken, _)| broken.count_ones());
        let planted = |(_, cells): &(u64, Vec<usize>)| {
            (0..10).find_map(|_| {
                let digits = self.digits();
                let alternating = |first: usize| -> Vec<_> {
                    cells.iter().zip(first..).map(|(&cell, at)| (cell, digits[at % 2])).collect()
                };
                Some(written(self.grown(rules, &alternating(0))?, &alternating(1)))
            })
        };
        paths.iter().take(if shape.size() > 9 { 500 } else { 900 }).filter_map(planted).collect()
    }

    /// Makes boards in which every unit holds the same wrong multiset.
    fn relabelled(&mut self, values: Values) -> Vec<Grid> {
        let size = self.rules.shape().size() as i32;
        let plain: Vec<i32> = (1..=size).collect();
        let changed = |changes: &[(i32, i32)]| -> Vec<i32> {
            let new = |&digit: &i32| changes.iter().find(|c| c.0 == digit).map_or(digit, |c| c.1);
            plain.iter().map(new).collect()
        };
        let mut sets: Vec<Vec<i32>> = vec![(0..size).collect(), (2..=size + 1).collect()];
        for a in 1..=size {
            let strays = [-a, -1, 0, a % size + 1, size + 1, size + a];
            sets.extend(strays.map(|to| changed(&[(a, to)])));
            for b in a + 1..=size {
                sets.extend([1, -1].map(|by| changed(&[(a, a + by), (b, b - by)])));
            }
        }
        if size == 9 {
            let alike = multisets::boards(values, self.rng).into_iter();
            sets.extend(alike.map(|grid| grid.cells()[..9].to_vec()));
        }
        sets.retain(|set| values != Values::Digits || set.iter().all(|v| plain.contains(v)));
        let board = |set: &Vec<i32>| Some(self.winning()?.map(|digit| set[digit as usize - 1]));
        sets.iter().filter_map(board).collect()
    }

    /// Makes a board on which one kind of unit repeats a digit but keeps its sums, and the other
    /// kinds are perfect.
    fn equal_sums(&mut self, turn: usize) -> Option<Grid> {
        let (shape, size) = (self.rules.shape(), self.rules.shape().size());
        let kind = [UnitKind::Row, UnitKind::Column, UnitKind::Box][turn % 3];
        (0..3000).find_map(|_| {
            let (digits, lines, across) =
                (self.digits(), self.rng.shuffled(0..size), self.rng.shuffled(0..size));
            let [a, b, c] = [0, 1, 2].map(|at| digits[at]);
            let d = Some(a + c - b).filter(|d| digits[3..].contains(d) || *d == a)?;
            let pairs = [(a, b), (c, d), (b, a), (d, c)];
            let cell = |line: usize, at: usize| match kind {
                UnitKind::Column => across[at] * size + lines[line],
                _ => lines[line] * size + across[at],
            };
            let count = if kind == UnitKind::Box { 4 } else { 2 };
            let both = |at: usize| [(cell(0, at), pairs[at].0), (cell(1, at), pairs[at].1)];
            let given = Vec::from_iter((0..count).flat_map(both));
            let swap_at = |grid: Grid, at| grid.swapped(cell(0, at), cell(1, at));
            let swap = |grid: Grid| (0..count).fold(grid, swap_at);
            let before = written(Grid::blank(shape), &given);
            let after = swap(before.clone());
            let fits = self.rules.units().iter().all(|unit| {
                let weigh = |digit: i32| if unit.kind == kind { digit } else { 1 << digit };
                let total = |grid: &Grid| unit.cells.iter().map(|&c| weigh(grid[c])).sum::<i32>();
                total(&before) == total(&after)
            });
            let grid = swap(fits.then(|| self.grown(self.rules, &given))??);
            (!self.rules.is_winning(&grid)).then_some(grid)
        })
    }

    /// Finds boards like those of `equal_sums` by chance, which is enough on a small board.
    fn chance_sums(&mut self) -> Vec<Grid> {
        let (rules, mut found) = (self.rules, Vec::new());
        let adds_up = |grid: &Grid| {
            let sum = |unit: &Unit| unit.cells.iter().map(|&c| grid[c] as usize).sum::<usize>();
            rules.units().iter().all(|unit| sum(unit) == rules.shape().row_sum())
        };
        for kind in [UnitKind::Row, UnitKind::Column, UnitKind::Box, UnitKind::Diagonal] {
            let relaxed = rules.without(|unit| unit.kind == kind);
            let grids = (0..3000).filter_map(|_| self.grown(&relaxed, &[]));
            found.extend(grids.filter(|grid| adds_up(grid) && !rules.is_winning(grid)).take(15));
        }
        found
    }

    /// Makes boards whose only fault is in one diagonal: twins at each pair of places, some with
    /// the right sum.
    fn diagonals(&mut self) -> Vec<Grid> {
        let size = self.rules.shape().size();
        let mut found = Vec::new();
        for unit in &self.rules.units()[3 * size..] {
            let relaxed = self.rules.without(|other| other.cells == unit.cells);
            for (a, b) in (0..size).flat_map(|a| (0..a).map(move |b| (a, b))) {
                for keeps_sum in [false, true] {
                    found.extend((0..if size < 16 { 40 } else { 5 }).find_map(|_| {
                        let mut digits = self.digits();
                        if keeps_sum {
                            let sum = digits[a] + digits[b];
                            digits[a] = (sum % 2 == 0).then_some(sum / 2)?;
                        }
                        digits[b] = digits[a];
                        let given = Vec::from_iter(unit.cells.iter().copied().zip(digits));
                        self.grown(&relaxed, &given)
                    }));
                }
            }
            let classic = Rules::standard(self.rules.shape(), false);
            found.extend((0..20).filter_map(|_| self.grown(classic, &[])));
            found.extend((0..20).filter_map(|_| self.grown(&relaxed, &[])));
        }
        found
    }
}

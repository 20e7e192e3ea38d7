//! Lists the ways of writing cages.

use std::collections::BTreeMap;

use super::content::{Content, Malformed, RawCage};
use crate::model::text;
use crate::sudoku::write::{ARROWS, SHORT_SUMS};
use crate::sudoku::{Cage, Grid, Shape};

/// Reads a killer in one word, in any of the three formats.
pub fn word(word: &str, line: usize) -> Option<Result<Vec<Content>, String>> {
    let arrows = || word.matches(['<', '>', '^']).count();
    if word.starts_with(".Cage~") {
        Some(cage_list(word, line).map(|cages| vec![Content::CageList(cages)]))
    } else if let Some((head, numbers)) = word.split_once(":k:") {
        Some(jsudoku(head, numbers, line))
    } else if word.len() > 60 && arrows() > 5 || word.len() == 81 && is_short(word) {
        Some(short(word, line))
    } else {
        None
    }
}

fn is_short(word: &str) -> bool {
    let known = |c: char| "<>^v".contains(c) || short_sum(c).is_some();
    word.contains(['<', '>', '^', 'v']) && word.chars().all(known)
}

/// Reads cages that are each written as `.Cage~3~R1C1~R1C2`.
fn cage_list(word: &str, line: usize) -> Result<Vec<RawCage>, String> {
    let cage = |text: &str| {
        let read = text.strip_prefix("Cage~").and_then(|rest| rest.split_once('~'));
        read.and_then(|(sum, cells)| named(sum, cells.split('~'), line)).ok_or_else(|| {
            let shown = text::one_line(text, 40);
            format!("cannot read `.{shown}`. Write a cage as .Cage~3~R1C1~R1C2")
        })
    };
    word.split('.').filter(|text| !text.is_empty()).map(cage).collect()
}

/// Reads a cage from its sum and names such as `r1c2`.
pub fn named<'a>(sum: &str, names: impl Iterator<Item = &'a str>, line: usize) -> Option<RawCage> {
    let cell = |name: &str| {
        let name = name.to_lowercase();
        let (row, column) = name.strip_prefix('r')?.split_once('c')?;
        let from_zero = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        from_zero(row).zip(from_zero(column))
    };
    let cells: Vec<_> = names.map(cell).collect::<Option<_>>()?;
    (!cells.is_empty()).then_some(RawCage { line, sum: sum.trim().parse().ok()?, cells })
}

/// Reads `3x3::k:`, then for each cell its cage's sum times 256 plus its cage's number.
fn jsudoku(head: &str, numbers: &str, line: usize) -> Result<Vec<Content>, String> {
    let (shape, diagonal) = match head.split_once(':') {
        Some(("2x2", flag @ ("" | "d"))) => (Shape::of_size(4), flag == "d"),
        Some(("3x3", flag @ ("" | "d"))) => (Shape::of_size(9), flag == "d"),
        Some(("4x4", flag @ ("" | "d"))) => (Shape::of_size(16), flag == "d"),
        _ => (None, false),
    };
    let shape = shape.ok_or("a JSudoku killer starts with 3x3::k: or 3x3:d:k:. Mend the start.")?;
    let number = |text: &str| {
        let shown = || text::one_line(text, 20);
        text.parse().map_err(|_| format!("`{}` is no cage number. Mend or remove it.", shown()))
    };
    let numbers: Vec<usize> =
        numbers.split_terminator(':').map(number).collect::<Result<_, _>>()?;
    if numbers.len() != shape.cells() {
        let (has, needs) = (numbers.len(), shape.cells());
        return Err(format!(
            "this killer has {has} numbers, not {needs}. Keep it whole, on one line."
        ));
    }
    // Here a sum of 0 is no cage, so each such cell is left on its own.
    let cage = |(cell, number)| (if number < 256 { cell } else { number }, number / 256);
    let mut contents = killer(shape, numbers.into_iter().enumerate().map(cage), line);
    contents.extend(diagonal.then_some(Content::Diagonals));
    Ok(contents)
}

fn short_sum(symbol: char) -> Option<usize> {
    SHORT_SUMS.find(symbol)
}

/// One cell of each cage holds its sum, and the others point the way to it. A sum of 0 leaves
/// the cage without one.
fn short(word: &str, line: usize) -> Result<Vec<Content>, String> {
    let (symbols, shape): (Vec<char>, _) = (word.chars().collect(), Shape::CLASSIC);
    if symbols.len() != shape.cells() {
        return Err(format!("this killer has {} cells, not 81. Check each row.", symbols.len()));
    }
    let head = |start: usize| {
        let next = |&cell: &usize| {
            let arrow = ARROWS.iter().find(|(arrow, _)| *arrow == symbols[cell]);
            shape.step(cell, arrow?.1)
        };
        let mut path = std::iter::successors(Some(start), next).take(shape.cells());
        path.find_map(|cell| Some((cell, short_sum(symbols[cell])?))).ok_or_else(|| {
            format!("{} leads to no sum. Check the arrows from there on.", shape.place(start))
        })
    };
    let heads: Vec<_> = (0..shape.cells()).map(head).collect::<Result<_, _>>()?;
    Ok(killer(shape, heads.into_iter(), line))
}

/// Makes a blank killer from each cell's cage and sum.
fn killer(shape: Shape, cells: impl Iterator<Item = (usize, usize)>, line: usize) -> Vec<Content> {
    let mut cages = BTreeMap::new();
    for (cell, (cage, sum)) in cells.enumerate() {
        let cage = cages.entry(cage).or_insert(RawCage { line, sum, cells: Vec::new() });
        cage.cells.push(shape.row_and_column(cell).into());
    }
    vec![Content::Grid(Grid::blank(shape), line), Content::Cages(cages.into_values().collect())]
}

pub fn share_a_cell(first: &[RawCage], second: &[RawCage]) -> bool {
    let has = |cell| first.iter().any(|cage| cage.cells.contains(cell));
    second.iter().flat_map(|cage| &cage.cells).any(has)
}

/// Picks the shape that the cages fill, or else the usual one if they fit on it.
pub fn shape(cages: &[RawCage]) -> Shape {
    let cells = || cages.iter().flat_map(|cage| &cage.cells);
    let last = cells().map(|&(row, column)| row.max(column)).max().unwrap_or(0);
    let filled = Shape::of_cells(cells().count()).filter(|shape| shape.size() - 1 == last);
    filled.or(Shape::of_size(16).filter(|_| last > 9)).unwrap_or(Shape::CLASSIC)
}

pub fn checked(raw: Vec<RawCage>, shape: Shape) -> Result<Vec<Cage>, Malformed> {
    let (mut cages, mut caged) = (Vec::new(), std::collections::BTreeSet::new());
    let size = shape.size();
    for RawCage { line, sum, cells } in raw {
        let index = |&(row, column): &(usize, usize)| match row < size && column < size {
            true if caged.insert((row, column)) => Ok(row * size + column),
            true => {
                Err(format!("r{}c{} is caged twice. Keep it in one cage.", row + 1, column + 1))
            }
            false => Err(format!("a cage has a cell outside the {size}x{size} board. Mend it.")),
        };
        let cells: Result<Vec<usize>, _> = cells.iter().map(index).collect();
        let mut cells = cells.map_err(|cause| Malformed { line, cause })?;
        if sum > shape.row_sum() || cells.len() > size {
            let (count, most) = (text::count(cells.len(), "cell"), shape.row_sum());
            let cause = format!(
                "a cage has {count} and the sum {sum}. Give it at most {size} cells and a sum of \
                 at most {most}."
            );
            return Err(Malformed { line, cause });
        }
        cells.sort_unstable();
        cages.extend((sum > 0 || cells.len() > 1).then_some(Cage { cells, sum }));
    }
    cages.sort();
    Ok(cages)
}

//! Says what one line of a plain-text or CSV file holds.

use super::barred::{self, BARS};
use super::cells::{self, cell, packed};
use super::content::{Content, Row};
use super::{killer, labels};
use crate::sudoku::{Grid, Shape};

/// Reads a line that means the same in every format: a `.sdk` section, a cage or the diagonals.
pub fn heading(line: &str, number: usize) -> Result<Option<Content>, String> {
    let bare = line.trim_matches(|c: char| c.is_whitespace() || "#\",;".contains(c));
    if bare.len() > 200 {
        return Ok(None);
    }
    let bare = bare.to_lowercase();
    let cage = bare.strip_prefix("cage ").and_then(|rest| rest.split_once(':'));
    if let Some((sum, names)) = cage.filter(|_| !line.trim_start().starts_with('#')) {
        let cage =
            killer::named(sum, names.split([' ', ',', '\t']).filter(|n| !n.is_empty()), number);
        let cage = cage.ok_or("cannot read this cage. Write it as `cage 15: r1c3 r1c4 r1c5`.")?;
        return Ok(Some(Content::Cages(vec![cage])));
    }
    Ok(match bare.as_str() {
        "[puzzle]" => Some(Content::Section(true)),
        "[state]" | "[pencilmarks]" | "[colours]" | "[colors]" => Some(Content::Section(false)),
        "with diagonals" => Some(Content::Diagonals),
        _ => None,
    })
}

pub fn classify(
    line: &str,
    number: usize,
    size: Option<Shape>,
    contents: &mut Vec<Content>,
) -> Result<(), String> {
    let start = line.trim().trim_start_matches('"');
    let is_move = start.strip_prefix(['I', 'E']).is_some_and(|rest| {
        (1..6).contains(&rest.len()) && rest.bytes().all(|byte| byte.is_ascii_digit())
    });
    if start.starts_with(['#', '/', '%']) || is_move || is_rule(line) {
        return Ok(());
    }
    let whole = whole_boards(line, number)?;
    if whole.is_empty() {
        let (line, read) =
            (line.split('#').next().unwrap_or(line), |it: &str| row(it, number, size));
        contents.push(match read(line) {
            Ok(Content::Row(row))
                if Shape::of_size(row.cells.len()).is_some() && !line.contains(BARS) =>
            {
                Content::Row(row)
            }
            plain => labels::labelled_row(line, read).map(Content::Row).map_or(plain, Ok)?,
        });
    }
    contents.extend(whole);
    Ok(())
}

/// Tells whether a line has 1 or 0 for winning, and then the numbers of one grid or a killer's three.
pub fn is_exported_case(line: &str) -> bool {
    let mut numbers = line.split([' ', ',']).filter_map(|word| word.trim().parse::<i32>().ok());
    let (first, count) = (numbers.next(), numbers.count());
    let fits = |size: &usize| [size * size, 3 * size * size].contains(&count);
    matches!(first, Some(0 | 1)) && Shape::SIZES.iter().any(fits)
}

fn is_rule(line: &str) -> bool {
    let ruled = |c: char| "-=─━═".contains(c);
    let stroke = line.trim();
    let is_stroke = (10..81).contains(&stroke.len())
        && ['_', '*', '~'].iter().any(|&c| stroke.chars().all(|s| s == c));
    is_stroke
        || line.contains(ruled)
            && !line.contains(char::is_alphanumeric)
            && line.matches('.').count() < 5
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;|\"'#=".contains(c))
        .filter(|word| !word.is_empty())
}

/// Finds the puzzle among the fields of a line, which may also hold its name, rating and solution.
pub fn whole_boards(line: &str, number: usize) -> Result<Vec<Content>, String> {
    const SEVERAL: &str = "this line holds several puzzles. Put each on a line of its own.";
    let (mut grids, mut killer): (Vec<Grid>, Vec<Content>) = Default::default();
    let caged = line.contains(".Cage~");
    for word in words(line).filter(|word| word.len() > 6) {
        if let Some(contents) = killer::word(word, number) {
            match (&mut killer[..], &mut contents?) {
                ([], contents) => killer.append(contents),
                ([Content::CageList(cages)], more) => match more.pop() {
                    Some(Content::CageList(more)) => cages.extend(more),
                    _ => return Err(SEVERAL.into()),
                },
                _ => return Err(SEVERAL.into()),
            }
            continue;
        }
        let word = word.rsplit(':').next().unwrap_or(word);
        let small = || Grid::from_cells(Shape::of_size(4).filter(|_| caged)?, packed(word)?);
        // A full board after a killer is its solution.
        let grid = cells::whole_board(word)?.or_else(small);
        grids.extend(grid.filter(|grid| killer.is_empty() || grid.holes() > 0));
    }
    grids.dedup();
    if grids.iter().any(|grid| grid.holes() > 0) {
        grids.retain(|grid| grid.holes() > 0);
    }
    if grids.len() > 1 {
        return Err(SEVERAL.into());
    }
    match (grids.pop(), killer.first_mut()) {
        (None, None | Some(Content::CageList(_))) => return Ok(killer),
        (None, Some(_)) => {}
        (Some(given), Some(Content::Grid(blank, _))) if given.holes() > 0 => *blank = given,
        (Some(_), Some(Content::Grid(..))) => {}
        (Some(given), _) => killer.insert(0, Content::Grid(given, number)),
    }
    killer.extend(line.contains(" with diagonals").then_some(Content::Diagonals));
    killer.push(Content::End);
    Ok(killer)
}

fn row(line: &str, number: usize, size: Option<Shape>) -> Result<Content, String> {
    let found = |cells, flat| Content::Row(Row::new(number, cells, line, flat));
    if let Some(cells) = line.contains(BARS).then(|| barred::row(line, size)).flatten() {
        return Ok(found(cells?, false));
    }
    let separates = |&c: &char| match c {
        '\t' => line.trim().contains(c) || line.matches(c).count() > 2,
        _ => line.contains(c),
    };
    let separator = [';', '\t', ','].into_iter().find(separates);
    let fields: Vec<&str> = match separator {
        Some(c) => line.split(c).map(|field| field.trim().trim_matches('"').trim()).collect(),
        None => words(line).map(|word| word.trim_matches(['[', ']'])).collect(),
    };
    let used = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
    if used == 0 {
        return Ok(if fields.len() < 4 { Content::Gap } else { Content::EmptyRow });
    }
    let nines: Vec<Vec<i32>> =
        fields.iter().filter_map(|field| packed(field)).filter(|row| row.len() == 9).collect();
    if nines.len() == 9 {
        return Ok(found(nines.concat(), true));
    }
    // Letters are digits only on a 16x16 board.
    let plausible = |cells: &Vec<i32>| {
        cells.len() >= 4 && (matches!(cells.len(), 16 | 256) || !cells::has_letters(line))
    };
    let small_board = fields.iter().filter_map(|field| packed(field)).find(|c| c.len() == 16);
    let spaced = fields[..width(&fields, used, size)].iter().map(|field| cell(field));
    let spaced = spaced
        .collect::<Option<Vec<i32>>>()
        .filter(|c| plausible(c) || c.len() == 3 && !cells::has_letters(line));
    let is_row =
        |cells: &Vec<i32>| Shape::of_size(cells.len()).or(Shape::of_cells(cells.len())).is_some();
    // Cells come in groups in "123 456 789", and when a row is in one cell of a spreadsheet.
    let in_groups = used == 1 && fields[0].len() > 3
        || fields[..used].iter().all(|field| field.len() == used && used <= 4)
        || spaced.as_ref().is_none_or(|cells| !is_row(cells)) && separator.is_none();
    let grouped = packed(&fields.concat().replace(' ', "")).filter(|c| in_groups && plausible(c));
    let spaced = spaced.filter(|_| used > 1 || fields[0].len() < 3);
    if let Some(cells) = small_board.or(grouped).or(spaced) {
        return Ok(found(cells, separator.is_none() || fields.len() < 16));
    }
    // A line that is mostly cells is a row with a slip in it, not a title to pass over.
    let cell_like = line.chars().filter(|c| c.is_ascii_digit() || *c == '.').count();
    let is_date = line.contains(['/', ':']) || line.split('-').map(str::len).take(2).eq([4, 2]);
    let is_bad = |field: &&&str| {
        cell(field).is_none() && packed(field).is_none() || cells::has_letters(field)
    };
    let numbers = fields.iter().filter(|field| field.parse::<u8>().is_ok()).count();
    let one_slip = fields.len() >= 6 && numbers >= 2 && fields.iter().filter(is_bad).count() == 1;
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();
    if one_slip || cell_like >= 7 && letters <= 2 && !is_date {
        return Err(cells::not_a_cell(fields.iter().find(is_bad).copied().unwrap_or(line)));
    }
    Ok(Content::Title(fields.join(" ").trim().to_owned()))
}

/// Counts the fields that are cells, given that a spreadsheet may add empty ones after them.
fn width(fields: &[&str], used: usize, size: Option<Shape>) -> usize {
    let likely = size.map(Shape::size).into_iter().chain([fields.len(), fields.len() - 1, used, 9]);
    let fits =
        |&width: &usize| (used..=fields.len()).contains(&width) && Shape::of_size(width).is_some();
    likely.into_iter().find(fits).unwrap_or(used)
}

//! Writes a checker's boards as plain numbers, which a program in any language can read.

use askama::Template;

use crate::problems::sudoku::board_rules::BoardRules;
use crate::sudoku::{Board, Grid, Variant};

/// Java allows a string constant 65,535 bytes, and a method's code as many. So the boards are text,
/// in pieces of at most this size.
const JAVA_STRING_BYTES: usize = 30_000;

/// A numbered board is a case as grids of integers, so that every board of a suite is equally long.
pub struct NumberedBoard<'a> {
    family: &'a str,
    /// This is 1 for a winning board, and 0 for a losing one.
    wins: u8,
    /// The cells come first. A killer then has each cell's cage, counted from 1, and that cage's
    /// total. Both are 0 for a cell that is in no cage.
    grids: Vec<Grid>,
}

impl<'a> NumberedBoard<'a> {
    pub fn new(rules: BoardRules, family: &'a str, board: Board, wins: bool) -> Self {
        let mut grids = vec![board.grid];
        if rules.variant == Variant::Killer {
            let (mut cages, mut totals) = (Grid::blank(rules.shape), Grid::blank(rules.shape));
            for (number, cage) in (1..).zip(&board.cages) {
                for &cell in &cage.cells {
                    (cages[cell], totals[cell]) = (number, cage.sum as i32);
                }
            }
            grids.extend([cages, totals]);
        }
        Self { family, wins: wins.into(), grids }
    }

    fn numbers(&self, separator: &str) -> String {
        joined(self.grids.iter().flat_map(Grid::cells), separator)
    }

    fn line(&self) -> String {
        format!("{} {}", self.wins, self.numbers(" "))
    }

    fn c_initialiser(&self) -> String {
        let braced = |items: String| format!("{{{items}}}");
        let grid =
            |grid: &Grid| braced(joined(grid.rows().map(|row| braced(joined(row, ","))), ","));
        let grids = joined(self.grids.iter().map(grid), ", ");
        braced(format!("{}, {:?}, {grids}", self.wins, self.family))
    }
}

fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}

/// Names the grids that each board has.
fn grid_names(rules: BoardRules) -> &'static [&'static str] {
    if rules.variant == Variant::Killer { &["cells", "cages", "totals"] } else { &["cells"] }
}

/// Says in a few lines which boards win, for whoever has only the file.
pub fn task(rules: BoardRules, allows_blanks: bool) -> Vec<String> {
    let (shape, size) = (rules.shape, rules.shape.size());
    let (height, width) = (shape.box_height, shape.box_width);
    let lines = [
        Some(format!(
            "A board wins if every cell is from 1 to {size}, and no row, column or box repeats a digit."
        )),
        Some(format!("A box is {height} rows high and {width} columns wide.")),
        allows_blanks.then(|| "A cell may also be 0, which is a blank and may be repeated.".into()),
        match rules.variant {
            Variant::Classic => None,
            Variant::Diagonal => Some("Neither long diagonal may repeat a digit.".into()),
            Variant::Killer => Some("No cage may repeat a digit, and each must add up.".into()),
        },
    ];
    lines.into_iter().flatten().collect()
}

pub fn text(boards: &[NumberedBoard]) -> String {
    format!("{}\n", boards.len()) + &joined(boards.iter().map(|board| board.line() + "\n"), "")
}

/// Every field is a number or one of ninehole's own words, so none needs quotes.
pub fn csv(boards: &[NumberedBoard], rules: BoardRules) -> String {
    let prefixes = ["", "cage ", "total "].into_iter().take(grid_names(rules).len());
    let shape = rules.shape;
    let names = |prefix| (0..shape.cells()).map(move |at| format!("{prefix}{}", shape.name(at)));
    let row = |it: &NumberedBoard| format!("{},{},{}\n", it.wins, it.family, it.numbers(","));
    let headings = joined(prefixes.flat_map(names), ",");
    format!("winning,family,{headings}\n{}", joined(boards.iter().map(row), ""))
}

/// `file_stem` names the class if it can, since Java's tools expect the two to agree.
pub fn junit(
    boards: &[NumberedBoard],
    rules: BoardRules,
    task: &[String],
    function: &str,
    file_stem: &str,
) -> String {
    #[derive(Template)]
    #[template(path = "sudoku/checker/export/junit.java.jinja", escape = "none")]
    struct Tests<'a> {
        class: &'a str,
        task: &'a [String],
        function: &'a str,
        size: usize,
        count: usize,
        grids: &'a [&'a str],
        pieces: Vec<&'a [String]>,
    }
    // A name with "Test" in it, and more, is no keyword and hides no class that the test uses.
    let is_class_name = file_stem.contains("Test")
        && file_stem != "Test"
        && file_stem.starts_with(|first: char| first.is_ascii_alphabetic())
        && file_stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let class = if is_class_name { file_stem } else { "SudokuTest" };
    let lines = Vec::from_iter(boards.iter().map(NumberedBoard::line));
    let longest = lines.iter().fold(1, |longest, line| longest.max(line.len() + 1));
    let pieces = lines.chunks((JAVA_STRING_BYTES / longest).max(1)).collect();
    let (size, count, grids) = (rules.shape.size(), boards.len(), grid_names(rules));
    format!("{}\n", Tests { class, task, function, size, count, grids, pieces })
}

pub fn c_header(
    boards: &[NumberedBoard],
    rules: BoardRules,
    task: &[String],
    function: &str,
) -> String {
    #[derive(Template)]
    #[template(path = "sudoku/checker/export/cases.h.jinja", escape = "none")]
    struct Header<'a> {
        task: &'a [String],
        function: &'a str,
        size: usize,
        grids: &'a [&'a str],
        boards: Vec<String>,
    }
    let boards = boards.iter().map(NumberedBoard::c_initialiser).collect();
    format!(
        "{}\n",
        Header { task, function, size: rules.shape.size(), grids: grid_names(rules), boards }
    )
}

//! Runs `ninehole cages`.

use super::{DONE, boards, output};
use crate::model::{Error, Result};

use crate::sudoku::crib::{Combination, Crib};
use crate::sudoku::{Shape, digits};

/// List the digits that can fill a killer cage
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole cages --cells 2 --sum 10 --without 6,8,9")]
pub struct Args {
    /// The cage's number of cells, or a range such as 2-6 [default: 2 or more]
    #[arg(long, value_name = "N", value_parser = range)]
    cells: Option<(usize, usize)>,
    /// Its sum, or a range
    #[arg(long, value_name = "N", value_parser = range)]
    sum: Option<(usize, usize)>,
    /// Digits that must be in it
    #[arg(long, value_name = "D,D", value_delimiter = ',')]
    with: Vec<usize>,
    /// Digits that must not be in it
    #[arg(long, value_name = "D,D", value_delimiter = ',')]
    without: Vec<usize>,
    /// The size of the board
    #[arg(long, value_name = "N", default_value = "9", value_parser = boards::size)]
    size: Shape,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
}

fn range(text: &str) -> std::result::Result<(usize, usize), &'static str> {
    let (least, most) = text.split_once('-').or(text.split_once("..")).unwrap_or((text, text));
    let ends = least.trim().parse().ok().zip(most.trim().parse().ok());
    ends.filter(|(least, most)| least <= most).ok_or("give a number, or a range such as 2-6")
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let Self { size: shape, cells, sum, with, without, format } = self;
        let found = Crib { shape, cells, sum, with, without }.list().map_err(Error::Input)?;
        if found.is_empty() {
            output::note("no set of different digits fits");
        }
        let is_one_cage = [cells, sum].iter().all(|ends| ends.is_some_and(|(a, b)| a == b));
        let each = |show: fn(&Combination) -> String| found.iter().map(show).collect::<Vec<_>>();
        output::print(&match format {
            Format::Text if is_one_cage => each(|one| digits::spell(one.set) + "\n").concat(),
            Format::Text => table(&found),
            Format::Csv => {
                let rows =
                    each(|one| format!("{},{},{}\n", one.cells, one.sum, digits::spell(one.set)));
                format!("cells,sum,digits\n{}", rows.concat())
            }
            Format::Json if found.is_empty() => "[]\n".into(),
            Format::Json => {
                let objects = each(|Combination { cells, sum, set }| {
                    let digits = digits::spell(*set).replace(' ', ", ");
                    format!("  {{\"cells\": {cells}, \"sum\": {sum}, \"digits\": [{digits}]}}")
                });
                format!("[\n{}\n]\n", objects.join(",\n"))
            }
        })?;
        Ok(DONE)
    }
}

fn table(found: &[Combination]) -> String {
    let row = |cage: &[Combination]| {
        let sets: Vec<String> = cage.iter().map(|one| digits::spell(one.set)).collect();
        format!("{:>5} {:>4}  {}\n", cage[0].cells, cage[0].sum, sets.join(", "))
    };
    let rows: String =
        found.chunk_by(|a, b| (a.cells, a.sum) == (b.cells, b.sum)).map(row).collect();
    if rows.is_empty() { rows } else { format!("cells  sum  digits\n{rows}") }
}

//! The benchmark's peer. With a count it makes minimal puzzles; with none it solves stdin.

use std::io::{BufRead, BufWriter, Write};

use sudoku::{Sudoku, Symmetry};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    if let Some(count) = std::env::args().nth(1) {
        for _ in 0..count.parse()? {
            writeln!(out, "{}", Sudoku::generate_with_symmetry(Symmetry::None).to_str_line())?;
        }
    } else {
        for line in std::io::stdin().lock().lines() {
            let puzzle = Sudoku::from_str_line(&line?).map_err(|_| "malformed")?;
            writeln!(out, "{}", puzzle.solution().ok_or("no single solution")?.to_str_line())?;
        }
    }
    Ok(out.flush()?)
}

//! Reads the boards in some files, a batch at a time.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::lines::{LONGEST_LINE_MB, Lines, Source};
use crate::files;
use crate::model::{Error, Result, text};
use crate::sudoku::{Board, Found, Malformed, Reader, Shape, Variant};

/// This many classic boards are worth handing to a thread.
const BATCH: usize = 64;

#[derive(clap::Args)]
pub struct Input {
    /// Files of boards in any format, or - for stdin; or a board itself, on one line
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The rules, for a format that does not say
    #[arg(long, value_name = "V", value_enum)]
    variant: Option<Variant>,
    /// The size, for a file that could be read in two ways
    #[arg(long, value_name = "N", value_parser = size)]
    size: Option<Shape>,
}

pub fn size(text: &str) -> std::result::Result<Shape, &'static str> {
    text.parse().ok().and_then(Shape::of_size).ok_or("the sizes are 4, 6, 9 and 16")
}

/// Holds a board and the place where it was read.
pub struct Read<'a> {
    /// The boards of all the files are numbered from 0.
    pub index: usize,
    pub file: &'a Path,
    pub line: usize,
    pub board: Board,
}

impl Read<'_> {
    pub fn place(&self) -> String {
        format!("{}:{}", text::one_line(&self.file.to_string_lossy(), 200), self.line)
    }
}

struct Open<'a> {
    file: &'a Path,
    lines: Lines,
    reader: Reader,
    has_boards: bool,
}

impl Input {
    /// An error comes after the boards that stand before it, and ends the list.
    pub fn batches(&self) -> impl Iterator<Item = Result<Vec<Read<'_>>>> + Send {
        let (mut files, mut open, mut count) = (self.files.iter(), None, 0);
        let (mut waiting, mut failure) = (Vec::new().into_iter(), None);
        std::iter::from_fn(move || {
            while waiting.len() == 0 && failure.is_none() {
                let mut batch = Vec::new();
                let file = match open.take() {
                    Some(file) => Ok(file),
                    None => self.open(files.next()?),
                };
                match file.and_then(|file| self.read(file, &mut batch, &mut count)) {
                    Ok(unfinished) => open = unfinished,
                    Err(error) => (failure, files) = (Some(error), [].iter()),
                }
                waiting = batch.into_iter();
            }
            // Any other kind of board may take long, so it is a batch of its own.
            let quick =
                |read: &&Read| read.board.cages.is_empty() && read.board.grid.shape().size() <= 9;
            let length = waiting.as_slice().iter().take(BATCH).take_while(quick).count().max(1);
            match waiting.len() {
                0 => failure.take().map(Err),
                _ => Some(Ok(waiting.by_ref().take(length).collect())),
            }
        })
    }

    /// Refuses to replace a file that is being read with what is made of it.
    pub fn protect(&self, outputs: &[Option<&Path>]) -> Result<()> {
        outputs.iter().flatten().try_for_each(|path| files::refuse_if_read(path, &self.files))
    }

    fn open<'a>(&self, file: &'a Path) -> Result<Open<'a>> {
        let name = file.to_string_lossy();
        let is_board = name.len() >= 16 && !name.contains(['/', '\\']) && {
            let cells = name.chars().filter(|&c| c.is_ascii_digit() || ".<^~".contains(c)).count();
            cells * 2 > name.len()
        };
        let (file, source): (_, Source) = match std::fs::File::open(file) {
            _ if name == "-" => (Path::new("stdin"), Box::new(std::io::stdin())),
            Ok(opened) => (file, Box::new(opened)),
            Err(_) if is_board => {
                (Path::new("argument"), Box::new(std::io::Cursor::new(name.into_owned())))
            }
            Err(cause) => return Err(Error::unreadable(file, &cause)),
        };
        let lines = Lines::new(source).map_err(|cause| Error::unreadable(file, &cause))?;
        Ok(Open { file, lines, reader: Reader::new(self.size), has_boards: false })
    }

    /// Reads some boards, and gives the file back unless it has ended.
    fn read<'a>(
        &self,
        mut open: Open<'a>,
        batch: &mut Vec<Read<'a>>,
        count: &mut usize,
    ) -> Result<Option<Open<'a>>> {
        let file = open.file;
        let malformed = |bad: Malformed| Error::at_line(file, bad.line, bad.cause);
        let mut advance = || loop {
            match open.lines.next().map_err(|cause| unreadable(file, &cause))? {
                Some(line) => open.reader.feed(line).map_err(malformed)?,
                None => return open.reader.finish().map(|()| false).map_err(malformed),
            }
            if open.reader.found.len() >= BATCH || open.lines.is_drained() {
                return Ok(true);
            }
        };
        let has_more = advance();
        for Found { line, mut board, .. } in open.reader.found.drain(..) {
            match (self.variant, board.variant()) {
                (Some(Variant::Diagonal), _) => board.diagonal = true,
                (Some(asked), is) if asked != is => {
                    let cause = format!("this board is {is}, not {asked}. Leave out --variant.");
                    return Err(Error::at_line(file, line, cause));
                }
                _ => {}
            }
            batch.push(Read { index: *count, file, line, board });
            (*count, open.has_boards) = (*count + 1, true);
        }
        match has_more? {
            false if !open.has_boards => Err(Error::in_file(
                file,
                "holds no board. Write nine rows of nine cells, or 81 on a line, and save it as text.",
            )),
            has_more => Ok(has_more.then_some(open)),
        }
    }
}

fn unreadable(file: &Path, cause: &std::io::Error) -> Error {
    if cause.kind() != ErrorKind::FileTooLarge {
        return Error::unreadable(file, cause);
    }
    let advice = "Put each board on a line of its own.";
    Error::in_file(file, format!("has a line over the limit of {LONGEST_LINE_MB} MB. {advice}"))
}

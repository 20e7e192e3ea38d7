//! Says where boards are written, and in what form.

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::cli::output;
use crate::files::{self, Replacement};
use crate::model::{Error, Result, text};
use crate::sudoku::Grid;
use crate::sudoku::print::{self, Figure, Paper};
use crate::sudoku::write::{AnnotatedBoard, Text};

/// Pictures are made in memory, so their number is limited.
const MOST_FIGURES: usize = 5_000;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Grid,
    Line,
    Python,
    Json,
    Csv,
    Svg,
    Pdf,
}

#[derive(clap::Args)]
pub struct Output {
    /// [default: by the name of --out, or else grid]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write to this file [default: stdout]
    #[arg(long, value_name = "F")]
    pub out: Option<PathBuf>,
    /// A heading for each page of a PDF or SVG
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    title: String,
    /// Boards on each page of a PDF [default: as many as stay easy to write in]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=12))]
    per_page: Option<u8>,
    #[arg(long, value_enum, default_value = "a4")]
    paper: Paper,
}

/// A piece holds some boards in their output format. Any thread can make one.
#[derive(Clone)]
pub struct Piece {
    format: Format,
    text: String,
    figures: Vec<Figure>,
    /// The solutions go here, if an answer key is being written.
    pub key: Option<Box<Piece>>,
}

pub struct Sink<'a> {
    options: &'a Output,
    format: Format,
    title: String,
    /// Without a file, the sink writes to stdout.
    file: Option<Replacement>,
    started: bool,
    figures: Vec<Figure>,
    key: Option<Box<Sink<'a>>>,
}

impl Format {
    fn text(self) -> Option<Text> {
        match self {
            Self::Grid => Some(Text::Grid),
            Self::Line => Some(Text::Line),
            Self::Python => Some(Text::Python),
            Self::Json => Some(Text::Json),
            Self::Csv => Some(Text::Csv),
            Self::Svg | Self::Pdf => None,
        }
    }

    fn by_name(path: &Path) -> Option<Self> {
        match files::ending(path).as_str() {
            "py" => Some(Self::Python),
            "sdm" => Some(Self::Line),
            ending => clap::ValueEnum::from_str(ending, false).ok(),
        }
    }
}

impl Output {
    /// Opens the output, and the answer key if there is a path for one.
    pub fn open(&self, key: Option<&Path>) -> Result<Sink<'_>> {
        let out = self.out.as_deref();
        let format = self.format.or(out.and_then(Format::by_name)).unwrap_or(Format::Grid);
        let sink = self.sink(out, format, &self.title)?;
        let key = key.map(|path| self.open_key(path, format)).transpose()?;
        Ok(Sink { key: key.map(Box::new), ..sink })
    }

    /// Opens the answer key in the format that its name says, or else that of the puzzles.
    fn open_key(&self, path: &Path, puzzles: Format) -> Result<Sink<'_>> {
        let absolute = |path: &Path| std::path::absolute(path).ok();
        if absolute(path) == absolute(self.out.as_deref().unwrap_or(Path::new("-"))) {
            let cause = "would hold both the puzzles and the key. Name two files.";
            return Err(Error::in_file(path, cause));
        }
        let title = match self.title.as_str() {
            "" => "Answers",
            title => &format!("{title}: answers"),
        };
        self.sink(Some(path), Format::by_name(path).unwrap_or(puzzles), title)
    }

    fn sink(&self, path: Option<&Path>, format: Format, title: &str) -> Result<Sink<'_>> {
        let file = path.filter(|it| it.as_os_str() != "-").map(files::open_output).transpose()?;
        if format == Format::Pdf && file.is_none() && std::io::stdout().is_terminal() {
            return Err(Error::Input("a PDF is not for a terminal. Add --out sheet.pdf".into()));
        }
        let (title, figures) = (text::one_line(title, 120), Vec::new());
        Ok(Sink { options: self, format, title, file, started: false, figures, key: None })
    }
}

impl Piece {
    /// `index` is the board's place in the whole output. A `solution` is written in.
    pub fn add(&mut self, mut entry: AnnotatedBoard, solution: Option<Grid>, index: usize) {
        match self.format.text() {
            Some(text) => {
                if let Some(solution) = solution {
                    entry.board.grid = solution;
                    // A solution on a line is its digits alone.
                    entry.board.cages.retain(|_| text != Text::Line);
                }
                text.write(&entry, index == 0, &mut self.text);
            }
            None => {
                let variant = entry.board.diagonal.then(|| "with diagonals".to_owned());
                let words: Vec<String> = entry.remark.into_iter().chain(variant).collect();
                let caption = format!("{}.  {}", index + 1, text::one_line(&words.join(", "), 400));
                let AnnotatedBoard { board, marked, .. } = entry;
                self.figures.push(Figure { board, solution, marked, caption });
            }
        }
    }

    pub fn add_text(&mut self, text: &str) {
        self.text += text;
    }

    /// Tells whether the output is for people, who need more words than programs do.
    pub fn is_drawn(&self) -> bool {
        self.format == Format::Grid
    }

    pub fn is_picture(&self) -> bool {
        self.format.text().is_none()
    }

    pub fn is_json(&self) -> bool {
        self.format == Format::Json
    }
}

impl Sink<'_> {
    /// Makes an empty piece for this sink.
    pub fn piece(&self) -> Piece {
        let key = self.key.as_ref().map(|key| Box::new(key.piece()));
        Piece { format: self.format, text: String::new(), figures: Vec::new(), key }
    }

    /// Writes a piece, and breaks if the reader has had enough.
    pub fn take(&mut self, piece: Piece) -> Result<ControlFlow<()>> {
        if let (Some(key), Some(answers)) = (&mut self.key, piece.key) {
            let _ = key.take(*answers)?;
        }
        self.figures.extend(piece.figures);
        if self.figures.len() > MOST_FIGURES {
            let cause = format!("a PDF or SVG holds at most {MOST_FIGURES} boards. Give fewer.");
            return Err(Error::Input(cause));
        }
        let head = self.format.text().filter(|_| !self.started && !piece.text.is_empty());
        self.started |= head.is_some();
        let _ = self.write(head.map_or("", Text::head).as_bytes())?;
        self.write(piece.text.as_bytes())
    }

    /// Writes the end. Until the file is put in place, an old one of its name is untouched.
    fn end(mut self) -> Result<Option<Replacement>> {
        let bytes = match self.format.text() {
            Some(text) => text.tail().into(),
            None if self.format == Format::Svg => print::svg(&self.figures, &self.title).into(),
            None => self.pdf()?,
        };
        let _ = self.write(&bytes)?;
        Ok(self.file)
    }

    fn pdf(&self) -> Result<Vec<u8>> {
        let roomy = |Figure { board, .. }: &Figure| match board.grid.shape().size() {
            16 => 1,
            9 if !board.cages.is_empty() => 2,
            _ => 6,
        };
        let per_page = self.options.per_page.or(self.figures.iter().map(roomy).min()).unwrap_or(1);
        print::pdf(&self.figures, &self.title, self.options.paper, per_page.into()).map_err(|c| {
            Error::Input(format!("the PDF's font has no `{c}`. Change --title, or write SVG."))
        })
    }

    /// Ends both the output and the key, and only then replaces any file.
    pub fn finish(mut self) -> Result<()> {
        let key = self.key.take();
        let ended = [self.end()?, key.map_or(Ok(None), |key| key.end())?];
        files::finish_outputs(ended.into_iter().flatten().collect())
    }

    fn write(&mut self, bytes: &[u8]) -> Result<ControlFlow<()>> {
        match &mut self.file {
            Some(file) => file.write(bytes).map(ControlFlow::Continue),
            None => output::stream(bytes),
        }
    }
}

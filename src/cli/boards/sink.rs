//! Where boards are written, and in what form.

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::cli::output;
use crate::files::Replacement;
use crate::model::{Error, Result, text};
use crate::sudoku::Grid;
use crate::sudoku::print::{self, Figure, Paper};
use crate::sudoku::write::{AnnotatedBoard, Text};

/// Pictures are made in memory.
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

/// Some boards, made ready by any thread.
pub struct Piece {
    format: Format,
    text: String,
    figures: Vec<Figure>,
}

pub struct Sink<'a> {
    options: &'a Output,
    format: Format,
    title: String,
    /// None for stdout.
    file: Option<Replacement>,
    started: bool,
    figures: Vec<Figure>,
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
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "py" => Some(Self::Python),
            "sdm" => Some(Self::Line),
            ending => clap::ValueEnum::from_str(ending, false).ok(),
        }
    }
}

impl Output {
    pub fn open(&self) -> Result<Sink<'_>> {
        let format = self.format.or(self.out.as_deref().and_then(Format::by_name));
        self.sink(self.out.as_deref(), format.unwrap_or(Format::Grid), self.title.clone())
    }

    /// The answer key, in the format that its name says, or else that of the puzzles.
    pub fn open_key(&self, path: &Path, puzzles: &Sink) -> Result<Sink<'_>> {
        let absolute = |path: &Path| std::path::absolute(path).ok();
        if absolute(path) == absolute(self.out.as_deref().unwrap_or(Path::new("-"))) {
            return Err(Error::in_file(
                path,
                "would hold both the puzzles and the key. Name two files.",
            ));
        }
        let title = if self.title.is_empty() {
            "Answers".into()
        } else {
            format!("{}: answers", self.title)
        };
        self.sink(Some(path), Format::by_name(path).unwrap_or(puzzles.format), title)
    }

    fn sink(&self, path: Option<&Path>, format: Format, title: String) -> Result<Sink<'_>> {
        let file = path.filter(|path| path.as_os_str() != "-").map(Replacement::new).transpose()?;
        if format == Format::Pdf && file.is_none() && std::io::stdout().is_terminal() {
            return Err(Error::Input("a PDF is not for a terminal. Add --out sheet.pdf".into()));
        }
        let title = text::one_line(&title, 120);
        Ok(Sink { options: self, format, title, file, started: false, figures: Vec::new() })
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
                let caption = format!("{}.  {}", index + 1, text::one_line(&words.join(", "), 48));
                self.figures.push(Figure {
                    board: entry.board,
                    solution,
                    marked: entry.marked,
                    caption,
                });
            }
        }
    }

    pub fn add_text(&mut self, text: &str) {
        self.text += text;
    }

    /// Whether it is for people, who need more words than programs do.
    pub fn is_drawn(&self) -> bool {
        self.format == Format::Grid
    }

    pub fn is_picture(&self) -> bool {
        self.format.text().is_none()
    }

    pub fn is_json(&self) -> bool {
        self.format == Format::Json
    }

    /// An empty piece for the same sink.
    pub fn another(&self) -> Self {
        Self { format: self.format, text: String::new(), figures: Vec::new() }
    }
}

impl<'a> Sink<'a> {
    pub fn piece(&self) -> Piece {
        Piece { format: self.format, text: String::new(), figures: Vec::new() }
    }

    /// Breaks if the reader has had enough.
    pub fn take(&mut self, piece: Piece) -> Result<ControlFlow<()>> {
        self.figures.extend(piece.figures);
        if self.figures.len() > MOST_FIGURES {
            return Err(Error::Input(format!(
                "a PDF or SVG holds at most {MOST_FIGURES} boards. Give fewer."
            )));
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
            None => {
                let roomy = |figure: &Figure| match (
                    figure.board.grid.shape().size(),
                    figure.board.cages.len(),
                ) {
                    (16, _) => 1,
                    (9, 1..) => 2,
                    _ => 6,
                };
                let per_page = self.options.per_page.or(self.figures.iter().map(roomy).min());
                print::pdf(
                    &self.figures,
                    &self.title,
                    self.options.paper,
                    per_page.unwrap_or(1).into(),
                )
                .map_err(|c| {
                    Error::Input(format!(
                        "the PDF's font has no `{c}`. Change --title, or write SVG."
                    ))
                })?
            }
        };
        let _ = self.write(&bytes)?;
        Ok(self.file)
    }

    /// Ends all the sinks, and only then replaces any file.
    pub fn finish(sinks: impl IntoIterator<Item = Sink<'a>>) -> Result<()> {
        let files: Vec<_> = sinks.into_iter().map(Self::end).collect::<Result<_>>()?;
        files.into_iter().flatten().try_for_each(Replacement::put_in_place)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<ControlFlow<()>> {
        match &mut self.file {
            Some(file) => file.write(bytes).map(ControlFlow::Continue),
            None => output::stream(bytes),
        }
    }
}

//! Draws boards as pictures: SVG, and PDF worksheets.

mod page;
mod pdf;
mod svg;

pub use page::Figure;
use page::Page;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Paper {
    A4,
    Letter,
}

const MARGIN: f32 = 42.0;
const GUTTER: f32 = 22.0;
const TITLE: f32 = 30.0;
const CAPTION: f32 = 16.0;

/// Draws all the figures in one picture.
pub fn svg(figures: &[Figure], title: &str) -> String {
    let across = figures.len().isqrt().max(figures.len().min(2)).clamp(1, 4);
    let largest = figures.iter().map(|figure| figure.board.grid.shape().size()).max().unwrap_or(9);
    let side = 40.0 * largest as f32;
    let top = if title.is_empty() { 0.0 } else { TITLE };
    let width = across as f32 * (side + GUTTER) + GUTTER;
    let height = figures.len().div_ceil(across) as f32 * (side + CAPTION + GUTTER) + GUTTER + top;
    svg::render(&lay_out(figures, title, (width, height), GUTTER, (across, side)))
}

/// Lays the figures out on pages. The error is a character of the title that the font lacks.
pub fn pdf(
    figures: &[Figure],
    title: &str,
    paper: Paper,
    per_page: usize,
) -> Result<Vec<u8>, char> {
    let (width, height) = match paper {
        Paper::A4 => (595.3, 841.9),
        Paper::Letter => (612.0, 792.0),
    };
    let side = |across: usize| {
        let room =
            |length: f32, count: usize| (length - 2.0 * MARGIN + GUTTER) / count as f32 - GUTTER;
        room(width, across).min(room(height - TITLE, per_page.div_ceil(across)) - CAPTION)
    };
    let across = (1..=per_page).max_by(|&a, &b| side(a).total_cmp(&side(b))).unwrap_or(1);
    let page = |figures| lay_out(figures, title, (width, height), MARGIN, (across, side(across)));
    pdf::render(&figures.chunks(per_page).map(page).collect::<Vec<_>>(), title)
}

fn lay_out(
    figures: &[Figure],
    title: &str,
    (width, height): (f32, f32),
    margin: f32,
    (across, side): (usize, f32),
) -> Page {
    let mut page = Page::new(width, height);
    let left = (width - across as f32 * (side + GUTTER) + GUTTER) / 2.0;
    let top = margin + if title.is_empty() { 0.0 } else { TITLE };
    // Half an em for each character is enough for most titles.
    let title_size = (2.0 * (width - left - margin) / (title.chars().count() + 3) as f32).min(15.0);
    page.label((left, margin + 14.0), title_size, title);
    for (at, figure) in figures.iter().enumerate() {
        let x = left + (at % across) as f32 * (side + GUTTER);
        let y = top + (at / across) as f32 * (side + CAPTION + GUTTER) + CAPTION;
        // A long caption takes room from its own board, and has smaller type if it needs much.
        let wrap = |size: f32| (size, wrapped(&figure.caption, (side / (0.52 * size)) as usize));
        let is_short = |(size, lines): &(f32, Vec<String>)| size * lines.len() as f32 <= side / 5.0;
        let (size, lines) = [10.0, 8.0].map(wrap).into_iter().find(is_short).unwrap_or(wrap(6.0));
        let drop = |line: usize| 1.15 * size * line as f32;
        for (line, text) in lines.iter().enumerate() {
            page.label((x, y - 6.0 + drop(line)), size, text);
        }
        page.board(figure, (x, y + drop(lines.len() - 1)), side - drop(lines.len() - 1));
    }
    page
}

/// Breaks text between words into one line or more, of about `width` characters at most.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive(' ') {
        match lines.last_mut().filter(|line| line.len() + word.trim_end().len() <= width) {
            Some(line) => *line += word,
            None => lines.push(word.into()),
        }
    }
    lines
}

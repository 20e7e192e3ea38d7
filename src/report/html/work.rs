//! Renders a student's code or written answer, with the comments on it.

use askama::Template;

use super::highlight::{self, words};
use super::markdown;
use crate::model::{Comment, Excerpt};

#[derive(Template)]
#[template(path = "work.html")]
pub struct Work<'a> {
    excerpts: &'a [Excerpt],
    comments: &'a [Comment],
    /// On the desk, each line carries the name by which a comment can point at it.
    names_lines: bool,
}

struct Line<'a> {
    number: usize,
    place: String,
    html: String,
    comments: Vec<&'a Comment>,
}

impl<'a> Work<'a> {
    pub fn new(excerpts: &'a [Excerpt], comments: &'a [Comment]) -> Self {
        Self { excerpts, comments, names_lines: false }
    }

    pub fn with_named_lines(self) -> Self {
        Self { names_lines: true, ..self }
    }

    fn lines(&self, excerpt: &Excerpt) -> Vec<Line<'a>> {
        let html = if excerpt.prose { highlight::escaped } else { highlight::code }(&excerpt.text);
        let line = |(html, number): (&str, usize)| {
            let place = excerpt.place_of(number);
            let comments = self.comments.iter().filter(|comment| comment.line == place).collect();
            Line { number, place, html: html.into(), comments }
        };
        html.lines().zip(excerpt.line..).map(line).collect()
    }

    fn is_commented(&self, excerpt: &Excerpt) -> bool {
        self.comments.iter().any(|comment| excerpt.line_at(&comment.line).is_some())
    }

    /// Lists the comments that point at none of the lines shown.
    fn loose_comments(&self) -> impl Iterator<Item = &Comment> {
        let is_placed =
            |it: &Comment| self.excerpts.iter().any(|excerpt| excerpt.line_at(&it.line).is_some());
        self.comments.iter().filter(move |comment| !is_placed(comment))
    }

    /// Returns a heading if the excerpt at `index` does not carry on from the one before.
    fn heading(&self, index: usize) -> Option<String> {
        let (this, before) = (&self.excerpts[index], self.excerpts[..index].last());
        if let Some(file) =
            this.file.as_ref().filter(|_| before.is_none_or(|it| it.file != this.file))
        {
            return Some(file.clone());
        }
        if let Some(cell) = this.cell.filter(|_| before.is_none_or(|it| it.cell != this.cell)) {
            return Some(format!("cell {cell}"));
        }
        let before = before?;
        (before.line + before.text.lines().count() < this.line).then(|| "…".into())
    }
}

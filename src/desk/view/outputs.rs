//! Renders the plots and other outputs that a student's notebook has saved.

use askama::Template;

use crate::files::saved_outputs::{self, SavedOutput};
use crate::model::{Answer, Status};
use crate::report::html::markdown;
use crate::report::mask::Mask;
use crate::submissions::Submission;

const MOST_SHOWN: usize = 60;

#[derive(Template)]
#[template(path = "outputs.html")]
pub struct Outputs {
    /// Each part has a heading, and outputs with their cells.
    parts: [(&'static str, Vec<(usize, SavedOutput)>); 2],
    /// A written answer's outputs are a part of it, so they start folded out.
    is_written: bool,
    left_out: usize,
}

impl Outputs {
    pub fn new(submission: &Submission, answer: &Answer, mask: Option<Mask>) -> Self {
        let bytes = answer.file.as_ref().and_then(|file| submission.bytes_of(file));
        let mut all = saved_outputs::read(&bytes.unwrap_or_default());
        let is_own =
            |cell: usize| answer.code.iter().any(|it| it.file.is_none() && it.cell == Some(cell));
        all.retain(|(cell, output)| is_own(*cell) || matches!(output, SavedOutput::Picture(_)));
        all.sort_by_key(|(cell, _)| !is_own(*cell));
        let left_out = all.drain(all.len().min(MOST_SHOWN)..).count();
        for (_, output) in &mut all {
            if let (SavedOutput::Text(text) | SavedOutput::Prose(text), Some(mask)) =
                (output, &mask)
            {
                *text = mask.text(text);
            }
        }
        let (own, others) = all.into_iter().partition(|(cell, _)| is_own(*cell));
        let is_written = answer.status == Status::Unmarked;
        Self {
            parts: [("Saved with these cells", own), ("Plots elsewhere in the notebook", others)],
            is_written,
            left_out,
        }
    }
}

//! Sorts the lengths of one question's answers into bins.

use crate::model::{Bonus, Results, Status};

const MOST_BINS: usize = 40;

pub struct Histogram {
    pub bins: Vec<Bin>,
    /// Counts the answers in the fullest bin.
    pub tallest: usize,
    /// Pairs each bonus with how far along the axis it is, in percent.
    pub thresholds: Vec<(Bonus, String)>,
    pub end: usize,
}

pub struct Bin {
    pub label: String,
    pub correct: usize,
    pub other: usize,
}

impl Histogram {
    /// Returns None if no answer has a length.
    pub fn of(results: &Results, question: usize) -> Option<Self> {
        let answers = results.students.iter().filter_map(|student| student.answers.get(question));
        let mut lengths = Vec::from_iter(answers.filter_map(|a| Some((a.length?, a.status))));
        lengths.sort_unstable();
        let bonuses = &results.questions.get(question)?.bonus;
        // A few very long answers go in the last bin, rather than squeeze the rest.
        let typical = lengths.get(lengths.len() * 95 / 100)?.0;
        let thresholds = bonuses.iter().map(|bonus| bonus.under.min(1 << 20));
        let reach = thresholds.fold(typical, usize::max) * 11 / 10;
        let widths = (0..8).flat_map(|power| [1, 2, 5].map(|step| step * 10usize.pow(power)));
        let width = widths.into_iter().find(|width| reach / width < MOST_BINS)?;
        let count = reach / width + 1;
        let label = |at: usize| match at + 1 == count {
            true => format!("{} or more", at * width),
            false => format!("{} to {}", at * width, (at + 1) * width - 1),
        };
        let mut bins: Vec<Bin> =
            (0..count).map(|at| Bin { label: label(at), correct: 0, other: 0 }).collect();
        for (length, status) in lengths {
            let bin = &mut bins[(length / width).min(count - 1)];
            *if status == Status::Correct { &mut bin.correct } else { &mut bin.other } += 1;
        }
        let end = count * width;
        let tallest = bins.iter().map(|bin| bin.correct + bin.other).max()?;
        let visible = bonuses.iter().filter(|bonus| bonus.under <= end);
        let thresholds = visible.map(|&bonus| (bonus, percent(bonus.under, end))).collect();
        Some(Self { bins, tallest, thresholds, end })
    }

    pub fn height(&self, count: usize) -> String {
        percent(count, self.tallest)
    }
}

fn percent(part: usize, whole: usize) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole as f64)
}

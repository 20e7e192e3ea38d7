//! Says which marks a run changes, for whom and why.

use std::collections::BTreeSet;
use std::io::{self, Write};

use comfy_table::{ContentArrangement, Table, presets};

use super::grades::{or_blank, write_csv};
use crate::model::earlier::{EarlierAnswer, EarlierResults, EarlierStudent};
use crate::model::{Answer, Override, Points, QuestionRecord, Results, Status, Student, text};

pub const FILE: &str = "changes.csv";

/// A change without a question is one to the total, by the penalty for late work.
pub struct Change {
    pub id: String,
    pub question: String,
    pub was: Option<Points>,
    pub now: Option<Points>,
    pub why: String,
}

impl Change {
    /// Losing a mark altogether counts as going down.
    pub fn is_down(&self) -> bool {
        self.now < self.was
    }

    fn cells(&self) -> Vec<String> {
        let (was, now) = (or_blank(self.was), or_blank(self.now));
        vec![self.id.clone(), self.question.clone(), was, now, self.why.clone()]
    }
}

/// The marks that went down come first, with the largest fall at the top.
#[derive(Default)]
pub struct Changes {
    pub list: Vec<Change>,
    /// This many students were not in the earlier results.
    pub newcomers: usize,
}

impl Changes {
    pub fn between(earlier: &EarlierResults, results: &Results) -> Self {
        let mut changes = Self::default();
        for student in &results.students {
            match earlier.students.get(&student.id) {
                Some(before) => changes.compare(earlier, results, before, student),
                None => changes.newcomers += 1,
            }
        }
        let present = BTreeSet::from_iter(results.students.iter().map(|student| &student.id));
        for (id, before) in earlier.students.iter().filter(|(id, _)| !present.contains(id)) {
            for answer in &before.answers {
                let why = || "the student is no longer among the submissions".into();
                changes.add(id, &answer.question, answer.mark(), None, why);
            }
        }
        let fall = |it: &Change| it.was.unwrap_or_default().less(it.now.unwrap_or_default());
        changes.list.sort_by_key(|it| std::cmp::Reverse((it.is_down(), fall(it))));
        changes
    }

    fn add(
        &mut self,
        id: &str,
        question: &str,
        was: Option<Points>,
        now: Option<Points>,
        why: impl Fn() -> String,
    ) {
        let change = || Change { id: id.into(), question: question.into(), was, now, why: why() };
        self.list.extend((was != now).then(change));
    }

    fn compare(
        &mut self,
        earlier: &EarlierResults,
        results: &Results,
        before: &EarlierStudent,
        student: &Student,
    ) {
        for (asked, answer) in results.questions.iter().zip(&student.answers) {
            let old = before.answer(&asked.id);
            let has_new_points =
                earlier.questions.iter().any(|it| it.id == asked.id && it.points != asked.points);
            let why = || match old {
                None => "the question is new".into(),
                Some(old) => by_hand(old, answer, has_new_points).unwrap_or_else(|| {
                    let is_same = match old.fingerprint.as_ref().zip(answer.fingerprint.as_ref()) {
                        Some((old, new)) => old == new || before.submission == student.submission,
                        None => before.submission == student.submission,
                    };
                    let cause = if is_same {
                        in_course(earlier, results, asked)
                    } else {
                        "the answer changed"
                    };
                    format!("{cause}; {}", verdict(old, answer))
                }),
            };
            self.add(&student.id, &asked.id, old.and_then(EarlierAnswer::mark), answer.mark(), why);
        }
        let is_asked = |id: &str| results.questions.iter().any(|asked| asked.id == id);
        for old in before.answers.iter().filter(|old| !is_asked(&old.question)) {
            self.add(&student.id, &old.question, old.mark(), None, || {
                "the question was removed".into()
            });
        }
        let [was, now] = [&before.lateness, &student.lateness]
            .map(|it| it.as_ref().map_or(0.0, |it| it.percent));
        if was != now {
            let why = || format!("the total's late penalty went from {was}% to {now}%");
            self.add(&student.id, "", before.total, student.total, why);
        }
    }

    /// Sums up, as in "3 marks of 2 students changed: 1 went down."
    pub fn summary(&self) -> String {
        let students = BTreeSet::from_iter(self.list.iter().map(|change| &change.id)).len();
        let (marks, students) =
            (text::count(self.list.len(), "mark"), text::count(students, "student"));
        let mut words = match self.list.iter().filter(|change| change.is_down()).count() {
            _ if self.list.is_empty() => "No mark differs from the last run.".into(),
            0 => format!("Changed since the last run: {marks} of {students}, and none went down."),
            down => {
                format!("Changed since the last run: {marks} of {students}, and {down} went down.")
            }
        };
        words.extend(
            (self.newcomers > 0)
                .then(|| format!(" New: {}.", text::count(self.newcomers, "student"))),
        );
        words
    }

    /// Shows the summary and at most `most` changes, for the terminal.
    pub fn table(&self, most: usize) -> String {
        let mut table = Table::new();
        table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic);
        table.set_header(["Student", "Question", "Was", "Now", "Why"]);
        for change in self.list.iter().take(most) {
            table.add_row(change.cells().iter().map(|cell| text::one_line(cell, 200)));
        }
        let rows = if self.list.is_empty() { String::new() } else { table.trim_fmt() + "\n" };
        format!("{}\n{rows}", self.summary())
    }

    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let header = ["id", "question", "was", "now", "why"].map(String::from).to_vec();
        write_csv([header].into_iter().chain(self.list.iter().map(Change::cells)).collect(), out)
    }
}

/// Explains a change that a person made.
fn by_hand(old: &EarlierAnswer, answer: &Answer, has_new_points: bool) -> Option<String> {
    let was = |set: &Option<Override>| set.as_ref().map(|set| set.was);
    let is_regraded = has_new_points || was(&old.overridden) != was(&answer.overridden);
    let has_verdict = !matches!(answer.status, Status::Ungraded | Status::Unmarked);
    match (&old.overridden, &answer.overridden) {
        // A mark that is made of items follows the question's points and the automatic mark.
        (Some(old), Some(set))
            if (&old.reason, &old.marker) == (&set.reason, &set.marker) && is_regraded =>
        {
            None
        }
        (_, Some(set)) => {
            let by = if set.marker.is_empty() { "hand" } else { &set.marker };
            Some(format!("marked by {by}: {}", set.reason).trim_end_matches([':', ' ']).into())
        }
        _ if has_verdict && answer.mark().is_none() => {
            Some("its hand marks clash, or are unclear".into())
        }
        (Some(_), None) => Some("its hand mark no longer applies".into()),
        (None, None) if old.mark().is_none() && old.status == answer.status => {
            Some("its hand marks no longer clash".into())
        }
        (None, None) => None,
    }
}

/// Says what differs for an answer that is itself the same.
fn in_course(earlier: &EarlierResults, results: &Results, asked: &QuestionRecord) -> &'static str {
    let old = earlier.questions.iter().find(|old| old.id == asked.id);
    let worth = |it: &QuestionRecord| format!("{:?}", (it.points, &it.bonus, &it.speed));
    match (
        old.is_none_or(|old| old.suite_hash != asked.suite_hash),
        old.map(worth) != Some(worth(asked)),
    ) {
        (true, true) => "the question's points, and its cases or reference, changed",
        (true, false) => "the question's cases or reference changed",
        (false, true) => "the question's points or bonuses changed",
        _ if earlier.rubric_hash != results.rubric_hash => "the rubric or one of its files changed",
        _ if (&earlier.ninehole, &earlier.python) != (&results.ninehole, &results.python) => {
            "the version of ninehole or Python changed"
        }
        _ => "the answer and the rubric are the same, but it ran differently",
    }
}

fn verdict(old: &EarlierAnswer, answer: &Answer) -> String {
    let (was, now) = (old.status, answer.status);
    let statuses =
        if was == now { format!("still {now}") } else { format!("was {was}, now {now}") };
    if now == Status::Correct { statuses } else { format!("{statuses}: {}", answer.reason) }
}

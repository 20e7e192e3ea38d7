//! Works out what the rows about one answer come to.

use super::book::{Book, Item, Placed};
use super::entry::{Action, Entry, Whom};
use crate::model::{Answer, Comment, Flag, Override, Points, QuestionRecord, Results, Status};
use crate::model::{Student, text};

/// A marking is all that people have said of one answer.
pub struct Marking<'a> {
    /// The rows about this very answer come first, and then those for everybody.
    pub rows: Vec<Placed<'a>>,
    pub mark: Mark<'a>,
    pub flags: Vec<Flag>,
    /// Somebody has dealt with the answer as it is now.
    pub is_reviewed: bool,
    /// These items take no points and give none.
    remarks: Vec<&'a Entry>,
}

pub enum Mark<'a> {
    Automatic,
    /// All of these rows give the same points.
    Given {
        points: Points,
        rows: Vec<Placed<'a>>,
        reason: String,
    },
    /// The rows disagree or cannot be added up, so the answer has no mark until somebody decides.
    Unclear,
}

impl Book {
    /// Gives the mark that the whole class has for a question, if any.
    pub fn for_everybody(&self, question: usize) -> Option<Points> {
        let rows = self.rows(question, None).map(|row| row.entry);
        rows.filter(|it| it.whom == Whom::Everybody && it.is_mark())
            .filter_map(|it| it.points)
            .max()
    }

    /// Describes an answer as a marker sees it, so that a later change to it or to its mark is noticed.
    pub fn seen(&self, results: &Results, question: usize, student: usize) -> String {
        let (own, full) = (&results.students[student], results.questions[question].points);
        let answer = &own.answers[question];
        let mark = answer.mark().map_or("none".into(), |mark| mark.to_string());
        let for_all =
            self.for_everybody(question).map_or(String::new(), |it| format!(" and {it} to all"));
        let code = answer.fingerprint.as_ref().or(own.submission.as_ref());
        format!("{mark} of {full}{for_all} for {}", code.map_or("nothing", String::as_str))
    }

    /// `results` are the automatic ones, and `items` are those of the `question`.
    pub fn marking<'a>(
        &'a self,
        results: &Results,
        items: &[Item<'a>],
        question: usize,
        student: usize,
    ) -> Marking<'a> {
        let (asked, own) = (&results.questions[question], &results.students[student]);
        let answer = &own.answers[question];
        let for_all = self.rows(question, None).filter(|row| row.entry.whom == Whom::Everybody);
        let rows = Vec::from_iter(self.rows(question, Some(student)).chain(for_all));
        let (mark, flags, remarks) = (Mark::Automatic, Vec::new(), Vec::new());
        let mut marking = Marking { rows, mark, flags, is_reviewed: false, remarks };
        if marking.rows.is_empty() {
            return marking;
        }
        let (now, for_all) = (self.seen(results, question, student), self.for_everybody(question));
        match marking.decide(asked, for_all.or(answer.mark()).unwrap_or_default(), items) {
            Ok(()) => marking.check(asked, answer, &now, for_all),
            Err(cause) => {
                (marking.mark, marking.flags) = (Mark::Unclear, vec![Flag::UnclearMark(cause)])
            }
        }
        let is_stale = |row: &Placed| row.entry.is_comment() && row.entry.is_for_other_code(&now);
        marking
            .flags
            .extend(marking.rows.iter().any(is_stale).then_some(Flag::ChangedSinceComment));
        let is_look = |entry: &Entry| entry.action == Action::Marks && !entry.is_comment();
        let is_current = |row: &Placed| is_look(row.entry) && row.entry.seen == now;
        marking.is_reviewed = marking.flags.is_empty()
            && match marking.mark {
                Mark::Given { .. } => true,
                _ => answer.mark().is_some() && marking.rows.iter().any(is_current),
            };
        marking
    }

    /// Writes every marking into the automatic results. `word` words a flag.
    pub fn apply(&self, results: &mut Results, word: fn(&Flag) -> String) {
        results.notes.extend(self.warnings.iter().cloned());
        for question in 0..results.questions.len() {
            let items = self.items(question);
            for student in 0..results.students.len() {
                let marking = self.marking(results, &items, question, student);
                marking.write_into(&mut results.students[student].answers[question], word);
            }
        }
        results.students.iter_mut().for_each(Student::add_up);
    }
}

impl<'a> Marking<'a> {
    /// A mark for this student stands in place of one for everybody.
    fn decide(
        &mut self,
        asked: &QuestionRecord,
        unmarked: Points,
        items: &[Item<'a>],
    ) -> Result<(), String> {
        let (mut given, mut parts) = (Vec::<(Points, Placed)>::new(), Vec::new());
        for &row in self.rows.iter().filter(|row| row.entry.is_mark()) {
            if row.entry.whom == Whom::Everybody
                && given.iter().any(|(_, it)| it.entry.whom != Whom::Everybody)
            {
                continue;
            }
            let own = row.entry.items.iter().map(|name| definition(items, name, row));
            let (scored, remarks): (Vec<_>, Vec<_>) =
                (own.collect::<Result<Vec<_>, _>>()?.into_iter())
                    .partition(|item| item.has_points());
            self.remarks.extend(remarks);
            given.extend(add_up(asked, unmarked, row, &scored)?.map(|points| (points, row)));
            // Two markers who agree on a mark may have reached it by different items.
            let scored = scored.iter().filter(|_| given.len() == 1);
            let words = scored.map(|item| format!("{} ({})", item.reason, item.signed_points()));
            for part in words.chain([row.entry.reason.clone()]) {
                parts.extend((!part.is_empty() && !parts.contains(&part)).then_some(part));
            }
        }
        let Some(&(points, _)) = given.first() else { return Ok(()) };
        if given.iter().any(|&(other, _)| other != points) {
            let each = given.iter().map(|(points, row)| format!("{} gives {points}", row.source()));
            return Err(format!("its marks clash: {}", text::list(each)));
        }
        let rows = given.into_iter().map(|(_, row)| row).collect();
        self.mark = Mark::Given { points, rows, reason: parts.join("; ") };
        Ok(())
    }

    /// Flags a mark that may not be what its marker meant. At the desk they saw the automatic mark.
    fn check(
        &mut self,
        asked: &QuestionRecord,
        answer: &Answer,
        now: &str,
        for_all: Option<Points>,
    ) {
        let Mark::Given { points, rows, .. } = &self.mark else { return };
        if rows.iter().any(|row| row.entry.seen == now) {
            return;
        }
        let flags = [
            rows.iter().any(|row| row.has_changed).then_some(Flag::ChangedSinceOverride),
            rows.iter().any(|row| !row.entry.seen.is_empty()).then_some(Flag::ChangedSinceMarked),
            (*points > asked.most()).then_some(Flag::OverrideAboveMaximum),
            answer.mark().filter(|was| was > points).map(Flag::OverrideBelowMark),
            for_all.filter(|most| most > points).map(Flag::OverrideBelowEverybodys),
        ];
        self.flags.extend(flags.into_iter().flatten());
    }

    /// Gives the answer's mark as it stands, points and bonus together.
    pub fn points(&self, answer: &Answer) -> Option<Points> {
        match self.mark {
            Mark::Automatic => answer.mark(),
            Mark::Given { points, .. } => Some(points),
            Mark::Unclear => None,
        }
    }

    pub fn comments(&self) -> Vec<Comment> {
        let typed = self.rows.iter().map(|row| row.entry).filter(|entry| entry.is_comment());
        let comment = |entry: &Entry| Comment {
            text: text::one_line(&entry.reason, usize::MAX),
            line: text::one_line(&entry.line, 300),
            marker: text::one_line(&entry.marker, 300),
        };
        self.remarks.iter().copied().chain(typed).map(comment).collect()
    }

    fn write_into(self, answer: &mut Answer, word: fn(&Flag) -> String) {
        answer.flags.extend(self.flags.iter().map(word));
        (answer.comments, answer.reviewed) =
            (self.comments(), self.is_reviewed && !self.is_typed_only());
        match self.mark {
            Mark::Automatic => {}
            Mark::Unclear => (answer.points, answer.bonus) = (None, None),
            Mark::Given { points, rows, reason } => {
                let markers = rows.iter().map(|row| &row.entry.marker).filter(|it| !it.is_empty());
                answer.overridden = Some(Override {
                    reason: text::one_line(&reason, usize::MAX),
                    was: answer.mark(),
                    marker: text::one_line(&text::list(markers), 300),
                    everybody: rows.iter().all(|row| row.entry.whom == Whom::Everybody),
                });
                (answer.points, answer.bonus) = (Some(points), Some(Points::ZERO));
                if answer.status == Status::Unmarked {
                    answer.status = Status::Marked;
                }
            }
        }
    }

    /// Whoever typed a row need not have seen the answer's flags.
    fn is_typed_only(&self) -> bool {
        self.rows.iter().all(|row| row.entry.is_typed())
    }
}

fn definition<'a>(items: &[Item<'a>], name: &str, row: Placed) -> Result<&'a Entry, String> {
    let missing = || format!("{} uses the item `{name}`, which no file defines", row.source());
    let item = items.iter().find(|item| item.name == name).ok_or_else(missing)?;
    item.agreed().ok_or_else(|| {
        let sources = text::list(item.definitions.iter().map(Placed::source));
        format!("the definitions of its item `{name}` clash: {sources}")
    })
}

/// Items adjust the row's own points. Without any, deductions are taken from full marks, and
/// additions are made to what the answer would have if it were `unmarked`.
fn add_up(
    asked: &QuestionRecord,
    unmarked: Points,
    row: Placed,
    items: &[&Entry],
) -> Result<Option<Points>, String> {
    let sum =
        |sign| items.iter().filter(|it| it.is_deduction == sign).filter_map(|it| it.points).sum();
    let (taken, added): (Points, Points) = (sum(true), sum(false));
    let has = |sign| items.iter().any(|item| item.is_deduction == sign);
    let start = match (row.entry.points, has(true), has(false)) {
        (Some(points), ..) => points,
        (None, false, false) => return Ok(None),
        (None, true, false) => asked.points.max(unmarked),
        (None, false, true) => unmarked,
        (None, true, true) => {
            return Err(format!(
                "{} both adds and deducts, with no mark to start from",
                row.source()
            ));
        }
    };
    Ok(Some((start + added).less(taken).min(start.max(asked.most()))))
}

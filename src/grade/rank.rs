//! Ranks one hole. No entry keeps a medal place by luck.

use std::collections::BTreeSet;

use super::hunt::{Budget, batches_for_a_medal, hunt};
use super::{Cache, Pool, Task, grade_question, student};
use crate::model::leaderboard::{Golfer, Hole, Rejected, Standing};
use crate::model::{Answer, Rubric, Status};
use crate::runner::GraderError;
use crate::score::ranking;
use crate::submissions::{Submission, SubmittedFiles};

struct GolfEntry {
    golfer: Golfer,
    /// One file, kept only while it is correct.
    handed: SubmittedFiles,
    answer: Answer,
    hunted: bool,
    demoted: bool,
}

impl GolfEntry {
    fn length(&self) -> Option<usize> {
        self.answer.length.filter(|_| self.answer.status == Status::Correct)
    }

    fn demote(&mut self, failed: Answer) {
        let Answer { status, reason, counterexample, .. } = failed;
        self.answer = Answer { status, reason, counterexample, ..self.answer.clone() };
        self.demoted = status != Status::Ungraded;
    }
}

/// Every file that holds an answer is an entry. `submissions` are in the order of handing in.
/// Calls `progress` with what is being done.
pub fn rank(
    pool: &mut Pool,
    rubric: &Rubric,
    task: &Task,
    submissions: &[Submission],
    cache: &Cache,
    progress: &(dyn Fn(&str) + Sync),
) -> Result<Hole, GraderError> {
    pool.lane.retrying(|lane| task.prove_setup(&lane.runner))?;
    let graded = pool.map(submissions, |lane, submission| {
        progress("judging entries");
        let (files, golfer) = (
            submission.open(),
            ranking::golfer(rubric, &submission.id, submission.name.as_deref()),
        );
        let mut each: Vec<SubmittedFiles> = student::entries(&files, task)
            .map(|document| SubmittedFiles {
                documents: vec![document.clone()],
                ..SubmittedFiles::default()
            })
            .collect();
        // So that a golfer with no entry, or with a file that cannot be read, is told why.
        if each.is_empty() {
            each.push(files);
        } else if !files.rejected.is_empty() {
            each.push(SubmittedFiles { rejected: files.rejected, ..SubmittedFiles::default() });
        }
        let entry = |mut handed: SubmittedFiles| {
            let answer = grade_question(lane, task, cache, &handed);
            handed.documents.retain(|_| answer.status == Status::Correct);
            GolfEntry { golfer: golfer.clone(), handed, answer, hunted: false, demoted: false }
        };
        each.into_iter().map(entry).collect::<Vec<_>>()
    });
    let mut entries: Vec<GolfEntry> = graded.into_iter().flatten().collect();
    // Where there are several holes, nobody has to play them all.
    entries.retain(|entry| {
        entry.answer.status != Status::Missing
            || rubric.questions.len() == 1
            || entry.answer.reason.contains("misspelt")
    });

    let mut survivors = BTreeSet::new();
    while let Some(at) = next_to_hunt(&entries) {
        progress("searching the medal places deeply");
        let code = ranking::code(&entries[at].answer);
        entries[at].hunted = true;
        // A long answer's excerpt is not all of it.
        if survivors.contains(&code) && entries[at].length() <= Some(code.len() + 1) {
            continue;
        }
        let found = hunt(
            pool,
            task,
            &entries[at].handed,
            rubric.seed(),
            Budget::Batches(0..batches_for_a_medal(&task.question)),
        )?;
        if found.answer.status == Status::Correct {
            survivors.insert(code);
            continue;
        }
        entries[at].demote(found.answer);
        if found.failed.is_empty() {
            continue;
        }
        let sharper = task.with(task.question.clone(), found.failed);
        let verdicts = pool.map(&entries, |lane, entry| {
            let verdict = entry
                .length()
                .map(|_| grade_question(lane, &sharper, &Cache::default(), &entry.handed));
            verdict.filter(|verdict| verdict.status != Status::Correct)
        });
        for (entry, failed) in entries.iter_mut().zip(verdicts) {
            failed.into_iter().for_each(|failed| entry.demote(failed));
        }
    }

    let (mut standings, mut rejected) = (Vec::new(), Vec::new());
    for GolfEntry { golfer, answer, hunted, demoted, .. } in entries {
        let code = ranking::code(&answer);
        let (Answer { status, length, reason, counterexample, .. }, file) =
            (answer.clone(), answer.file.unwrap_or_default());
        match length.filter(|_| status == Status::Correct) {
            Some(length) => standings.push(Standing { golfer, length, file, hunted, code }),
            None => rejected.push(Rejected {
                golfer,
                length,
                file,
                status,
                reason,
                demoted,
                counterexample,
            }),
        }
    }
    rejected.sort_by_key(|entry| entry.length.unwrap_or(usize::MAX));
    Ok(Hole { rejected, ..ranking::hole(&task.question, &standings) })
}

fn next_to_hunt(entries: &[GolfEntry]) -> Option<usize> {
    let standing = entries
        .iter()
        .enumerate()
        .filter_map(|(at, entry)| Some((at, (entry.golfer.id.as_str(), entry.length()?))));
    let (positions, standing): (Vec<usize>, Vec<_>) = standing.unzip();
    ranking::in_medal_places(&standing).map(|at| positions[at]).find(|&at| !entries[at].hunted)
}

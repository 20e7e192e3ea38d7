//! Scores a class run as marks.

use super::class::ClassRun;
use super::failures;
use super::submission::{Entries, JudgedEntry, JudgedSubmission};
use crate::model::{Answer, QuestionRecord, RESULTS_FORMAT, Result, Results, Student, Verdict};
use crate::report::stored;
use crate::rubric::Question;
use crate::score;
use crate::submissions::{Class, Submission};
use crate::suite::{Suite, known};

/// Gives a verdict its marks and its words.
pub fn scored(question: &Question, verdict: Verdict) -> Answer {
    let marks = score::award(question, &verdict);
    stored::answer(&question.id, verdict, marks)
}

/// Grades the class, and calls `progress` as each student is finished.
pub fn results(run: &ClassRun, class: &Class, progress: &(dyn Fn() + Sync)) -> Result<Results> {
    let (host, rubric) = (run.pool.context.runner.host()?, &run.course.rubric);
    let mut notes = class.notes.clone();
    for (suite, _) in run.suites.iter().zip(&run.setups).filter(|(_, setup)| setup.is_ok()) {
        // A judge that cannot cope with these answers still judges the students'.
        if let Ok(Some(trivial)) = known::trivial_pass(&run.pool.context, suite) {
            let (id, summary) = (&suite.question.id, trivial.summary.trim_end_matches('.'));
            notes.push(format!(
                "a trivial answer passes {id} ({}). Add cases, or lower `tolerance`",
                summary.to_lowercase()
            ));
        }
    }
    let judged = run.judge_all(&class.submissions, Entries::OnePerQuestion, progress);
    notes.extend(
        run.suites.iter().enumerate().filter_map(|(at, suite)| unpassed_test(suite, at, &judged)),
    );
    let record = |(at, suite): (usize, &Suite)| {
        let entries = judged.iter().filter_map(|student| student.entries.get(at)?.first());
        let verdicts = Vec::from_iter(entries.map(|entry| &entry.verdict));
        QuestionRecord { most_failed: failures::most_failed(suite, &verdicts), ..suite.record() }
    };
    let questions = run.suites.iter().enumerate().map(record).collect();
    let student = |(handed_in, judged)| student(&rubric.questions, handed_in, judged);
    Ok(Results {
        format: RESULTS_FORMAT,
        ninehole: env!("CARGO_PKG_VERSION").into(),
        python: host.version,
        title: rubric.title.clone(),
        seed: rubric.seed(),
        rubric_hash: run.course.fingerprint()?,
        guards: run.pool.context.runner.guards()?,
        feedback: rubric.feedback,
        questions,
        notes,
        students: class.submissions.iter().cloned().zip(judged).map(student).collect(),
    })
}

/// Words a test that nobody passes, where no reference shows that it can be passed.
fn unpassed_test(suite: &Suite, question: usize, judged: &[JudgedSubmission]) -> Option<String> {
    let verdicts = judged.iter().filter_map(|student| student.entries.get(question)?.first());
    let tried =
        Vec::from_iter(verdicts.map(|entry| &entry.verdict.tests).filter(|it| !it.is_empty()));
    let has_reference = || suite.question.problem().whole_answers().iter().any(|it| it.is_right);
    let first = tried.first().filter(|_| tried.len() > 1 && !has_reference())?;
    let fails = |at: usize| tried.iter().all(|tests| tests.get(at).is_some_and(|it| !it.passed));
    let (_, test) = first.iter().enumerate().find(|&(at, _)| fails(at))?;
    let (id, name) = (&suite.question.id, &test.name);
    Some(format!(
        "nobody passes {name} in {id}. Add a `reference` to show that it can be passed here"
    ))
}

fn student(questions: &[Question], submission: Submission, judged: JudgedSubmission) -> Student {
    let (times, unconfirmed) = (submission.times(), submission.unconfirmed);
    let Submission { id, name, aliases, late, absent, lms, submitted, return_as, notes, .. } =
        submission;
    let answer = |(question, JudgedEntry { mut verdict, .. })| {
        verdict.notes.splice(..0, notes.iter().cloned());
        scored(question, verdict)
    };
    let answers =
        Vec::from_iter(questions.iter().zip(judged.entries.into_iter().flatten()).map(answer));
    let submission = Some(judged.fingerprint);
    let mut student = Student {
        id,
        name,
        lms,
        aliases,
        late,
        absent,
        submitted,
        submission,
        return_as,
        times,
        unconfirmed,
        answers,
        ..Student::default()
    };
    student.add_up();
    student
}

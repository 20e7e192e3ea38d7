//! Grades a whole class into `Results`.

use super::{Cache, Lane, Pool, Task, grade_question};
use crate::model::{Answer, Course, RESULTS_FORMAT, Results, Status, Student, fingerprint};
use crate::runner::GraderError;
use crate::score;
use crate::submissions::{Class, Submission};

/// Calls `progress` as each student is finished.
pub fn grade_class(
    pool: &mut Pool,
    course: &Course,
    tasks: &[Task],
    class: Class,
    cache: &Cache,
    progress: impl Fn() + Sync,
) -> Result<Results, GraderError> {
    let host = pool.lane.runner.host()?;
    let proofs: Vec<_> = tasks
        .iter()
        .map(|task| pool.lane.retrying(|lane| task.prove_setup(&lane.runner)))
        .collect();
    let students = pool.map(&class.submissions, |lane, submission| {
        let student = grade_student(lane, tasks, &proofs, cache, submission);
        progress();
        student
    });
    let rubric = &course.rubric;
    // Of its meaning, so that comments and line endings change nothing.
    let meaning =
        serde_json::to_vec(&(rubric, &course.modules, &course.references)).unwrap_or_default();
    Ok(Results {
        format: RESULTS_FORMAT,
        ninehole: env!("CARGO_PKG_VERSION").into(),
        python: host.version,
        title: rubric.title.clone(),
        seed: rubric.seed(),
        rubric_hash: fingerprint(&[&meaning]),
        guards: host.guards,
        feedback: rubric.feedback,
        questions: tasks.iter().map(Task::record).collect(),
        notes: class.notes,
        students,
    })
}

fn grade_student(
    lane: &mut Lane,
    tasks: &[Task],
    proofs: &[Result<(), GraderError>],
    cache: &Cache,
    submission: &Submission,
) -> Student {
    let handed = submission.open();
    let answer = |(task, proof): (&Task, &Result<(), GraderError>)| {
        let mut answer = match proof {
            Ok(()) => grade_question(lane, task, cache, &handed),
            Err(fault) => Answer {
                question: task.question.id.clone(),
                ..Answer::new(Status::Ungraded, &fault.to_string())
            },
        };
        answer.notes.splice(..0, submission.notes.iter().cloned());
        answer
    };
    let answers: Vec<Answer> = tasks.iter().zip(proofs).map(answer).collect();
    let cells = handed
        .documents
        .iter()
        .flat_map(|document| &document.cells)
        .map(|cell| cell.text.as_bytes());
    Student {
        id: submission.id.clone(),
        name: submission.name.clone(),
        aliases: submission.aliases.clone(),
        late: submission.late,
        absent: submission.absent,
        lms: submission.lms,
        submitted: submission.submitted.clone(),
        submission: Some(fingerprint(&Vec::from_iter(cells))[..12].to_owned()),
        total: score::total(&answers),
        answers,
    }
}

//! Turns what happened in a run into a status and a reason in plain words.

use super::{Task, counterexample};
use crate::model::{
    Answer, Case, Counterexample, Ending, Execution, Outcome, Place, Raised, Status, Value, spell,
    text,
};
use crate::problems::Description;
use crate::runner::{GraderError, Job, Runner};

/// A longer result is kept only in brief.
const MOST_KEPT: usize = 10_000;

/// An answer under test, with what it takes to run it again and to talk about it.
pub struct Subject<'a> {
    pub task: &'a Task,
    pub runner: &'a Runner,
    pub job: &'a Job,
    /// Where each line of the job's source is in the student's file.
    pub places: &'a [Place],
    /// The modules that the student's other files would be.
    pub siblings: &'a [String],
}

/// The verdict on a run of `cases` that did not pass them all.
pub fn judge(
    subject: &Subject,
    cases: &[Case],
    execution: &Execution,
) -> Result<Answer, GraderError> {
    judge_with_calls(subject, cases, execution).map(|(answer, _)| answer)
}

/// That verdict, and the calls that show it, the failing one last.
pub fn judge_with_calls(
    subject: &Subject,
    cases: &[Case],
    execution: &Execution,
) -> Result<(Answer, Vec<Case>), GraderError> {
    let task = subject.task;
    let trials = task.trials(cases, execution);
    let complete = trials.len() == cases.len() && execution.ending == Ending::Finished;
    if execution.ending == Ending::Tampered || trials.iter().all(|trial| trial.passed) {
        let current = cases.get(trials.len());
        return Ok((unfinished(subject, current, execution)?, Vec::from_iter(current.cloned())));
    }
    let found = counterexample::find(subject, &trials, complete)?;
    let mut description = task.problem.describe(&found.case);
    let (mut answer, got, outcome) = match &found.outcome {
        Outcome::Returned(got) => {
            let flaw = task.problem.flaw(&found.case, got).unwrap_or_default();
            if !flaw.board.is_empty() {
                description.subject = format!("what it gave for {}", description.subject);
                description.board = flaw.board;
            }
            description.cells.extend(flaw.cells);
            let got = flaw.got.as_ref().unwrap_or(got);
            // Reports hold a result for every student.
            let kept =
                if got.to_string().len() > MOST_KEPT { got.brief().into() } else { got.to_json() };
            (Answer::new(Status::Wrong, flaw.reason), kept, format!("returned {}", got.brief()))
        }
        Outcome::Raised(raised) => {
            (raising(subject, raised)?, serde_json::Value::Null, format!("raised {}", raised.kind))
        }
    };
    if answer.status == Status::Ungraded {
        return Ok((answer, Vec::new()));
    }
    let assessment = task.problem.assess(&trials, complete);
    answer.diagnosis = assessment.diagnosis.or(answer.diagnosis);
    answer.flags.extend(assessment.flags);
    answer.skills = assessment.skills;
    if !found.after.is_empty() {
        answer.reason += &format!(", after {}", text::count(found.after.len(), "earlier call"));
        answer.diagnosis = Some("fails only after an earlier call".into());
    }
    if !found.repeats {
        answer.diagnosis = Some("gives different results from run to run".into());
        answer.flags.push(
            "the failure did not repeat in a second run, so the answer depends on chance".into(),
        );
    }
    answer.counterexample =
        Some(Counterexample { got, ..example(&found.after, &found.case, description, outcome) });
    Ok((answer, found.after.into_iter().chain([found.case]).collect()))
}

fn example(
    after: &[Case],
    case: &Case,
    description: Description,
    outcome: String,
) -> Counterexample {
    let Description { subject, wanted, board, cells } = description;
    let json = |case: &Case| case.args.iter().map(Value::to_json).collect();
    let size = Some(board.len().isqrt()).filter(|&size| size > 0);
    let size = size.or(case.args.first().and_then(Value::items).map(<[_]>::len)).unwrap_or(1);
    let is_bool = matches!(case.expected, Value::Bool(_));
    let as_json_has_it =
        |case: &Case| spell(&case.args).chars().all(|c| "[], -0123456789".contains(c));
    let calls = || after.iter().chain([case]);
    Counterexample {
        args: json(case),
        expected: case.expected.to_json(),
        got: serde_json::Value::Null,
        outcome,
        subject,
        cells: cells.iter().map(|cell| [cell / size, cell % size]).collect(),
        after: after.iter().map(json).collect(),
        wanted: wanted.or((!is_bool).then(|| text::one_line(&case.expected.to_string(), 200))),
        board,
        python: if calls().all(as_json_has_it) {
            Vec::new()
        } else {
            calls().map(|case| spell(&case.args)).collect()
        },
    }
}

/// For a run that stopped, in `current` or before it, with nothing wrong so far.
fn unfinished(
    subject: &Subject,
    current: Option<&Case>,
    execution: &Execution,
) -> Result<Answer, GraderError> {
    let limits = subject.task.question.limits;
    let limit = format!("the limit of {} s of CPU time", limits.cpu_seconds);
    let (status, reason, flag) = match &execution.ending {
        Ending::LoadFailed(raised) => return raising(subject, raised),
        Ending::OutOfCpu { stuck: true } => {
            (Status::Timeout, format!("does not finish within {limit}"), None)
        }
        Ending::OutOfCpu { stuck: false } => {
            let flag =
                "was right on every case that it reached, and may pass with a higher `cpu_seconds`";
            (Status::Timeout, format!("is too slow for {limit}"), Some(flag))
        }
        Ending::Idle => {
            let flag =
                Some("sleeps between right results").filter(|_| !execution.outcomes.is_empty());
            (Status::Timeout, "sleeps or waits until its time runs out".into(), flag)
        }
        Ending::OutOfMemory => (
            Status::Memory,
            format!("needs more than the limit of {} MB of memory", limits.memory_mb),
            None,
        ),
        Ending::Exited(code) => {
            (Status::Error, format!("exits Python, with code {code}, instead of returning"), None)
        }
        Ending::Crashed(how) => (Status::Error, format!("crashes Python ({how})"), None),
        Ending::Tampered | Ending::Finished => {
            let flag = "writes to the grader's own channels, which no ordinary answer does";
            (Status::Error, "interferes with the grader".into(), Some(flag))
        }
    };
    let mut answer = Answer::new(status, reason);
    answer.flags.extend(flag.map(str::to_owned));
    // Where slowness or sleep ran out depends on the machine. With no call finished, the fault
    // may lie in the loading.
    let in_this_call = matches!(
        execution.ending,
        Ending::OutOfCpu { stuck: true } | Ending::Exited(_) | Ending::Crashed(_)
    );
    if in_this_call && !execution.outcomes.is_empty() {
        answer.counterexample = current.map(|case| {
            example(&[], case, subject.task.problem.describe(case), "did not return".into())
        });
    }
    Ok(answer)
}

fn raising(subject: &Subject, raised: &Raised) -> Result<Answer, GraderError> {
    let Raised { kind, message, line, missing_package } = raised;
    let place = line.and_then(|line| subject.places.get(line - 1));
    let at = place.map(|place| format!(" at {place}")).unwrap_or_default();
    if let Some(package) = missing_package {
        return missing(subject, package, &at);
    }
    let refused = message.contains("[Errno 38]")
        || message.contains("[Errno 13]")
        || message.contains("can't start new thread");
    let (what, detail) = match kind.as_str() {
        "SystemExit" => ("exits Python".into(), ""),
        "EOFError" => ("asks for keyboard input".into(), ""),
        "RecursionError" => ("recurses too deeply".into(), ""),
        "ForbiddenImport" => ("imports a module that the rubric does not allow".into(), &**message),
        _ if refused => {
            ("tries to use a file, socket, process or thread, which answers may not".into(), "")
        }
        _ => (format!("raises {kind}"), &**message),
    };
    let separator = if detail.is_empty() { "" } else { ": " };
    let mut answer = Answer::new(Status::Error, format!("{what}{at}{separator}{detail}"));
    answer.diagnosis = Some(what);
    if refused {
        answer.flags.push("was stopped by the guards, and might be right without them".into());
    }
    Ok(answer)
}

fn missing(subject: &Subject, package: &str, at: &str) -> Result<Answer, GraderError> {
    if subject.siblings.iter().any(|sibling| sibling == package) {
        let mut answer = Answer::new(
            Status::Error,
            format!("imports its own file {package}.py{at}, but an answer must be in one file"),
        );
        answer
            .flags
            .push("is spread over several files, and might be right if they were joined".into());
        return Ok(answer);
    }
    let reference = subject.task.question.reference.as_deref().and_then(|file| file.file_stem());
    if reference.is_some_and(|name| name == package) {
        let mut answer =
            Answer::new(Status::Error, format!("imports {package}{at}, which answers cannot"));
        answer.flags.push("tries to import the reference".into());
        return Ok(answer);
    }
    let python = subject.runner.host()?.executable;
    let project = match package {
        "sklearn" => "scikit-learn",
        "cv2" => "opencv-python",
        "PIL" => "pillow",
        "yaml" => "pyyaml",
        other => other,
    };
    let mut answer = Answer::new(
        Status::Ungraded,
        format!(
            "needs the package {package}, which the grader's Python lacks. If it is one that you trust: {} -m pip install {project}",
            python.display()
        ),
    );
    answer.flags.push(format!(
        "imports {package}{at}: install it, list it under `modules`, or rule it out with `imports`"
    ));
    Ok(answer)
}

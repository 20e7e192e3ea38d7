//! The teacher's own question: a reference function, a case generator and perhaps a judge.

mod compare;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;

use super::{BoardRules, Description, Flaw, KnownAnswer, Own, Problem, catalogue};
use crate::model::{
    Case, Course, Ending, Error, Execution, Limits, Outcome, Question, Returns, Rng, Value, spell,
    text,
};
use crate::runner::{Calls, GraderError, Job, Manner, Runner};
use compare::Comparison;

/// The bytes that all the cases, and any one result, may take.
const MAX_RESULT_BYTES: usize = 7 << 20;

pub struct Custom {
    file: String,
    source: String,
    function: String,
    modules: BTreeMap<String, String>,
    limits: Limits,
    tolerance: f64,
    returns: Returns,
    /// Known once the reference has run.
    has_judge: OnceLock<bool>,
}

impl Custom {
    pub fn new(course: &Course, question: &Question) -> Self {
        let file = question.reference.as_deref().and_then(Path::file_name).unwrap_or_default();
        Self {
            file: file.to_string_lossy().into_owned(),
            source: course.references.get(&question.id).cloned().unwrap_or_default(),
            function: question.function().into(),
            modules: course.modules.clone(),
            limits: Limits { cpu_seconds: 3.0 * question.limits.cpu_seconds, ..question.limits },
            tolerance: question.tolerance.unwrap_or(1e-9),
            returns: question.returns,
            has_judge: OnceLock::new(),
        }
    }

    /// Calls a function of the driver on the reference's source, its name, and `more`.
    fn ask(&self, runner: &Runner, function: &str, more: Vec<Value>) -> Result<Value, GraderError> {
        // The runner starts a worker with numpy for source that names it.
        let hint = if self.source.contains("numpy") { "# numpy\n" } else { "" };
        let driver = Job::new(&format!("{}{hint}", include_str!("driver.py")), function);
        let job = Job {
            modules: self.modules.clone(),
            manner: Manner::loose(MAX_RESULT_BYTES),
            ..driver
        };
        let args =
            [vec![Value::Str(self.source.clone()), Value::Str(self.file.clone())], more].concat();
        let mut execution = runner.run(&job, &Calls::new([&args[..]]), self.limits)?;
        let cause = match (execution.outcomes.pop(), execution.ending) {
            (Some(Outcome::Returned(Value::Str(cause))), _) => text::one_line(&cause, 1000),
            (Some(Outcome::Returned(Value::Other { .. })), _) => {
                format!("the cases of {} are over 7 MB, or nested too deeply", self.file)
            }
            (Some(Outcome::Returned(value)), _) => return Ok(value),
            (Some(Outcome::Raised(raised)), _) => format!("{}: {}", raised.kind, raised.message),
            (None, Ending::OutOfCpu { .. } | Ending::Idle | Ending::OutOfMemory) => {
                format!("{} does not finish within the limits", self.file)
            }
            (None, _) => format!("{} ends Python", self.file),
        };
        Err(GraderError::new(format!("the reference is broken: {cause}")).with_next_step("Mend it"))
    }

    fn produce(
        &self,
        runner: &Runner,
        family: &'static str,
        origin: Value,
    ) -> Result<Vec<Case>, GraderError> {
        let made = self.ask(runner, "produce", vec![Value::Str(self.function.clone()), origin])?;
        if let Some(other) = made.first_other() {
            let file = &self.file;
            return Err(GraderError::new(format!(
                "the reference is broken: a case of {file} holds {other}, which is not plain data"
            ))
            .with_next_step("Mend it"));
        }
        let case = |pair: &Value| match pair.items()? {
            [args, expected] => {
                Some(Case { family, args: args.items()?.to_vec(), expected: expected.clone() })
            }
            _ => None,
        };
        let cases = match made.items() {
            Some([has_judge, Value::List(pairs)]) => {
                self.has_judge.get_or_init(|| has_judge.truthy());
                pairs.iter().map(case).collect()
            }
            _ => None,
        };
        cases.ok_or(GraderError::new("the reference interferes with the grader"))
    }

    fn has_judge(&self) -> bool {
        self.has_judge.get() == Some(&true)
    }
}

impl Problem for Custom {
    fn cases(&self, rng: &mut Rng, runner: &Runner) -> Result<Vec<Vec<Case>>, GraderError> {
        let seed = Value::count(rng.below(1 << 31) << 31 | rng.below(1 << 31));
        Ok(self.produce(runner, "reference", seed)?.into_iter().map(|case| vec![case]).collect())
    }

    /// The arguments of one call on each line, as Python literals.
    fn read_cases(&self, path: &Path, text: &str, runner: &Runner) -> crate::model::Result<Own> {
        let lines = text.lines().map(|line| line.trim().trim_end_matches(',')).zip(1..);
        let lines: Vec<(&str, usize)> =
            lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')).collect();
        let read = |lines: &[(&str, usize)]| {
            self.produce(
                runner,
                "teacher",
                Value::List(lines.iter().map(|(line, _)| Value::Str((*line).into())).collect()),
            )
        };
        let cases = if lines.is_empty() { Ok(Vec::new()) } else { read(&lines) };
        cases.map(|cases| (cases, Vec::new())).map_err(|fault| {
            let good = Vec::from_iter(1..lines.len()).partition_point(|&count| read(&lines[..count]).is_ok());
            let cause = fault.cause.trim_start_matches("the reference is broken: ").trim_end_matches(". Mend it").to_owned();
            Error::at_line(path, lines[good].1, format!("the reference cannot be called with this: {cause}. Write one call's arguments, as literals."))
        })
    }

    /// Pairs each returned value with the judge's ruling.
    fn review(
        &self,
        cases: &[&Case],
        execution: &mut Execution,
        runner: &Runner,
    ) -> Result<(), GraderError> {
        if !self.has_judge() {
            return Ok(());
        }
        let returned =
            cases.iter().zip(&mut execution.outcomes).filter_map(|(case, outcome)| match outcome {
                Outcome::Returned(got) => Some((case, got)),
                Outcome::Raised(_) => None,
            });
        let returned: Vec<(&&Case, &mut Value)> = returned.collect();
        let plain = returned.iter().filter(|(_, got)| got.first_other().is_none());
        let calls = plain.map(|(case, got)| {
            Value::Tuple(vec![Value::Tuple(case.args.clone()), (**got).clone()])
        });
        let rulings = self.ask(runner, "review", vec![Value::List(calls.collect())])?;
        let mut rulings = rulings.items().unwrap_or_default().iter().cloned();
        for (_, got) in returned {
            let ruling = if got.first_other().is_none() { rulings.next() } else { None };
            *got = Value::Tuple(vec![got.clone(), ruling.unwrap_or(Value::Bool(false))]);
        }
        Ok(())
    }

    fn flaw(&self, case: &Case, got: &Value) -> Option<Flaw> {
        let (got, right, remark) = match got.items().filter(|_| self.has_judge()) {
            Some([got, Value::Str(words)]) if !words.is_empty() => {
                (got, false, format!(": {}", text::one_line(words, 200)))
            }
            Some([got, ruling]) => (got, *ruling == Value::Bool(true), String::new()),
            _ => {
                let as_truth =
                    self.returns == Returns::Truthy && matches!(case.expected, Value::Bool(_));
                let right = Comparison { tolerance: self.tolerance, lenient: as_truth }
                    .equal(&case.expected, got);
                (got, right && !self.has_judge(), format!(", not {}", case.expected.brief()))
            }
        };
        if right {
            return None;
        }
        let nearly = Comparison { tolerance: self.tolerance.max(1e-4), lenient: true }
            .equal(&case.expected, got);
        let excuse = match got.first_other() {
            Some(_) => {
                Some("returns values that are not plain data, and may stand for the right ones")
            }
            None => nearly.then_some("differs from the reference only in types or in rounding"),
        };
        let kind = if *got == Value::None { "never returns anything" } else { "" };
        let reason = format!("returns {} for {}{remark}", got.brief(), self.describe(case).subject);
        Some(Flaw { got: Some(got.clone()), ..Flaw::new(kind, reason).excused(excuse) })
    }

    fn describe(&self, case: &Case) -> Description {
        let subject = format!("{}({})", self.function, text::one_line(&spell(&case.args), 80));
        let wanted =
            self.has_judge().then(|| format!("a result such as {}", case.expected.brief()));
        Description { subject, wanted, ..Description::default() }
    }

    fn catalogue(&self) -> Vec<KnownAnswer> {
        let (name, summary) = (self.function.clone(), "The reference itself.");
        let mut known =
            catalogue::entries(include_str!("lazy.py"), false, BoardRules::CLASSIC, &[]);
        for entry in &mut known {
            entry.source = format!("{}\n_right = {name}\n{}", self.source, entry.source).into();
        }
        known.insert(
            0,
            KnownAnswer {
                name,
                summary,
                source: self.source.as_str().into(),
                modules: Default::default(),
                right: true,
                stateful: false,
            },
        );
        known
    }

    fn manner(&self) -> Manner {
        Manner::loose(MAX_RESULT_BYTES)
    }

    fn complexity(&self, case: &Case) -> u32 {
        // The shortest to write down; and of single numbers, the least.
        let least =
            case.args.first().and_then(Value::as_count).map_or(0, |number| number.min(0xffff));
        (spell(&case.args).len().min(0xffff) << 16 | least) as u32
    }
}

//! Lists the teacher's tests as cases, and reads what each reported.

use regex_lite::Regex;
use serde_json::json;

use super::names::matches;
use crate::model::{Case, GraderError, Limits, Outcome, Rng, Step, Value, text};
use crate::problems::{Check, Context, Exhibit, Findings, Handout, Mismatch, Problem, Reason};
use crate::problems::{Run, Trial, WholeAnswer, manual};
use crate::runner::{Batch, Job, without_addresses};

/// The driver's function of this name runs one test. It takes the test's key, its full name, and
/// whether its own file hides it.
pub const RUN: &str = "run_test";

pub struct Tests {
    pub id: String,
    /// This job, with the reference as its source, runs the reference.
    pub job: Job,
    pub limits: Limits,
    pub files: Vec<String>,
    pub reference: Option<String>,
    pub shares_points: bool,
    pub hidden: Vec<String>,
    pub parts: Vec<String>,
}

/// Gives the driver's settings. Of the reference, they hold only the names that it defines.
pub fn settings(module: &str, tests: &[(String, String)], reference: Option<&str>) -> String {
    let defined = reference.zip(Regex::new(r"(?m)^(?:def |class )?(\w+)").ok());
    let defined = defined.map(|(source, name)| {
        Vec::from_iter(name.captures_iter(source).map(|found| found[1].to_owned()))
    });
    json!({"module": module, "files": tests, "reference_names": defined}).to_string()
}

fn full_name(case: &Case) -> &str {
    if let Some(Value::Str(name)) = case.args().get(1) { name } else { "" }
}

impl Tests {
    fn broken(&self, cause: &str) -> GraderError {
        GraderError::new(format!("the tests of {} cannot be used: {cause}", self.id))
            .with_next_step("Mend that, and try again")
    }

    /// Calls a function of the driver, with the reference as the answer if there is one.
    fn ask(
        &self,
        context: &Context,
        function: &str,
        more: Value,
    ) -> Result<Vec<Value>, GraderError> {
        let source = self.reference.clone().unwrap_or_default();
        let packages = context.packages_of(&self.job, &source)?;
        let definitions = vec![function.into()];
        let job = Job { source, packages, definitions, is_main: false, ..self.job.clone() };
        let step = Step::call(function, vec![Value::Str(function.into()), more]);
        let mut execution = context.runner.run(&job, &Batch::new([&step]), self.limits)?;
        match execution.observations.pop().map(|seen| seen.outcome) {
            Some(Outcome::Returned(Value::List(items))) => Ok(items),
            Some(Outcome::Returned(Value::Str(cause))) => {
                Err(self.broken(&text::one_line(&cause, 600)))
            }
            Some(Outcome::Raised(raised)) => {
                let Some(package) = raised.missing_package else {
                    return Err(self.broken(&format!("{}: {}", raised.class, raised.message)));
                };
                let python = context.runner.host()?.executable;
                let cause =
                    format!("the tests of {} import {package}, which is not there", self.id);
                let install = format!("{} -m pip install {package}", python.display());
                Err(GraderError::new(cause).with_next_step(match package == "pytest" {
                    true => format!("Run `{install}`, or choose another Python with --python"),
                    false => format!(
                        "If that is the answer, add `file: {package}.py`. If it is a helper, list it \
                         under `files`. If it is a package, run `{install}`"
                    ),
                }))
            }
            _ => Err(self.broken("loading them does not finish within the limits")),
        }
    }

    fn is_hidden(&self, case: &Case) -> bool {
        let is_by_its_file = case.args().get(2).is_some_and(Value::truthy);
        is_by_its_file || self.hidden.iter().any(|glob| matches(glob, full_name(case)))
    }

    fn check(run: Run) -> Check {
        let (words, credit, doubt) = match run.returned() {
            None => return Check::Raised,
            Some(Value::Bool(true)) => return Check::Pass,
            Some(failure) => match failure.items() {
                Some([Value::Str(words), Value::Float(credit), Value::Str(doubt)]) => {
                    (words.as_str(), if credit.is_finite() { *credit } else { 0.0 }, doubt.as_str())
                }
                _ => ("did not report", 0.0, "cheat"),
            },
        };
        let doubt = match doubt {
            "cheat" => Some("does something that only serves to get past tests"),
            "skip" => Some("fails a test that skips itself, which may be no fault of the answer"),
            "spacing" => Some("fails a test only by its spacing"),
            "stderr" => Some("fails a test only by writing to standard error"),
            _ => None,
        };
        let words = text::one_line(&without_addresses(words), 400);
        Check::Wrong(Mismatch { doubt, credit, ..Mismatch::of(Reason::Whole(words)) }.into())
    }
}

impl Problem for Tests {
    fn cases(&self, context: &Context, _: &mut Rng) -> Result<Vec<Vec<Case>>, GraderError> {
        let case = |test: &Value| {
            let steps = vec![Step::call(RUN, test.items().unwrap_or_default().into())];
            let expected = vec![Outcome::Returned(Value::Bool(true)).into()];
            Case { family: "teacher".into(), part: None, steps, expected }
        };
        let cases = Vec::from_iter(self.ask(context, "list_tests", Value::None)?.iter().map(case));
        for (key, globs) in [("hidden", &self.hidden), ("partial", &self.parts)] {
            let is_idle = |glob: &&String| !cases.iter().any(|it| matches(glob, full_name(it)));
            if let Some(glob) = globs.iter().find(is_idle) {
                let names = text::list(cases.iter().take(5).map(|it| self.describe(it).subject));
                let cause = format!("`{glob}` under `{key}` matches none of them, such as {names}");
                return Err(self.broken(&cause));
            }
        }
        // Tests may build on each other, so they are one group and keep their order.
        Ok(vec![cases])
    }

    fn judge(&self, _: &Context, runs: &[Run]) -> Result<Vec<Check>, GraderError> {
        Ok(runs.iter().copied().map(Self::check).collect())
    }

    fn describe(&self, case: &Case) -> Exhibit {
        let name = full_name(case);
        let within = name.split_once("::").filter(|_| self.files.len() == 1);
        let subject = text::one_line(within.map_or(name, |(_, rest)| rest), 200);
        Exhibit { is_hidden: self.is_hidden(case), ..Exhibit::new(subject, "a pass") }
    }

    fn whole_answers(&self) -> Vec<WholeAnswer> {
        WholeAnswer::reference_and_empty(self.reference.as_deref())
    }

    fn diagnose(&self, trials: &[Trial]) -> Findings {
        let is_in = |part: &String, trial: &Trial| matches(part, full_name(trial.run.case));
        let is_earned = |part: &&String| trials.iter().all(|it| it.passed() || !is_in(part, it));
        let rest = trials.iter().filter(|trial| !self.parts.iter().any(|part| is_in(part, trial)));
        let credit = |trial: &Trial| match trial.check {
            Check::Pass => 1.0,
            Check::Raised => 0.0,
            Check::Wrong(mismatch) => mismatch.credit.clamp(0.0, 1.0),
        };
        let share = rest.clone().map(credit).sum::<f64>() / rest.count().max(1) as f64;
        Findings {
            parts: self.parts.iter().filter(is_earned).cloned().collect(),
            share: if self.shares_points { share } else { 0.0 },
            ..Findings::default()
        }
    }

    /// Students get the test files with the hidden tests cut out.
    fn handout(&self, context: &Context, _: &[Case]) -> Result<Handout, GraderError> {
        let cases = self.cases(context, &mut Rng::new(0, ""))?.concat();
        let hidden = cases.iter().filter(|case| self.is_hidden(case));
        let keys = hidden.filter_map(|case| case.args().first().cloned()).collect();
        let mut handout = Handout::default();
        for (name, public) in
            self.files.iter().zip(self.ask(context, "cut_out", Value::List(keys))?)
        {
            if let Value::Str(source) = public {
                handout.stand_ins.push(("tests", Some(name.clone()), source));
            }
        }
        if handout.stand_ins.is_empty() {
            return Ok(manual::without_practice("all its tests are hidden"));
        }
        handout
            .edits
            .extend(["hidden", "partial"].map(|key| (key.into(), serde_yaml::Value::Null)));
        let has_hidden = cases.iter().any(|case| self.is_hidden(case));
        handout.caveat = has_hidden.then_some("Marking uses more tests than practice does.");
        Ok(handout)
    }
}

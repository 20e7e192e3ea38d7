//! Makes a program's cases, and judges what it prints and writes.

use crate::files;
use crate::model::{Case, DataFile, Ending, GraderError, Limits, Observation, Outcome, Rng};
use crate::model::{Step, Value, text};
use crate::problems::output::{self, Match};
use crate::problems::{Cases, Check, Context, Exhibit, Findings, Mismatch, Reason, Run, Trial};
use crate::runner::{Batch, Capture, Job};

/// The driver's function of this name takes the input and the arguments.
pub const RUN: &str = "run";

pub struct Program {
    pub id: String,
    pub file: String,
    /// This job, with the reference as its source, runs the reference.
    pub job: Job,
    pub limits: Limits,
    pub reference: Option<String>,
    pub inputs: Option<String>,
    pub matching: Match,
    pub tolerance: f64,
}

/// Makes a case. Without an `output`, it has nothing to expect yet.
pub fn case(family: &str, stdin: &str, argv: &[&str], output: Option<String>) -> Case {
    let argv = Value::List(argv.iter().map(|&word| Value::Str(word.into())).collect());
    let steps = vec![Step::call(RUN, vec![Value::Str(stdin.into()), argv])];
    let expected = Vec::from_iter(output.map(|text| Outcome::Returned(Value::Str(text)).into()));
    Case { family: family.into(), part: None, steps, expected }
}

fn text_of(value: Option<&Value>) -> &str {
    if let Some(Value::Str(text)) = value { text } else { "" }
}

pub fn stdin(case: &Case) -> &str {
    text_of(case.args().first())
}

pub fn argv(case: &Case) -> Vec<&str> {
    let words = case.args().get(1).and_then(Value::items).unwrap_or_default();
    words.iter().map(|word| text_of(Some(word))).collect()
}

pub fn expected_output(case: &Case) -> &str {
    text_of(Some(case.expected_value()))
}

fn broken(cause: String) -> GraderError {
    GraderError::new(cause).with_next_step("Mend it, and try again")
}

impl Program {
    /// Runs the reference, if there is one. It gives the exit code and the files of every case, and
    /// the output of those that have none.
    pub fn completed(&self, context: &Context, mut cases: Vec<Case>) -> Cases {
        let Some(source) = &self.reference else { return Ok(cases) };
        let packages = context.packages_of(&self.job, source)?;
        let job = Job { source: source.clone(), packages, ..self.job.clone() };
        let batch = Batch::new(cases.iter().flat_map(|case| &case.steps));
        let mut observations =
            context.runner.run(&job, &batch, self.limits)?.observations.into_iter();
        for case in &mut cases {
            let fails = |how: String| {
                broken(format!("the reference of {} {how} for {}", self.id, self.subject(case)))
            };
            let seen = observations.next();
            let seen = seen.ok_or_else(|| fails("does not finish within the limits".into()))?;
            if let Some(raised) = seen.raised() {
                let line = raised.line.map(|line| format!(" at line {line}")).unwrap_or_default();
                return Err(fails(format!("raises {}{line} ({})", raised.class, raised.message)));
            }
            let outcome = case.expected.pop().map_or(seen.outcome.clone(), |given| given.outcome);
            case.expected.push(Observation { outcome, ..seen });
        }
        Ok(cases)
    }

    pub fn generated(&self, context: &Context, rng: &mut Rng) -> Cases {
        let Some(source) = &self.inputs else { return Ok(Vec::new()) };
        let job = Job {
            modules: self.job.modules.clone(),
            files: self.job.files.clone(),
            packages: context.packages_of(&self.job, source)?,
            ..Job::new(include_str!("inputs.py"), &["produce"], Capture::with_subclasses(7 << 20))
        };
        let seed = Value::count(rng.below(1 << 31) << 31 | rng.below(1 << 31));
        let step = Step::call("produce", vec![Value::Str(source.clone()), seed]);
        let mut execution = context.runner.run(&job, &Batch::new([&step]), self.limits)?;
        let cause = match (execution.observations.pop().map(|it| it.outcome), execution.ending) {
            (Some(Outcome::Returned(Value::List(inputs))), _) => {
                let steps =
                    |input: &Value| vec![Step::call(RUN, input.items().unwrap_or_default().into())];
                let cases = inputs
                    .iter()
                    .map(|it| Case { steps: steps(it), ..case("inputs", "", &[], None) });
                return self.completed(context, cases.collect());
            }
            (Some(Outcome::Returned(Value::Str(cause))), _) => text::one_line(&cause, 300),
            (Some(Outcome::Raised(raised)), _) => {
                format!("raises {}: {}", raised.class, raised.message)
            }
            (_, Ending::Finished) => "yields more than 7 MB".into(),
            _ => "does not finish within the limits".into(),
        };
        Err(broken(format!("the `inputs` file of {} {cause}", self.id)))
    }

    fn command(&self, case: &Case) -> String {
        let quoted = |word: &str| {
            let is_plain = word.chars().all(|c| c.is_alphanumeric() || "-_.,/=+:@%".contains(c));
            match is_plain && !word.is_empty() {
                true => word.to_owned(),
                false => format!("'{}'", word.replace('\'', r"'\''")),
            }
        };
        let words = ["python3", &self.file].into_iter().chain(argv(case)).map(quoted);
        text::one_line(&Vec::from_iter(words).join(" "), 1000)
    }

    fn subject(&self, case: &Case) -> String {
        let words = case.args().get(1).filter(|words| words.truthy());
        let words = words.map(|words| format!("the arguments {}", words.brief()));
        let input = case.args().first().filter(|input| input.truthy());
        let input = input.map(|input| format!("the input {}", input.brief()));
        let both = text::list(words.into_iter().chain(input));
        if both.is_empty() { "the run without input".into() } else { both }
    }

    pub fn exhibit(&self, case: &Case) -> Exhibit {
        let input = Some(stdin(case)).filter(|input| !input.is_empty());
        Exhibit {
            command: Some(self.command(case)),
            texts: Vec::from_iter(input.map(|input| output::passage("Input", input, 0))),
            ..Exhibit::new(self.subject(case), "the expected output")
        }
    }

    /// Compares one text. `verb` says what the program does with it, and `what` names it.
    fn differs(&self, case: &Case, [verb, what]: [&str; 2], texts: [&str; 2]) -> Option<Mismatch> {
        let [expected, got] = texts;
        let difference = self.matching.difference(self.tolerance, expected, got)?;
        let words = format!("{verb} {}", difference.words());
        let has_input = case.args().iter().any(Value::truthy);
        let reason = if has_input {
            Reason::BeforeSubject(format!("{words}, for"))
        } else {
            Reason::Whole(words.clone())
        };
        Some(Mismatch {
            mistake: got.is_empty().then_some("gives no output"),
            excuse: output::excuse(expected, got),
            outcome: Some(words),
            texts: difference.passages(what, expected, got),
            ..Mismatch::of(reason)
        })
    }

    fn fault(&self, case: &Case, seen: &Observation) -> Option<Mismatch> {
        let texts = [expected_output(case), text_of(seen.returned())];
        let expected = case.expected.first()?;
        let in_file = |DataFile { name, bytes }: &DataFile| {
            let got = seen.files.iter().chain(&*self.job.files).find(|file| file.name == *name);
            let Some(got) = got else {
                return Some(lacking("writes no file", format!("does not write {name}")));
            };
            if str::from_utf8(bytes).is_err() {
                let doubt =
                    Some("writes a file that is not text, and differs from the reference's");
                let mismatch =
                    lacking("writes other bytes", format!("writes other bytes to {name}"));
                return (got.bytes != *bytes).then_some(Mismatch { doubt, ..mismatch });
            }
            let [expected, got] = [bytes, &got.bytes].map(|bytes| files::decode(bytes));
            self.differs(case, [&format!("writes to {name}"), name], [&expected, &got])
        };
        let should_fail = expected.exit_code.filter(|&code| code != 0 && seen.exit_code == Some(0));
        let exits_well = |code| {
            let mismatch =
                lacking("does not exit with an error", format!("exits with 0, not {code},"));
            mismatch.excused_if(
                true,
                "prints what is expected, but exits without the reference's error",
            )
        };
        self.differs(case, ["prints", "output"], texts)
            .or_else(|| expected.files.iter().find_map(in_file))
            .or(should_fail.map(exits_well))
    }

    pub fn check(&self, Run { case, observations }: Run) -> Check {
        match observations.first().filter(|seen| seen.returned().is_some()) {
            Some(seen) => self.fault(case, seen).map_or(Check::Pass, |it| Check::Wrong(it.into())),
            None => Check::Raised,
        }
    }

    pub fn findings(&self, trials: &[Trial]) -> Findings {
        let mut findings = Findings::shared_by_failures(trials);
        let seen = trials.iter().filter_map(|it| Some((it, it.run.observations.first()?)));
        let ends_late = |(trial, seen): (&Trial, &Observation)| {
            let expected = expected_output(trial.run.case);
            let is_right =
                self.matching.difference(self.tolerance, expected, &seen.printed).is_none();
            trial.passed() || seen.raised().is_some() && is_right
        };
        let other_code = |(trial, seen): (&Trial, &Observation)| {
            let wanted = trial.run.case.expected.first()?.exit_code.unwrap_or(0);
            seen.exit_code.filter(|&code| code != wanted)
        };
        if trials.iter().all(Trial::passed) {
            let flag = |code| format!("prints what is expected, but exits with the code {code}");
            findings.flags.extend(seen.clone().find_map(other_code).map(flag));
        } else if seen.clone().all(ends_late) {
            findings.flags.push("prints what is expected, and fails only after that".into());
        }
        findings
    }
}

fn lacking(mistake: &'static str, words: String) -> Mismatch {
    let outcome = Some(words.trim_end_matches(',').to_owned());
    Mismatch { outcome, ..Mismatch::before_subject(mistake, format!("{words} for")) }
}

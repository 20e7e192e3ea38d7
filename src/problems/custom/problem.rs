//! Judges an answer by the teacher's reference.

use std::path::Path;

use askama::Template;

use super::compare::Comparison;
use super::reference::{Reference, broken};
use crate::model::{Case, Error, GraderError, Result, Rng, Value, spell, text};
use crate::problems::{CaseFiles, Check, Context, Exhibit, Handout, KnownAnswers, Mismatch};
use crate::problems::{Findings, Problem, Reason, Returns, Run, Search, TeacherCases, Trial};

const TINY: f64 = 1e-6;

pub struct Custom {
    pub reference: Reference,
    pub tolerance: Option<f64>,
    pub returns: Returns,
}

impl Custom {
    fn comparison(&self, lenient: bool) -> Comparison {
        let largest = self.reference.traits.get().map_or(0.0, |traits| traits.largest_float);
        // Beside 1, results that are all tiny could not be told from 0.
        let are_tiny = self.tolerance.is_none() && largest > 0.0 && largest < TINY;
        let (tolerance, scale) =
            (self.tolerance.unwrap_or(1e-9), if are_tiny { largest } else { 1.0 });
        Comparison { tolerance, scale, lenient }
    }

    fn subject(&self, case: &Case) -> String {
        format!("{}({})", self.reference.function, text::one_line(&spell(case.args()), 80))
    }

    /// Words a wrong result. The remark follows the call.
    fn mismatch(&self, case: &Case, got: &Value, remark: &str) -> Mismatch {
        let reason = format!("returns {} for {}{remark}", got.brief(), self.subject(case));
        let mistake = (*got == Value::None).then_some("returns None on some paths");
        let usual = self.comparison(true);
        let loosely = Comparison { tolerance: usual.tolerance.max(1e-4), ..usual };
        let not_plain = "returns values that are not plain data, and may stand for the right ones";
        let nearly = "differs from the reference only in types or in rounding";
        Mismatch { mistake, ..Mismatch::of(Reason::Whole(reason)) }
            .excused_if(got.first_other().is_some(), not_plain)
            .excused_if(loosely.equal(case.expected_value(), got), nearly)
    }

    /// Has the teacher's judge rule on every result that is plain data, all in one child.
    fn ask_judge(&self, context: &Context, runs: &[Run]) -> Result<Vec<Check>, GraderError> {
        let call = |run: &Run| {
            let got = run.returned().filter(|got| got.first_other().is_none())?;
            Some(Value::Tuple(vec![Value::Tuple(run.case.args().into()), got.clone()]))
        };
        let calls = runs.iter().filter_map(call).collect();
        let mut rulings = self.reference.rulings(context, calls)?.into_iter();
        Ok(Check::each(runs, |run, got| {
            let words = match got.first_other().is_none().then(|| rulings.next()).flatten() {
                Some(Value::Bool(true)) => return None,
                Some(Value::Str(words)) => words,
                Some(Value::None) => {
                    let doubt = Some("gives a result that makes the judge raise an exception");
                    return Some(Mismatch { doubt, ..self.mismatch(run.case, got, "") });
                }
                _ => String::new(),
            };
            let remark = (!words.is_empty()).then(|| format!(": {}", text::one_line(&words, 200)));
            Some(self.mismatch(run.case, got, &remark.unwrap_or_default()))
        }))
    }
}

impl Problem for Custom {
    fn cases(&self, context: &Context, rng: &mut Rng) -> Result<Vec<Vec<Case>>, GraderError> {
        let seed = Value::count(rng.below(1 << 31) << 31 | rng.below(1 << 31));
        let cases = self.reference.produce(context, "reference", seed)?.map_err(broken)?;
        Ok(cases.into_iter().map(|case| vec![case]).collect())
    }

    fn judge(&self, context: &Context, runs: &[Run]) -> Result<Vec<Check>, GraderError> {
        if self.reference.has_judge() {
            return self.ask_judge(context, runs);
        }
        Ok(Check::each(runs, |run, got| {
            let expected = run.case.expected_value();
            let lenient = self.returns == Returns::Truthy && matches!(expected, Value::Bool(_));
            let is_right = self.comparison(lenient).equal(expected, got);
            (!is_right)
                .then(|| self.mismatch(run.case, got, &format!(", not {}", expected.brief())))
        }))
    }

    fn describe(&self, case: &Case) -> Exhibit {
        let wanted = match self.reference.has_judge() {
            true => format!("a result such as {}", case.expected_value().brief()),
            false => text::one_line(&case.expected_value().to_string(), 200),
        };
        Exhibit::new(self.subject(case), wanted)
    }

    fn known_answers(&self) -> Vec<KnownAnswers> {
        let Reference { source, function, .. } = &self.reference;
        let module = ("question_reference".into(), format!("{source}\n_function = {function}\n"));
        let known = KnownAnswers { modules: [module].into(), ..KnownAnswers::default() };
        let trivial =
            KnownAnswers { source: include_str!("trivial.py"), are_trivial: true, ..known.clone() };
        let mut all = known.right_and_wrong([include_str!("right.py"), include_str!("wrong.py")]);
        all.insert(1, trivial);
        all
    }

    fn diagnose(&self, trials: &[Trial]) -> Findings {
        let mut findings = Findings::shared_by_failures(trials);
        if trials.iter().all(|trial| trial.run.returned() == Some(&Value::None)) {
            findings.diagnosis = Some("never returns anything".into());
        }
        let relatively = Comparison { tolerance: 1e-3, scale: 0.0, lenient: true };
        let is_far = |Trial { run, .. }: &Trial| {
            run.returned().is_some_and(|got| !relatively.equal(run.case.expected_value(), got))
        };
        let is_by_default = self.tolerance.is_none() && !self.reference.has_judge();
        if is_by_default && trials.iter().all(Trial::passed) && trials.iter().any(is_far) {
            findings
                .flags
                .push("is far off on some tiny results, which the tolerance lets pass".into());
        }
        findings
    }

    fn search(&self) -> Option<&dyn Search> {
        Some(self)
    }

    fn case_files(&self) -> Option<&dyn CaseFiles> {
        Some(self)
    }

    /// Students get a reference that knows only a few cases, and so gives nothing away.
    fn handout(&self, practice: &[Case]) -> Handout {
        #[derive(Template)]
        #[template(path = "custom/stand_in.py.jinja", escape = "none")]
        struct StandIn<'a> {
            function: &'a str,
            cases: &'a [Case],
        }
        let cases = &practice[..practice.len().div_ceil(5).min(20)];
        let stand_in = StandIn { function: &self.reference.function, cases };
        let caveat = "Practice accepts one right result for each case; marking, any right one.";
        Handout {
            stand_ins: vec![("reference", format!("{stand_in}\n"))],
            parameters: self.reference.traits.get().map(|traits| traits.parameters.clone()),
            caveat: self.reference.has_judge().then_some(caveat),
        }
    }
}

impl Search for Custom {
    /// Prefers the shortest call to write down, and of single numbers the least.
    fn complexity(&self, case: &Case) -> u32 {
        let least = case.args().first().and_then(Value::as_count).unwrap_or(0).min(0xffff);
        (spell(case.args()).len().min(0xffff) << 16 | least) as u32
    }
}

impl CaseFiles for Custom {
    /// Reads the arguments of one call from each line, as Python literals.
    fn read(&self, context: &Context, path: &Path, text: &str) -> Result<TeacherCases> {
        let lines = text.lines().map(|line| line.trim().trim_end_matches(',')).zip(1..);
        let lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
        let (lines, numbers): (Vec<Value>, Vec<usize>) =
            lines.map(|(line, number)| (Value::Str(line.into()), number)).unzip();
        let first = |count: usize| {
            self.reference.produce(context, "teacher", Value::List(lines[..count].into()))
        };
        let cases = if lines.is_empty() { Ok(Vec::new()) } else { first(lines.len())? };
        let cases = cases.map_err(|cause| {
            let is_good = |&count: &usize| matches!(first(count), Ok(Ok(_)));
            let line = numbers[Vec::from_iter(1..lines.len()).partition_point(is_good)];
            let cause = format!("the reference cannot be called with this: {cause}");
            Error::at_line(path, line, format!("{cause}. Write one call's arguments, as literals."))
        })?;
        Ok(TeacherCases { cases, warnings: Vec::new() })
    }

    fn dialect(&self) -> String {
        self.reference.path.display().to_string()
    }
}

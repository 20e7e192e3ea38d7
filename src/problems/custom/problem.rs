//! Judges an answer by the teacher's reference.

use std::path::Path;

use super::compare::Comparison;
use super::reference::{Aspect, Reference, broken};
use super::{effects, stand_in};
use crate::model::{Case, Error, GraderError, Result, Rng, Value, spell, text};
use crate::problems::{CaseFiles, Check, Context, Exhibit, Handout, KnownAnswers, Mismatch};
use crate::problems::{
    Findings, Growth, Problem, Reason, Returns, Run, Search, TeacherCases, Trial,
};

const TINY: f64 = 1e-6;

pub struct Custom {
    pub reference: Reference,
    pub tolerance: Option<f64>,
    pub returns: Returns,
    pub is_unordered: bool,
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
            .excused_if(self.agrees(loosely, case.expected_value(), got), nearly)
    }

    fn agrees(&self, comparison: Comparison, expected: &Value, got: &Value) -> bool {
        comparison.equal(expected, got)
            || self.is_unordered && comparison.has_same_items(expected, got)
    }

    /// Judges what the calls returned.
    fn judge_results(&self, context: &Context, runs: &[Run]) -> Result<Vec<Check>, GraderError> {
        if self.reference.has_judge() && self.reference.aspects.contains(&Aspect::Result) {
            return self.ask_judge(context, runs);
        }
        Ok(Check::each(runs, |run, got| {
            let expected = run.case.expected_value();
            let lenient = self.returns == Returns::Truthy && matches!(expected, Value::Bool(_));
            let is_right = self.agrees(self.comparison(lenient), expected, got);
            (!is_right)
                .then(|| self.mismatch(run.case, got, &format!(", not {}", expected.brief())))
        }))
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
        let cases = self.reference.produce(context, seed)?.map_err(broken)?;
        Ok(cases.into_iter().map(|case| vec![case]).collect())
    }

    fn judge(&self, context: &Context, runs: &[Run]) -> Result<Vec<Check>, GraderError> {
        let should_return = |run: &Run| effects::exception(run.case).is_none();
        let returning = Vec::from_iter(runs.iter().copied().filter(should_return));
        let mut results = self.judge_results(context, &returning)?.into_iter();
        let check = |run: &Run| {
            let of_result = should_return(run).then(|| results.next()).flatten();
            let of_effects =
                || effects::fault(&self.reference.aspects, self.comparison(false), *run);
            match of_result.unwrap_or(Check::Pass) {
                Check::Pass => of_effects().map_or(Check::Pass, |it| Check::Wrong(it.into())),
                failed => failed,
            }
        };
        Ok(runs.iter().map(check).collect())
    }

    fn describe(&self, case: &Case) -> Exhibit {
        if let Some(wanted) = effects::wanted(&self.reference.aspects, case) {
            return Exhibit::new(self.subject(case), wanted);
        }
        let wanted = match self.reference.has_judge() {
            true => format!("a result such as {}", case.expected_value().brief()),
            false => text::one_line(&case.expected_value().to_string(), 200),
        };
        Exhibit::new(self.subject(case), wanted)
    }

    fn known_answers(&self) -> Vec<KnownAnswers> {
        let Reference { job, function, .. } = &self.reference;
        // The prelude has run in the answer's namespace, and the reference sees its names too.
        let prelude = "import __main__\nglobals().update((k, v) for k, v in vars(__main__).items() if k[:2] != '__')\n";
        let (prelude, source) = (if job.prelude.is_some() { prelude } else { "" }, &job.source);
        let source =
            format!("{prelude}exec({})\n_function = {function}\n", Value::Str(source.clone()));
        let module = ("question_reference".into(), source);
        let known = KnownAnswers { modules: [module].into(), ..KnownAnswers::default() };
        let trivial =
            KnownAnswers { source: include_str!("trivial.py"), are_trivial: true, ..known.clone() };
        let mut all = known.right_and_wrong([include_str!("right.py"), include_str!("wrong.py")]);
        all.insert(1, trivial);
        all
    }

    fn diagnose(&self, trials: &[Trial]) -> Findings {
        let mut findings = Findings::shared_by_failures(trials);
        let has_result = |trial: &Trial| *trial.run.case.expected_value() != Value::None;
        if trials.iter().all(|it| it.run.returned() == Some(&Value::None))
            && trials.iter().any(has_result)
        {
            findings.diagnosis = Some("never returns anything".into());
        }
        let relatively = Comparison { tolerance: 1e-3, scale: 0.0, lenient: true };
        let is_far = |Trial { run, .. }: &Trial| {
            run.returned()
                .is_some_and(|got| !self.agrees(relatively, run.case.expected_value(), got))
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

    fn growth(&self) -> Option<&dyn Growth> {
        Some(self)
    }

    fn case_files(&self) -> Option<&dyn CaseFiles> {
        Some(self)
    }

    fn handout(&self, _: &Context, practice: &[Case]) -> Result<Handout, GraderError> {
        Ok(stand_in::handout(&self.reference, practice))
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
        let first =
            |count: usize| self.reference.produce(context, Value::List(lines[..count].into()));
        let cases = if lines.is_empty() { Ok(Vec::new()) } else { first(lines.len())? };
        let cases = cases.map_err(|cause| {
            let is_good = |&count: &usize| matches!(first(count), Ok(Ok(_)));
            let line = numbers[Vec::from_iter(1..lines.len()).partition_point(is_good)];
            let cause = format!("the reference cannot be called with this: {cause}");
            Error::at_line(path, line, format!("{cause}. Write one call's arguments, as literals."))
        })?;
        let mut own = TeacherCases::default();
        for (case, line) in cases.into_iter().zip(numbers) {
            if case.family == "outside" {
                own.warn(
                    path,
                    line,
                    "the reference's `valid` refuses this case, which still counts",
                );
            }
            own.cases.push(Case { family: "teacher".into(), ..case });
        }
        Ok(own)
    }

    fn dialect(&self) -> String {
        self.reference.path.display().to_string()
    }
}

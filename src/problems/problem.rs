//! Says what the grader asks of a problem.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Check, Context, Exhibit, Findings, Growth, Prover, Run, Trial};
use crate::model::{Case, GraderError, Result, Rng};

/// A problem makes one question's cases, and judges what answers do with them.
pub trait Problem: Send + Sync {
    /// Makes the cases from `rng` alone. The groups are shuffled, but each keeps its own order.
    fn cases(&self, context: &Context, rng: &mut Rng) -> Result<Vec<Vec<Case>>, GraderError>;

    /// Spells out every setting that the cases depend on, if they are slow enough to be worth keeping
    /// between commands. Cases that the teacher's own code makes are never kept.
    fn cache_key(&self) -> Option<String> {
        None
    }

    /// Gives one check for each run. An observation can hold any value at all.
    fn judge(&self, context: &Context, runs: &[Run]) -> Result<Vec<Check>, GraderError>;

    /// Puts a case into words. This is asked only of the failure that is shown.
    fn describe(&self, case: &Case) -> Exhibit;

    /// The first answer of the first module must be right. It proves that the set-up works.
    fn known_answers(&self) -> Vec<KnownAnswers> {
        Vec::new()
    }

    /// Gives known answers that are whole files, where an answer is not one function.
    fn whole_answers(&self) -> Vec<WholeAnswer> {
        Vec::new()
    }

    /// Gives the cases of a question for which neither `cases` nor the teacher's files have any.
    fn cases_if_none(&self, _context: &Context) -> Cases {
        let next_step = "Add `examples()` or `cases(rng)` to its reference, or a file to `cases/`";
        Err(GraderError::new("a question has no cases").with_next_step(next_step))
    }

    /// Looks over all the trials of an answer that reached the end of its cases.
    fn diagnose(&self, trials: &[Trial]) -> Findings {
        Findings::shared_by_failures(trials)
    }

    /// Tells whether a case counts towards a bonus for speed.
    fn is_timed(&self, _case: &Case) -> bool {
        true
    }

    /// Gives the value of the rubric's `omit` that would leave this case out, if there is one.
    fn omitted_as(&self, _case: &Case) -> Option<&'static str> {
        None
    }

    /// Gives more cases like those of a suite that a wrong answer can pass by luck. Each batch has a
    /// fresh child, and must ask less of it than the suite does, so that it is fair to fail an answer there.
    fn retests(&self, _suite: &[Case]) -> Vec<Vec<Case>> {
        Vec::new()
    }

    /// Gives cases that no mark rests on, and the flag for a correct answer that fails one.
    fn side_cases(&self) -> Option<(Vec<Case>, &'static str)> {
        None
    }

    fn search(&self) -> Option<&dyn Search> {
        None
    }

    fn growth(&self) -> Option<&dyn Growth> {
        None
    }

    fn prover(&self) -> Option<&dyn Prover> {
        None
    }

    fn case_files(&self) -> Option<&dyn CaseFiles> {
        None
    }

    /// Says what students get in place of the question's private files, if it has any.
    fn handout(&self, _context: &Context, _practice: &[Case]) -> Result<Handout, GraderError> {
        Ok(Handout::default())
    }
}

/// Making cases may run Python, and so can fail.
pub type Cases = Result<Vec<Case>, GraderError>;

/// A search finds cases beyond the suite, and simpler ones than those in it.
pub trait Search: Problem {
    /// Gives a lower number for a case that makes a clearer counterexample.
    fn complexity(&self, case: &Case) -> u32;

    /// Gives cases like this one that have a lower complexity.
    fn simpler(&self, _case: &Case) -> Vec<Case> {
        Vec::new()
    }

    /// Makes one batch of a deep search, or an empty one if there is no more to try.
    fn more_cases(&self, context: &Context, _batch: usize, rng: &mut Rng) -> Cases {
        fresh_suite(self, context, rng)
    }

    /// A golf entry must survive this many batches to keep a medal.
    fn batches_for_a_medal(&self) -> usize {
        4
    }
}

/// Makes a batch for a deep search out of another whole suite.
pub fn fresh_suite(problem: &(impl Problem + ?Sized), context: &Context, rng: &mut Rng) -> Cases {
    let cases = problem.cases(context, rng)?.into_iter().flatten();
    Ok(cases.map(|case| Case { family: "fresh suites".into(), ..case }).collect())
}

/// This is for problems that take cases from the teacher's own files.
pub trait CaseFiles {
    /// Reads a file. It must also take the arguments of a call written as a tuple on one line, since
    /// that is how `hunt` saves a case.
    fn read(&self, context: &Context, path: &Path, text: &str) -> Result<TeacherCases>;

    /// Two questions of one kind can share their files if this is equal for both.
    fn dialect(&self) -> String;

    /// Tells whether a file's cases are examples, which students may have.
    fn is_public(&self, _path: &Path) -> bool {
        false
    }

    /// Gives the ending and the text of each file that keeps a failing case, if the problem has a
    /// form of its own for that.
    fn write(&self, _cases: &[Case]) -> Option<Vec<(&'static str, String)>> {
        None
    }

    /// Writes cases in a form of the problem's own, if it has one for this format. The file's
    /// name, less its ending, is empty if the cases are not going to a file.
    fn export(&self, _cases: &[Case], _format: CaseFormat, _file_stem: &str) -> Option<String> {
        None
    }
}

#[derive(Default)]
pub struct TeacherCases {
    pub cases: Vec<Case>,
    pub warnings: Vec<String>,
}

impl TeacherCases {
    pub fn warn(&mut self, path: &Path, line: usize, warning: &str) {
        self.warnings.push(format!("{}:{line}: {warning}", path.display()));
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum CaseFormat {
    /// An object with a list of cases
    Json,
    /// A module with WINNING and LOSING lists, or CASES
    Python,
    /// A test file that imports a checker
    Pytest,
    /// Integers for scanf or Scanner: the number of boards, then for each 1 or 0 and its cells
    Text,
    /// A row for each board
    Csv,
    /// A JUnit 5 test of a checker in Java
    Junit,
    /// A header that tests a checker in C or C++
    C,
}

/// These are the answers in one Python module, which are all right or all wrong.
///
/// Each public function is an answer, and its docstring says what it does. A docstring may end in
/// tags, such as `[diagonal]`, and the answer is then used only where all of them hold.
#[derive(Clone, Default)]
pub struct KnownAnswers {
    pub source: &'static str,
    pub are_right: bool,
    /// Stateful answers give results that depend on earlier calls.
    pub are_stateful: bool,
    /// Trivial answers do no work, and `grade` warns if one of them passes.
    pub are_trivial: bool,
    pub tags_that_hold: Vec<String>,
    /// The module imports these others. If one is called `adapter`, its `adapt` wraps each answer.
    pub modules: BTreeMap<String, String>,
}

impl KnownAnswers {
    /// Gives a module of right answers and one of wrong answers, which are otherwise like this.
    pub fn right_and_wrong(self, [right, wrong]: [&'static str; 2]) -> Vec<Self> {
        let right = Self { source: right, are_right: true, ..self.clone() };
        vec![right, Self { source: wrong, ..self }]
    }
}

/// A whole answer that is not right does no work, and `grade` warns if it passes.
pub struct WholeAnswer {
    pub name: &'static str,
    pub summary: &'static str,
    pub source: String,
    pub is_right: bool,
}

impl WholeAnswer {
    pub fn reference_and_empty(reference: Option<&str>) -> Vec<Self> {
        let (name, summary) = ("the_reference", "The reference itself.");
        let right = reference.map(|it| Self { name, summary, source: it.into(), is_right: true });
        let (name, summary) = ("does_nothing", "Does nothing.");
        right
            .into_iter()
            .chain([Self { name, summary, source: String::new(), is_right: false }])
            .collect()
    }
}

/// Picks the few generated practice cases that a handout shows with their results.
pub fn public_share<T>(cases: &[T]) -> &[T] {
    &cases[..cases.len().div_ceil(5).min(20)]
}

#[derive(Default)]
pub struct Handout {
    /// These files stand in for the private ones. Each has its key, any name that it must keep, and
    /// its text. A private file that has no stand-in is left out, and so is its key.
    pub stand_ins: Vec<(&'static str, Option<String>, String)>,
    /// These files go in the question's folder of cases.
    pub cases: Vec<(String, String)>,
    /// If this is set, the question loses all its other keys, and is not run.
    pub only_keeps: Option<&'static [&'static str]>,
    /// These keys then replace the question's own.
    pub edits: serde_yaml::Mapping,
    /// This tells the teacher why students cannot practise the question.
    pub warning: Option<&'static str>,
    /// These replace the target's parameters in the starter code.
    pub parameters: Option<String>,
    /// This tells teacher and students how practice differs from marking.
    pub caveat: Option<&'static str>,
}

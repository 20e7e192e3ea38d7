//! Says what the grader concludes about an answer, before it is scored or put into words.
//!
//! `report::wording` has the sentence for each cause, diagnosis and flag.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Case, Counterexample, Excerpt, GraderError, Place, Points, Raised, Status};
use super::{Fix, Proof, TestResult};

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Verdict {
    pub cause: Cause,
    pub diagnosis: Option<Diagnosis>,
    pub flags: Vec<Flag>,
    /// An answer that is not correct still gets these parts right.
    pub parts: Vec<String>,
    /// It also earns this share of the points that belong to no part.
    pub share: f64,
    pub tests: Vec<TestResult>,
    pub counterexample: Option<Counterexample>,
    /// These are the counterexample's cases, the failing one last. The cache does not keep them.
    #[serde(skip)]
    pub failing_cases: Vec<Case>,
    /// The last of those was shrunk to this case, which is shown, and which an edit must pass too.
    #[serde(skip)]
    pub shrunk_case: Option<Case>,
    /// Another run may reach a different verdict, so the cache does not keep this one.
    #[serde(skip)]
    pub is_provisional: bool,
    // The other fields mean what they do in `Answer`.
    pub length: Option<usize>,
    pub other_length: Option<usize>,
    pub notes: Vec<String>,
    pub file: Option<String>,
    pub shape: Option<String>,
    pub fingerprint: Option<String>,
    pub code: Vec<Excerpt>,
    pub output: String,
    pub group: Option<String>,
    pub fix: Option<Fix>,
    pub proof: Option<Proof>,
    /// Each case of the suite has a bit here, which is set if the answer was seen to fail it.
    pub failed: Vec<u64>,
}

impl Verdict {
    pub fn new(cause: Cause, flags: impl IntoIterator<Item = Flag>) -> Self {
        Self { cause, flags: Vec::from_iter(flags), ..Self::default() }
    }

    pub fn status(&self) -> Status {
        use Cause::*;
        match self.cause {
            Passed { .. } | PassedTests(_) => Status::Correct,
            Wrong(_) | BreaksRule(_) => Status::Wrong,
            FailsTests { status, .. } => status,
            TooMuchOutput | ScratchFull => Status::Error,
            ForTheTeacher => Status::Unmarked,
            Raised(..) | Exited(_) | Crashed(_) | Tampered => Status::Error,
            SyntaxError(..) | BrokenHelper(..) | Unparsable => Status::Error,
            ImportsOwnFile(..) | ImportsReference(..) | MisspeltImport { .. } => Status::Error,
            UnreadableFile { ours: false, .. } => Status::Error,
            Endless { .. } | TooSlow { .. } | Idle | Hurried => Status::Timeout,
            OutOfMemory { .. } | ResultsTooLarge => Status::Memory,
            NoFile | NoCodeFile(_) | EmptyFile | NoFunction(..) | NoFileNamed(_) => Status::Missing,
            UnreadableFile { .. } | MissingPackage { .. } | GraderFailed(_) => Status::Ungraded,
        }
    }

    pub fn is_correct(&self) -> bool {
        self.status() == Status::Correct
    }

    /// Gives the length in each of the rule's units, if the answer is correct.
    pub fn scores(&self) -> [Option<usize>; 2] {
        [self.length, self.other_length].map(|length| length.filter(|_| self.is_correct()))
    }

    pub fn is_proved(&self) -> bool {
        self.proof.as_ref().is_some_and(Proof::holds)
    }

    /// Tells whether the answer passed its suite, and fell only to a case from its proof.
    pub fn is_refuted(&self) -> bool {
        self.flags.iter().any(|flag| matches!(flag, Flag::RefutedByProof))
    }

    /// Tells whether the answer was seen to fail the case or test at this position in the suite.
    pub fn has_failed(&self, at: usize) -> bool {
        let is_set = self.failed.get(at / 64).is_some_and(|bits| bits >> (at % 64) & 1 == 1);
        is_set || self.tests.get(at).is_some_and(|test| !test.passed)
    }

    /// Takes over a failure on further cases. Those are too few for a diagnosis or for part marks.
    pub fn demote(&mut self, failed: Self) {
        (self.cause, self.counterexample) = (failed.cause, failed.counterexample);
        (self.failing_cases, self.proof) = (failed.failing_cases, None);
    }
}

impl From<GraderError> for Verdict {
    fn from(error: GraderError) -> Self {
        Self::new(Cause::GraderFailed(error), [])
    }
}

/// A cause says why an answer has its status.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// `speed` is its CPU time over the baseline's, where the rubric scores that.
    Passed {
        cases: usize,
        speed: Option<f64>,
    },
    PassedTests(usize),
    /// The problem says in its own words what is wrong with a result.
    Wrong(String),
    BreaksRule(Breach),
    /// Of the failing tests, those that are not hidden are named.
    FailsTests {
        failed: usize,
        of: usize,
        names: Vec<String>,
        status: Status,
    },
    /// The question is marked by hand.
    ForTheTeacher,
    Raised(Box<Raised>, Option<Place>),
    Exited(i32),
    Crashed(String),
    Tampered,
    Endless {
        cpu_seconds: f64,
    },
    TooSlow {
        cpu_seconds: f64,
    },
    Idle,
    /// A test ran out of the shorter time that it had after others ran out of the full time.
    Hurried,
    OutOfMemory {
        memory_mb: u32,
    },
    ResultsTooLarge,
    TooMuchOutput,
    ScratchFull,
    /// The definition does not compile, for the reason that Python gives.
    SyntaxError(Place, String),
    /// Code that the definition needs does not compile.
    BrokenHelper(Place, String),
    /// The file crashes or stalls Python's parser.
    Unparsable,
    ImportsOwnFile(String, Option<Place>),
    ImportsReference(String, Option<Place>),
    MisspeltImport {
        package: String,
        meant: String,
        place: Option<Place>,
    },
    MissingPackage {
        package: String,
        python: PathBuf,
    },
    #[default]
    NoFile,
    /// Only files of these names were handed in.
    NoCodeFile(Vec<String>),
    EmptyFile,
    NoFileNamed(String),
    NoFunction(String, Option<Absence>),
    /// The trouble is `ours` if it is on the grader's side.
    UnreadableFile {
        reason: String,
        ours: bool,
    },
    GraderFailed(GraderError),
}

/// The answer uses what a rule forbids, at this place in the graded file or in another. With no
/// place, it lacks what a rule requires.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Breach {
    pub rule: String,
    pub place: Option<Place>,
    pub file: Option<String>,
}

/// This says where a function that is not defined seems to be instead.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Absence {
    /// It is inside this class or function.
    Nested(String),
    InComment,
    /// It is in this markdown or raw cell.
    InProse(usize),
    MisspeltAs(String),
    /// The file's only function has this name.
    OnlyFunction(String),
}

/// A diagnosis names the kind of mistake, alike for all who made it.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub enum Diagnosis {
    /// The problem names it in its own words.
    Problem(String),
    NeedsEarlierCall,
    /// Earlier calls may matter only because they use up the seeded random numbers.
    NeedsEarlierCallOrChance,
    PrintsResult,
    Random,
}

/// A flag asks the teacher for a look. It never changes a mark.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub enum Flag {
    /// The problem gives its reason in its own words.
    Problem(String),

    // These are about how the answer ran.
    Random,
    RightButSlow,
    RightButLarge,
    MemoryGrows,
    Sleeps,
    FailsBeforeCall,
    Tampered,
    Refused,
    UsesGuarded(String),
    UsesLibrary(String),
    MayBeLocal,
    Crashes,
    /// These are minor versions of Python 3.
    NewerPython {
        theirs: u32,
        ours: u32,
    },
    LooksLikePython2,
    MisspeltImport(String),
    SpreadOverFiles,
    ImportsReference,
    MissingPackage(String, Option<Place>),
    NotTimed,
    NearSpeedThreshold,
    HurriedTests,
    SlowOnTests,
    FailsInTeachersCode,
    MayNeedOtherCells,
    MayBreakRule(String, Place),
    HidesFromRules(String),
    /// A contest's entry fails, for this reason, a case that may be outside the question.
    FailsGrownCase(String),
    RefutedByProof,
    FailsRetest,
    SlowOnRetest,
    /// It passes without the cases that these values of `omit` leave out.
    PassesWithOmit(Vec<String>),

    // These are about which code was run and counted.
    WholeFileFails(Cause),
    ToleratedException(String),
    WentOnPast(Cause),
    PassesWithLaterCells,
    ShadowsBuiltin(String),
    NeedsMoreOfFile,
    HiddenNeeds(Vec<String>),
    LinesOutsideFunction(usize),
    UndoneByLaterCode,
    LoopReusesName(String),
    EarlierDefinitionPasses,
    DamagedByPasting,
    DoesNotCompile,
    LeftOutBrokenCode(Place),
    LeftOutCommand(Place),
    TooLargeToTryWhole,

    // These are about finding the answer.
    AnswerCannotRun,
    MayHaveOtherName(String),
    AnswersNothing,
    /// No file has the name that was asked for, so another was graded.
    FileHasOtherName {
        asked: String,
        graded: String,
    },
    EmptyFile,
    NoFileFound,
    FilesNotGraded(usize),
    /// The attempt was handed in at this time.
    FromEarlierAttempt(String),
    EarlierAttemptPasses(String),
    MayBeInOtherFormat,
    MayBeInUnreadableFile,
    OtherFileUnreadable(String),
    OtherAnswer {
        graded: String,
        other: String,
        status: Status,
        length: Option<usize>,
    },

    // These are about a mark that the teacher set.
    ChangedSinceOverride,
    OverrideAboveMaximum,
    OverrideBelowMark(Points),
    OverrideBelowEverybodys(Points),
    ChangedSinceMarked,
    ChangedSinceComment,
    /// The answer has no mark, for this reason.
    UnclearMark(String),
}

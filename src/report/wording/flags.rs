//! Holds the words for why the teacher should look at an answer.

use super::causes::{at, reason, thing};
use crate::model::{Flag, text};

pub fn flag(flag: &Flag) -> String {
    use Flag::*;
    let words = match flag {
        Problem(words) => words,
        Random => "the failure did not repeat in a second run, so the answer depends on chance",
        RightButSlow => {
            "was right on every case that it reached, and may pass with a higher `cpu_seconds`"
        }
        RightButLarge => "was right on every case that it reached, and may pass with fewer cases",
        MemoryGrows => "keeps more memory from call to call, and passes its last case alone",
        FailsBeforeCall => "fails before the function is called, so the function may be right",
        Sleeps => "sleeps or waits, and was right on every case that it finished",
        Tampered => "writes to the grader's own channels, which no ordinary answer does",
        Refused => "was stopped by the guards, and might be right without them",
        UsesGuarded(name) => &format!("uses `{name}`, which cannot do here what it does at home"),
        UsesLibrary(name) => &format!(
            "uses `{name}`, which may go wrong in silence here if the guards refuse it a thread or a file"
        ),
        MayBeLocal => {
            "fails on a file, an import or a library, and may work on the student's machine"
        }
        Crashes => "crashes Python, which a library or deep recursion may not do elsewhere",
        LoopReusesName(name) => {
            &format!("was run without a later loop, which changes its `{name}`")
        }
        NewerPython { theirs, ours } => {
            &format!("was written for Python 3.{theirs}, which is newer than the grader's 3.{ours}")
        }
        LooksLikePython2 => "looks like Python 2, and is graded as Python 3",
        MisspeltImport(package) => &format!("may be right but for the import of {package}"),
        SpreadOverFiles => "might be right if its files were joined into one",
        ImportsReference => "tries to import the reference",
        MissingPackage(package, place) => &format!(
            "imports {package}{}: install it, list it under `modules`, or rule it out with `imports`",
            at(*place)
        ),
        NotTimed => "could not be timed, so it has no bonus for speed",
        NearSpeedThreshold => "is so near a threshold for speed that another run could differ",
        SlowOnTests => "runs out of time in a test, and may pass with a higher `cpu_seconds`",
        FailsInTeachersCode => "fails inside your prelude or adapter, so the fault may lie there",
        MayNeedOtherCells => "uses a name that another cell of the notebook may define",
        HurriedTests => {
            "hung on several tests, so later ones had less time, and may pass with more"
        }
        MayBreakRule(rule, place) => &format!(
            "may break the rule about {} at {place}, which could not be told for sure",
            thing(rule)
        ),
        HidesFromRules(name) => {
            &format!("uses `{name}`, which could hide something that is forbidden")
        }
        FailsGrownCase(reason) => &format!(
            "{reason}, and keeps its place, as that grown case may be outside the question. If it is within it, add it to cases/ and re-judge"
        ),
        RefutedByProof => "passes the whole suite, but fails a board that its proof found",
        FailsRetest => {
            "passes the suite but fails a retest, which is a variation of one of its cases"
        }
        SlowOnRetest => {
            "passes the suite but ran out of time in its retests, so they vouch for less"
        }
        PassesWithOmit(kinds) => {
            &format!("passes if `omit` leaves out the {} cases", text::list(kinds))
        }
        ShadowsBuiltin(name) => &format!("defines its own `{name}`, which the tests may rely on"),
        WentOnPast(cause) => {
            &format!("was tested although a statement at its top level {}", reason(cause))
        }
        PassesWithLaterCells => "would pass with the cells that come after the test's",
        FileHasOtherName { asked, graded } => {
            &format!("has no {asked}, so {graded} was tried in its place")
        }
        WholeFileFails(cause) => &format!("is right, but the file as a whole {}", reason(cause)),
        ToleratedException(class) => {
            &format!("is right, but a statement that was run and counted with it raises {class}")
        }
        NeedsMoreOfFile => "needs more of the file than could be seen, so more was run and counted",
        HiddenNeeds(features) => &format!(
            "uses {}, so what it needs could not all be seen; check what was counted",
            text::list(features.iter().map(|feature| format!("`{feature}`")))
        ),
        LinesOutsideFunction(lines) => &format!(
            "leans on {} outside the function, which `count: function` leaves out",
            text::count(*lines, "line")
        ),
        UndoneByLaterCode => "would pass, but later code changes a name that it uses",
        EarlierDefinitionPasses => "the definition before the last one would pass",
        DamagedByPasting => "seems to have been damaged by copying and pasting",
        AnswerCannotRun => "seems to hold an answer that could not be run as it stands",
        DoesNotCompile => {
            "does not compile here; look for a small slip, or a newer Python's syntax"
        }
        LeftOutBrokenCode(place) => {
            &format!("was run without the code at {place}, which does not compile")
        }
        LeftOutCommand(place) => {
            &format!("lacks a name, and was run without the IPython command at {place}")
        }
        TooLargeToTryWhole => "is in a file that is too large to try it with more of that file",
        MayHaveOtherName(name) => {
            &format!("has `{name}`, which may be the answer under another name")
        }
        AnswersNothing => "has a file that answers no question, and may have been meant for this",
        EmptyFile => "handed in an empty file, so the upload may have failed",
        NoFileFound => "has a submission with no file in it, or only hidden ones and READMEs",
        FilesNotGraded(count) => &format!(
            "has {} that may hold an answer and went ungraded",
            text::count(*count, "more file")
        ),
        FromEarlierAttempt(when) => {
            &format!("was graded from the attempt of {when}, as the later ones hold no answer")
        }
        EarlierAttemptPasses(when) => &format!("the earlier attempt of {when} is correct"),
        MayBeInOtherFormat => "may have answered in a file that cannot be run",
        MayBeInUnreadableFile => "a file could not be read, and may have held an answer",
        OtherFileUnreadable(reason) => &format!("was graded without another file: {reason}"),
        OtherAnswer { graded, other, status, length } => {
            let length = length.map_or(String::new(), |length| format!(", length {length}"));
            &format!("{graded} was graded, but {other} also holds an answer ({status}{length})")
        }
        ChangedSinceOverride => {
            "the answer has changed since its override was set; reword the reason to confirm it"
        }
        OverrideBelowMark(mark) => {
            &format!("the override is below the {mark} that the answer earns")
        }
        OverrideBelowEverybodys(mark) => {
            &format!("the override is below the {mark} that everybody else is given")
        }
        ChangedSinceMarked => {
            "the answer or its automatic mark has changed since it was marked; confirm it in `ninehole review`"
        }
        ChangedSinceComment => {
            "the answer has changed since it was commented on; keep or remove the comment in `ninehole review`"
        }
        UnclearMark(cause) => {
            &format!("has no mark, as {cause}. Settle it in `ninehole review`, or in the files")
        }
        OverrideAboveMaximum => {
            "the override is more than the question's points and bonuses together"
        }
    };
    words.to_string()
}

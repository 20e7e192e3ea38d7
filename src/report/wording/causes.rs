//! Holds the words for why an answer has its status.

use crate::model::{Absence, Breach, Cause, Diagnosis, Place, Raised, text};
use crate::platform::QUOTA_MB;

/// Gives " at line 3", or nothing where the place is unknown.
pub fn at(place: Option<Place>) -> String {
    place.map_or(String::new(), |place| format!(" at {place}"))
}

/// Where an answer was found, its reason has that answer as an unspoken subject: "raises KeyError".
/// Any other reason is a whole clause: "the file is empty".
pub fn reason(cause: &Cause) -> String {
    let limit = |seconds| format!("the limit of {seconds} s of CPU time");
    match cause {
        Cause::Passed { cases: 1, speed: None } => "passes the only case".into(),
        Cause::Passed { cases, speed: None } => format!("passes all {cases} cases"),
        Cause::Passed { cases, speed: Some(ratio) } => {
            format!("passes all {cases} cases, in {ratio:.2} times the baseline's time")
        }
        Cause::PassedTests(1) => "passes the only test".into(),
        Cause::PassedTests(tests) => format!("passes all {tests} tests"),
        Cause::FailsTests { failed, of, names, .. } => failing(*failed, *of, names),
        Cause::Wrong(words) => words.clone(),
        Cause::BreaksRule(Breach { rule, place: None, .. }) => {
            format!("does not use {}, which the question requires", thing(rule))
        }
        Cause::BreaksRule(Breach { rule, place, file }) => {
            let file = file.as_ref().map_or(String::new(), |file| format!(" of {file}"));
            format!("uses {}{}{file}, which the question forbids", thing(rule), at(*place))
        }
        Cause::ForTheTeacher => "is marked by hand".into(),
        Cause::Hurried => {
            "does not finish in the shorter time that is left after other tests hung".into()
        }
        Cause::TooMuchOutput => {
            "prints more than the grader keeps, perhaps in an endless loop".into()
        }
        Cause::ScratchFull => format!("writes more than the limit of {QUOTA_MB} MB of files"),
        Cause::NoFileNamed(name) => format!("no file called {name} was handed in"),
        Cause::Raised(raised, place) => match raising(raised) {
            (what, "") => format!("{what}{}", at(*place)),
            (what, detail) => format!("{what}{}: {detail}", at(*place)),
        },
        Cause::Exited(code) => format!("exits Python, with code {code}, instead of returning"),
        Cause::Crashed(how) => format!("crashes Python ({how})"),
        Cause::Tampered => "interferes with the grader".into(),
        Cause::Endless { cpu_seconds } => format!("does not finish within {}", limit(cpu_seconds)),
        Cause::TooSlow { cpu_seconds } => format!("is too slow for {}", limit(cpu_seconds)),
        Cause::Idle => "sleeps or waits until its time runs out".into(),
        Cause::OutOfMemory { memory_mb } => {
            format!("needs more than the limit of {memory_mb} MB of memory")
        }
        Cause::ResultsTooLarge => "returns more than the 8 MB that the grader keeps in all".into(),
        Cause::MisspeltImport { package, meant, place } => {
            format!("imports {package}{}, which does not exist: is it {meant}?", at(*place))
        }
        Cause::SyntaxError(place, message) => format!("does not compile at {place}: {message}"),
        Cause::BrokenHelper(place, message) => {
            format!("needs code that does not compile at {place}: {message}")
        }
        Cause::Unparsable => "the file is too large or too deeply nested for Python to read".into(),
        Cause::ImportsOwnFile(module, place) => {
            let at = at(*place);
            format!(
                "needs the student's file {module}.py{at}, which only the answer can import, and only from beside it"
            )
        }
        Cause::ImportsReference(module, place) => {
            format!("imports {module}{}, which answers cannot", at(*place))
        }
        Cause::MissingPackage { package, python } => format!(
            "needs the package {package}, which the grader's Python lacks. If it is one that you \
             trust: {} -m pip install {}",
            python.display(),
            name_on_pypi(package)
        ),
        Cause::NoFile => "no file was handed in".into(),
        Cause::NoCodeFile(names) => {
            format!("no .py or .ipynb file was handed in, only {}", text::list(names))
        }
        Cause::EmptyFile => "the file is empty".into(),
        Cause::NoFunction(name, absence) => text::one_line(&missing(name, absence.as_ref()), 200),
        Cause::UnreadableFile { reason, .. } => format!("the file {reason}"),
        Cause::GraderFailed(error) => error.to_string(),
    }
}

/// Gives the part of the reason that is alike for all who made the mistake, if it has one.
pub fn summary(cause: &Cause) -> Option<String> {
    match cause {
        Cause::Raised(raised, _) => Some(raising(raised).0),
        Cause::SyntaxError(..) | Cause::BrokenHelper(..) => Some("does not compile".into()),
        Cause::BreaksRule(Breach { rule, place, .. }) => Some(format!(
            "{} {}",
            if place.is_some() { "uses" } else { "does not use" },
            thing(rule)
        )),
        Cause::FailsTests { failed, of, names, .. } => Some(failing(*failed, *of, names)),
        _ => None,
    }
}

/// Names what a rule is about.
pub fn thing(rule: &str) -> String {
    match rule {
        "recursion" => rule.into(),
        "loop" | "comprehension" | "class" => format!("a {rule}"),
        _ => format!("`{rule}`"),
    }
}

fn failing(failed: usize, of: usize, names: &[String]) -> String {
    let more = (failed > names.len()).then(|| format!("{} more", failed - names.len()));
    let which = text::list(names.iter().cloned().chain(more));
    match (names, of) {
        ([], 1) => "fails the only test".into(),
        (_, 1) => format!("fails the test {which}"),
        _ if names.is_empty() || failed == of => format!("fails {failed} of {of} tests"),
        _ => format!("fails {failed} of {of} tests: {which}"),
    }
}

pub fn diagnosis(diagnosis: &Diagnosis) -> &str {
    match diagnosis {
        Diagnosis::Problem(words) => words,
        Diagnosis::NeedsEarlierCall => "fails only after an earlier call",
        Diagnosis::NeedsEarlierCallOrChance => {
            "fails only with some random numbers, or after an earlier call"
        }
        Diagnosis::PrintsResult => "prints its result instead of returning it",
        Diagnosis::Random => "gives different results from run to run",
    }
}

/// Says what an exception means, and gives its message too where that adds something.
fn raising(raised: &Raised) -> (String, &str) {
    let (what, detail) = match raised.class.as_str() {
        "SystemExit" => ("exits Python", ""),
        "EOFError" => ("asks for keyboard input", ""),
        "RecursionError" => ("recurses too deeply", ""),
        "ForbiddenImport" => ("imports a module that the rubric does not allow", &*raised.message),
        _ if raised.was_refused => {
            ("tries to use a file, socket, process or thread, which answers may not", "")
        }
        class => return (format!("raises {class}"), &raised.message),
    };
    (what.into(), detail)
}

fn missing(function: &str, absence: Option<&Absence>) -> String {
    let none = format!("the file has no function `{function}`");
    match absence {
        None => none,
        Some(Absence::MisspeltAs(name)) => {
            format!("{none}, but has `{name}`: is the name misspelt?")
        }
        Some(Absence::OnlyFunction(name)) => format!("{none}, only `{name}`"),
        Some(Absence::Nested(parent)) => {
            format!("`{function}` is inside `{parent}`, not at the top level")
        }
        Some(Absence::InComment) => {
            format!("`{function}` is only in a comment or a string, so it never runs")
        }
        Some(Absence::InProse(cell)) => format!(
            "`{function}` is in cell {cell}, which is a markdown or raw cell, not a code cell"
        ),
    }
}

fn name_on_pypi(package: &str) -> &str {
    match package {
        "sklearn" => "scikit-learn",
        "cv2" => "opencv-python",
        "PIL" => "pillow",
        "yaml" => "pyyaml",
        other => other,
    }
}

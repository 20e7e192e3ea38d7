//! Compares what a call does besides returning: what it raises, prints and leaves in its arguments.

use super::compare::Comparison;
use super::reference::Aspect;
use crate::model::{Case, Raised, Value, text};
use crate::problems::output::{self, Match};
use crate::problems::{Mismatch, Run};

/// Gives the exception that a case should raise.
pub fn exception(case: &Case) -> Option<&Raised> {
    case.expected.first()?.raised()
}

/// Says what a call should do, where that is more than to return a value.
pub fn wanted(aspects: &[Aspect], case: &Case) -> Option<String> {
    let expected = case.expected.first().filter(|_| aspects != [Aspect::Result])?;
    let after = || Value::Tuple(expected.arguments_after.clone()).brief();
    let words = aspects.iter().filter_map(|aspect| match (aspect, expected.raised()) {
        (Aspect::Raised, raised) => raised.map(|raised| format!("the exception {}", raised.class)),
        (Aspect::Result, None) => Some(case.expected_value().brief()),
        (Aspect::Result, Some(_)) => None,
        (Aspect::Printed, _) => {
            Some(format!("the output {}", Value::Str(expected.printed.clone()).brief()))
        }
        (Aspect::Arguments, _) => Some(format!("the arguments {} afterwards", after())),
    });
    Some(Some(text::list(words)).filter(|words| !words.is_empty()).unwrap_or("no exception".into()))
}

/// Finds what is wrong with a call whose result, if it should have one, is right.
pub fn fault(aspects: &[Aspect], comparison: Comparison, run: Run) -> Option<Mismatch> {
    let (expected, seen) = run.case.expected.first().zip(run.observations.first())?;
    let mismatch = |mistake, outcome: String| Mismatch {
        outcome: Some(outcome.clone()),
        ..Mismatch::before_subject(mistake, format!("{outcome}, for"))
    };
    if let Some(Raised { class, .. }) = expected.raised() {
        match seen.raised() {
            Some(got) if got.class == *class || got.bases.contains(class) => {}
            Some(got) => {
                let doubt = (got.was_refused || got.may_be_local)
                    .then_some("raises an exception that may come of this machine");
                return Some(Mismatch {
                    doubt,
                    ..mismatch(
                        "raises another exception",
                        format!("raises {}, not {class}", got.class),
                    )
                });
            }
            None => {
                return Some(mismatch("raises no exception", format!("does not raise {class}")));
            }
        }
    }
    if let Some(difference) = Match::Lines.difference(0.0, &expected.printed, &seen.printed) {
        let mistake = if seen.printed.is_empty() { "prints nothing" } else { "prints other text" };
        return Some(Mismatch {
            excuse: output::excuse(&expected.printed, &seen.printed),
            texts: difference.passages("output", &expected.printed, &seen.printed),
            ..mismatch(mistake, format!("prints {}", difference.words()))
        });
    }
    let count = if aspects.contains(&Aspect::Arguments) { run.case.args().len() } else { 0 };
    (0..count).find_map(|at| {
        let (wanted, got) = (
            expected.arguments_after.get(at)?,
            seen.arguments_after.get(at).unwrap_or(&Value::None),
        );
        let which = if count == 1 { "its argument".into() } else { format!("argument {}", at + 1) };
        (!comparison.equal(wanted, got)).then(|| match run.case.args()[at] == *wanted {
            true => mismatch("changes its argument", format!("changes {which} to {}", got.brief())),
            false => mismatch(
                "leaves its argument wrong",
                format!("leaves {which} as {}, not {}", got.brief(), wanted.brief()),
            ),
        })
    })
}

//! Makes the reference that students get. It knows only a few cases, and so gives nothing away.

use askama::Template;

use super::reference::{Aspect, Reference};
use crate::model::{Case, EXAMPLES, Value};
use crate::problems::{Handout, manual, public_share};

#[derive(Template)]
#[template(path = "custom/stand_in.py.jinja", escape = "none")]
struct StandIn<'a> {
    function: &'a str,
    cases: &'a [Case],
    /// Each case has what it prints, the classes of its exception, and its arguments afterwards.
    effects: Vec<Value>,
}

/// The cases are the teacher's examples, or without any a few of the practice cases.
pub fn handout(reference: &Reference, practice: &[Case]) -> Handout {
    let examples = Vec::from_iter(practice.iter().filter(|case| case.family == EXAMPLES).cloned());
    let cases = if examples.is_empty() { public_share(practice) } else { &examples };
    if cases.is_empty() {
        return manual::without_practice("its reference has no `examples()`");
    }
    let effects = cases.iter().flat_map(|case| &case.expected).map(|expected| {
        let classes = expected.raised().iter().map(|it| Value::Str(it.class.clone())).collect();
        let after = Value::List(expected.arguments_after.clone());
        Value::Tuple(vec![Value::Str(expected.printed.clone()), Value::List(classes), after])
    });
    let effects = effects.filter(|_| reference.aspects != [Aspect::Result]).collect();
    let stand_in = StandIn { function: &reference.function, cases, effects };
    let caveat = "Practice accepts one right result for each case; marking, any right one.";
    Handout {
        stand_ins: vec![("reference", None, format!("{stand_in}\n"))],
        edits: [("partial".into(), serde_yaml::Value::Null)].into_iter().collect(),
        parameters: reference.traits.get().map(|traits| traits.parameters.clone()),
        caveat: reference.has_judge().then_some(caveat),
        ..Handout::default()
    }
}

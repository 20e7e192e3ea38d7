//! Holds the words for how an input departs from the examples.

use crate::inputs::{Departure, Feature, Relation, Turn};

/// The teacher is told this whenever a deep search fails an answer by a grown case.
pub const GROWN_CASE: &str = "the failing case was grown from your examples. If it is outside the question, \
    have the reference's `valid` refuse it, or a program's reference raise an exception for it";

/// Names a field of an input by its position.
pub type Names<'a> = &'a dyn Fn(usize) -> String;

/// Gives what a departure is about and what that does, such as "`k`" and "be negative".
pub fn departure(departure: &Departure, names: Names) -> (String, String) {
    let Departure { place, feature, .. } = departure;
    let field = |at: usize| subject(&[&place[..], &[Turn::Field(at)]].concat(), names);
    match feature {
        Feature::Related(a, relation, b) if a == b => (field(*a), related(*relation, "itself")),
        Feature::Related(a, relation, b) => (field(*a), related(*relation, &field(*b))),
        Feature::Result(_) => ("the reference".into(), predicate(feature)),
        _ => (subject(place, names), predicate(feature)),
    }
}

/// Gives the name by which a teacher accepts a departure, such as "k-negative".
pub fn short_name(of: &Departure, names: Names) -> String {
    let (subject, predicate) = departure(of, names);
    let what: &str = match &of.feature {
        Feature::Related(..)
        | Feature::Character(_)
        | Feature::Neighbours(..)
        | Feature::Result(_) => &predicate,
        Feature::Repeat(Some(at)) | Feature::Rise(Some(at)) | Feature::Fall(Some(at)) => {
            &format!("{} {}", <&str>::from(&of.feature), at + 1)
        }
        feature => feature.into(),
    };
    let text = format!("{subject} {what}").to_lowercase();
    let is_filler =
        |word: &&str| ["", "an", "be", "have", "hold", "of", "the", "than", "to"].contains(word);
    let words =
        text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !is_filler(word));
    Vec::from_iter(words).join("-")
}

fn subject(place: &[Turn], names: Names) -> String {
    match place {
        [] => "the input".into(),
        [Turn::Field(at)] => names(*at),
        [outer @ .., Turn::Field(at)] => format!("part {} of {}", at + 1, subject(outer, names)),
        [outer @ .., Turn::Item] => format!("an item of {}", subject(outer, names)),
    }
}

fn characters(class: char) -> String {
    let words = match class {
        'a' => "a small letter",
        'A' => "a capital letter",
        '9' => "a digit",
        'é' => "a letter beyond A to Z",
        ' ' => "a space",
        _ => "a new sign",
    };
    words.into()
}

fn rough_characters(class: char) -> String {
    match class {
        'a' => "a letter".into(),
        '.' => "a sign".into(),
        _ => characters(class),
    }
}

fn predicate(feature: &Feature) -> String {
    let by =
        |field: &Option<usize>| field.map_or(String::new(), |at| format!(" in part {}", at + 1));
    match feature {
        Feature::Type(kind) => format!("be of the type {kind}"),
        Feature::Negative => "be negative".into(),
        Feature::Zero => "be 0".into(),
        Feature::Positive => "be positive".into(),
        Feature::Fraction => "have a fraction".into(),
        Feature::Larger(Some(limit)) => format!("be beyond {limit}"),
        Feature::Smaller(Some(limit)) => format!("be nearer to 0 than {limit}"),
        Feature::Hundred => "be 100".into(),
        Feature::Larger(None) => "be so large".into(),
        Feature::Smaller(None) => "be so small".into(),
        Feature::Empty => "be empty".into(),
        Feature::Longer(Some(limit)) => format!("be longer than {limit}"),
        Feature::Longer(None) => "be so long".into(),
        Feature::Shorter => "be so short".into(),
        Feature::Length(usual) => format!("have a length other than {usual}"),
        Feature::Repeat(None) => "hold duplicates".into(),
        Feature::Repeat(field) => format!("hold two items that are equal{}", by(field)),
        Feature::Rise(field) => format!("be out of descending order{}", by(field)),
        Feature::Fall(field) => format!("be out of ascending order{}", by(field)),
        Feature::RepeatInRows => "hold the same value twice among its rows".into(),
        Feature::Ragged => "hold items of different lengths".into(),
        Feature::Oblong => "be other than square".into(),
        Feature::Word | Feature::Code => "be any other text than those in the examples".into(),
        Feature::Character(class) => format!("hold {}", characters(*class)),
        Feature::Alphabet => "hold other characters than those in the examples".into(),
        Feature::Neighbours('^', class) => format!("start with {}", rough_characters(*class)),
        Feature::Neighbours(class, '$') => format!("end with {}", rough_characters(*class)),
        Feature::Neighbours(a, b) => {
            format!("have {} after {}", rough_characters(*b), rough_characters(*a))
        }
        Feature::Layout => "be laid out in another way".into(),
        Feature::Unbalanced => "have brackets that do not match".into(),
        Feature::LeadingZero => "hold a number that starts with 0".into(),
        Feature::Related(_, relation, _) => related(*relation, "another"),
        Feature::Result(ending) => ending.clone(),
    }
}

fn related(relation: Relation, other: &str) -> String {
    match relation {
        Relation::Below => format!("be less than {other}"),
        Relation::Equals => format!("equal {other}"),
        Relation::Above => format!("be greater than {other}"),
        Relation::BelowLength => format!("be less than the length of {other}"),
        Relation::EqualsLength => format!("equal the length of {other}"),
        Relation::AboveLength => format!("exceed the length of {other}"),
        Relation::Shorter => format!("be shorter than {other}"),
        Relation::AsLong => format!("be as long as {other}"),
        Relation::Longer => format!("be longer than {other}"),
        Relation::NoIndex => format!("hold a number that is no index for {other}"),
        Relation::HoldsAbove => format!("hold a number greater than {other}"),
        Relation::Misfits => format!("have rows whose length does not match {other}"),
        Relation::In => format!("be in {other}"),
        Relation::NotIn => format!("be missing from {other}"),
    }
}

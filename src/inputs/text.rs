//! Learns what the strings at one place have in common.

use std::collections::BTreeSet;

use super::feature::Feature;
use crate::model::Value;

/// An alphabet of at most this many characters, each used a few times, is taken to be complete.
const SMALL_ALPHABET: usize = 8;
const LONGEST_LABEL: usize = 24;

#[derive(Default)]
pub struct Text {
    /// If the strings are labels, such as months or commands, these are all that there are.
    pub words: Vec<String>,
    pub letters: Vec<char>,
    pub has_small_alphabet: bool,
    /// These are the rough classes of those letters.
    classes: BTreeSet<char>,
    /// All the strings are made of these runs, as dates are.
    layout: Option<Vec<Run>>,
    /// If the strings are not plain words or prose, these are they.
    codes: BTreeSet<String>,
}

/// A run is a stretch of characters of one class. It has a width if every example agrees on one.
struct Run {
    class: char,
    width: Option<usize>,
}

impl Run {
    fn is_number(&self) -> bool {
        self.class == '9'
    }
}

/// Gives the character that stands for all of its class.
fn class(letter: char) -> char {
    match letter {
        'a'..='z' => 'a',
        'A'..='Z' => 'A',
        '0'..='9' => '9',
        _ if letter.is_alphabetic() => 'é',
        _ => letter,
    }
}

/// Tells only letters, digits, spaces and the rest apart.
fn rough_class(letter: char) -> char {
    match class(letter) {
        'a' | 'A' | 'é' => 'a',
        class @ ('9' | ' ') => class,
        _ => '.',
    }
}

fn runs(text: &str) -> Vec<Run> {
    let classes = Vec::from_iter(text.chars().map(class));
    let run = |same: &[char]| Run { class: same[0], width: Some(same.len()) };
    classes.chunk_by(char::eq).map(run).collect()
}

/// Gives the runs that both have, or None if those are of other classes.
fn common_layout(a: &[Run], b: &[Run]) -> Option<Vec<Run>> {
    let common = |(a, b): (&Run, &Run)| {
        let width = a.width.filter(|_| a.width == b.width);
        (a.class == b.class).then_some(Run { class: a.class, width })
    };
    (a.len() == b.len()).then(|| a.iter().zip(b).map(common).collect())?
}

fn runs_of_digits(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_digit()).filter(|run| !run.is_empty())
}

fn is_balanced(text: &str) -> bool {
    let mut open = Vec::new();
    for letter in text.chars() {
        match ["([{", ")]}"].map(|brackets| brackets.find(letter)) {
            [Some(kind), _] => open.push(kind),
            [_, Some(kind)] if open.pop() != Some(kind) => return false,
            _ => {}
        }
    }
    open.is_empty()
}

impl Text {
    /// `vocabularies` are sets of words that belong together, such as the keys of one dict.
    pub fn learn(all: &[&str], vocabularies: &[Vec<String>]) -> Self {
        let all = Vec::from_iter(all.iter().copied().filter(|text| !text.is_empty()));
        let distinct = BTreeSet::from_iter(all.iter().copied());
        let shared = |words: &[String]| words.iter().filter(|it| distinct.contains(&***it)).count();
        let related = vocabularies.iter().filter(|words| 2 * shared(words) > distinct.len());
        let related = BTreeSet::from_iter(related.flatten().map(String::as_str));
        // One example may well name a label that is missing from the list, to see what happens.
        let are_listed = distinct.len() > 1 && !related.is_empty();
        let are_short = distinct.iter().all(|text| text.len() <= LONGEST_LABEL);
        let are_labels =
            are_listed || are_short && all.len() >= 4 && all.len() >= 2 * distinct.len();
        let words = related.union(&distinct).filter(|_| are_labels).map(|&word| word.into());

        let used = Vec::from_iter(distinct.iter().flat_map(|text| text.chars()));
        let letters = Vec::from_iter(BTreeSet::from_iter(used.iter().copied()));
        let mut layouts = distinct.iter().map(|text| runs(text));
        let first = layouts.next().filter(|_| distinct.len() > 1);
        let mut layout = first.and_then(|it| layouts.try_fold(it, |a, b| common_layout(&a, &b)));
        if let Some([only]) = layout.as_deref_mut() {
            // Its width is the text's length, which is a feature of its own.
            only.width = None;
        }
        // A few times of day may well lack some digits, but `0110` is most likely binary.
        let holds_numbers = layout.iter().any(|it| it.len() > 1 && it.iter().any(Run::is_number));
        let has_small_alphabet = !holds_numbers
            && letters.len() <= SMALL_ALPHABET
            && 2 * used.len() >= 5 * letters.len();
        let is_prose = letters.iter().all(|&it| it.is_alphabetic() || " .,!?'".contains(it));
        let codes = distinct.iter().filter(|_| has_small_alphabet || !is_prose);
        let (words, codes) = (words.collect(), codes.map(|&code| code.into()).collect());
        let classes = letters.iter().copied().map(rough_class).collect();
        Self { words, letters, has_small_alphabet, classes, layout, codes }
    }

    fn breaks_layout(&self, text: &str) -> bool {
        self.layout.as_ref().is_some_and(|usual| {
            let common = common_layout(usual, &runs(text));
            common.is_none_or(|it| it.iter().zip(usual).any(|(a, b)| a.width != b.width))
        })
    }

    /// Gives the numbers in a text of the fixed layout, such as the hour and the minute.
    pub fn numbers(&self, text: &str) -> Vec<Value> {
        let fits = !self.has_small_alphabet && self.layout.is_some() && !self.breaks_layout(text);
        let runs = runs_of_digits(text).filter(|_| fits && self.words.is_empty());
        runs.map(|run| Value::Int(run.parse().unwrap_or(i64::MAX))).collect()
    }

    /// Puts another number in the place of one of those, with zeros before it if its width is fixed.
    pub fn with_number(&self, text: &str, at: usize, number: &Value) -> Option<String> {
        let run = self.layout.iter().flatten().filter(|run| run.is_number()).nth(at)?;
        let (number, width) = (number.as_count()?, run.width.unwrap_or(0));
        let old = runs_of_digits(text).nth(at)?;
        let start = old.as_ptr().addr() - text.as_ptr().addr();
        Some(format!("{}{number:0width$}{}", &text[..start], &text[start + old.len()..]))
    }

    /// Gives the features of a text, the most telling first.
    pub fn features(&self, text: &str) -> Vec<Feature> {
        if !self.words.is_empty() {
            return Vec::from_iter(
                (!self.words.iter().any(|it| it == text)).then_some(Feature::Word),
            );
        }
        let classes = BTreeSet::from_iter(text.chars().map(class));
        let mut features = Vec::from_iter(classes.into_iter().map(Feature::Character));
        let is_new = |letter: char| self.letters.binary_search(&letter).is_err();
        let is_padded = |run: &str| run.len() > 1 && run.starts_with('0');
        let tests = [
            (self.has_small_alphabet && text.chars().any(is_new), Feature::Alphabet),
            (self.breaks_layout(text), Feature::Layout),
            (!is_balanced(text), Feature::Unbalanced),
            (runs_of_digits(text).any(is_padded), Feature::LeadingZero),
            (!self.codes.is_empty() && !self.codes.contains(text), Feature::Code),
        ];
        features.extend(tests.into_iter().filter_map(|(holds, feature)| holds.then_some(feature)));
        let rough =
            Vec::from_iter(['^'].into_iter().chain(text.chars().map(rough_class)).chain(['$']));
        // A kind of character that is new has new neighbours too, which say no more.
        let is_known = |class: &char| matches!(class, '^' | '$') || self.classes.contains(class);
        let pairs = rough.windows(2).filter(|pair| pair.iter().all(is_known));
        let pairs = BTreeSet::from_iter(pairs.map(|pair| (pair[0], pair[1])));
        features.extend(pairs.into_iter().map(|(a, b)| Feature::Neighbours(a, b)));
        features
    }
}

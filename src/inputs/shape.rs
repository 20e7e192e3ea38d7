//! Learns what the examples hold at one place, and at the places within it.

use std::collections::BTreeSet;

use super::feature::Feature;
use super::members::{decimals, kind, length, members, number, size};
use super::text::Text;
use crate::model::Value;

/// This many of the values at a place are kept, to make new inputs of.
const MOST_KEPT: usize = 60;
const MOST_FIELDS: usize = 10;

#[derive(Default)]
pub struct Shape {
    pub seen: Vec<Value>,
    /// These are the least and the greatest number, and the least and the greatest length.
    pub numbers: Option<(f64, f64)>,
    pub lengths: Option<(usize, usize)>,
    pub decimals: usize,
    pub text: Text,
    /// A record has a shape for each of its fields, and so has a text for each of its numbers.
    pub fields: Vec<Shape>,
    /// Any other container has one shape for all its items.
    pub items: Option<Box<Shape>>,
    /// A number here is an item or a count, for which a question seldom sets a floor above 1.
    pub may_be_small: bool,
    /// `Pattern` fills this with the features that the examples have here.
    pub features: BTreeSet<Feature>,
}

fn range<T: PartialOrd + Copy>(all: impl Iterator<Item = T>) -> Option<(T, T)> {
    let widen = |(low, high): (T, T), (it, _): (T, T)| {
        (if it < low { it } else { low }, if it > high { it } else { high })
    };
    all.map(|it| (it, it)).reduce(widen)
}

/// Tells whether containers hold fields, each with a meaning of its own, and not items.
fn are_records(values: &[&Value], rows: &[&[Value]], is_item: bool) -> bool {
    let Some(first) = rows.first().filter(|first| rows.iter().all(|it| it.len() == first.len()))
    else {
        return false;
    };
    let keys = |value: &Value| match value {
        Value::Dict(pairs) => Some(Vec::from_iter(pairs.iter().map(|(key, _)| key.clone()))),
        _ => None,
    };
    if let Some(first) = keys(values[0]) {
        return values.len() > 1
            && first.len() <= MOST_FIELDS
            && values.iter().all(|it| keys(it).as_ref() == Some(&first));
    }
    let is_alike = |a: &Value, b: &Value| kind(a) == kind(b) || number(a).and(number(b)).is_some();
    let is_mixed = |row: &&[Value]| row.iter().any(|it| !is_alike(it, &row[0]));
    let are_tuples = values.iter().all(|it| !matches!(it, Value::List(_) | Value::Set(_)));
    let are_many = rows.len() >= if are_tuples { 2 } else { 3 };
    first.len() <= MOST_FIELDS && rows.iter().all(is_mixed) && (is_item || are_tuples || are_many)
        || (2..=4).contains(&first.len()) && are_many && (is_item || are_tuples && first.len() < 4)
}

impl Shape {
    pub fn learn(values: &[&Value], is_item: bool, vocabularies: &[Vec<String>]) -> Self {
        let containers = Vec::from_iter(values.iter().copied().filter(|it| members(it).is_some()));
        let rows = Vec::from_iter(containers.iter().filter_map(|it| members(it)));
        let rows = Vec::from_iter(rows.iter().map(|row| &**row));
        let mut shape = match are_records(&containers, &rows, is_item) {
            true => Self::of_records(&rows, is_item, vocabularies),
            false => Self::default(),
        };
        let items = Vec::from_iter(rows.iter().copied().flatten());
        if shape.fields.is_empty() && !items.is_empty() {
            shape.items = Some(Self::learn(&items, true, vocabularies).into());
        }
        let texts =
            values.iter().filter_map(|it| if let Value::Str(it) = it { Some(&**it) } else { None });
        let texts = Vec::from_iter(texts);
        shape.text = Text::learn(&texts, vocabularies);
        let numbers = Vec::from_iter(texts.iter().map(|text| shape.text.numbers(text)));
        let numbers = Vec::from_iter(numbers.iter().map(|it| &it[..]).filter(|it| !it.is_empty()));
        if containers.is_empty() {
            shape.fields = Self::of_records(&numbers, is_item, &[]).fields;
        }

        let mut distinct = BTreeSet::new();
        let mut seen = Vec::from_iter(values.iter().filter(|it| distinct.insert(it.to_string())));
        seen.sort_by_cached_key(|it| size(it).0);
        let numbers = values.iter().filter_map(|it| number(it));
        Self {
            seen: seen.into_iter().take(MOST_KEPT).map(|&it| it.clone()).collect(),
            decimals: numbers.clone().map(decimals).max().unwrap_or(0).min(6),
            numbers: range(numbers),
            lengths: range(values.iter().filter_map(|it| length(it))),
            may_be_small: is_item,
            ..shape
        }
    }

    /// Learns a shape for each position in the rows, which need not be equally long.
    pub fn of_records(rows: &[&[Value]], is_item: bool, vocabularies: &[Vec<String>]) -> Self {
        let field = |at: usize| {
            let column = Vec::from_iter(rows.iter().filter_map(|row| row.get(at)));
            Self::learn(&column, is_item, vocabularies)
        };
        let lengths = range(rows.iter().map(|row| row.len()));
        let fields = (0..lengths.map_or(0, |(_, most)| most)).map(field).collect();
        Self { fields, lengths, ..Self::default() }
    }

    /// Gives the shape of the member at this position, if any example has one.
    pub fn member(&self, at: usize) -> Option<&Self> {
        self.items.as_deref().or(self.fields.get(at))
    }

    pub fn member_mut(&mut self, at: usize) -> Option<&mut Self> {
        self.items.as_deref_mut().or(self.fields.get_mut(at))
    }

    /// Gives what is within a value that has this shape.
    pub fn within<'a>(&self, value: &'a Value) -> std::borrow::Cow<'a, [Value]> {
        match value {
            Value::Str(text) if self.items.is_none() => self.text.numbers(text).into(),
            _ => members(value).unwrap_or_default(),
        }
    }

    /// Tells whether any example has the number 0 here, or further within.
    pub fn holds_zero(&self) -> bool {
        self.features.contains(&Feature::Zero)
            || self.fields.iter().chain(self.items.as_deref()).any(Self::holds_zero)
    }
}

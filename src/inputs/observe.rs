//! Finds the features that one value has at its own place.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::feature::{Feature, Relation};
use super::members::{kind, length, members, number, order};
use super::shape::Shape;
use crate::model::Value;

/// Questions often stop at one of these numbers, or else at one less than a power of ten. So the
/// examples' range is taken to reach the next of them, and no further.
const USUAL_LIMITS: [u64; 16] = [1, 5, 6, 7, 9, 10, 12, 23, 26, 31, 59, 100, 255, 360, 1000, 3999];

/// Gives the greatest size that numbers are taken to have, if the examples reach `most`.
pub fn ceiling(most: f64) -> u64 {
    let nines = (2..19).map(|digits| 10_u64.pow(digits) - 1);
    let limits = USUAL_LIMITS.into_iter().chain(nines).filter(|&limit| limit as f64 >= most);
    limits.min().unwrap_or(most as u64)
}

/// Gives the least size that numbers are taken to have, if the examples come down to `least`.
pub fn floor(least: f64) -> u64 {
    [1000, 100, 10, 2, 1].into_iter().find(|&limit| limit as f64 <= least).unwrap_or(0)
}

/// Gives the greatest length that is taken to be within the question.
pub fn longest(most: usize) -> usize {
    2 * most + 2
}

pub fn features(shape: &Shape, value: &Value) -> Vec<Feature> {
    let mut found = vec![Feature::Type(kind(value).into())];
    if let Some(number) = number(value) {
        of_number(shape, number, &mut found);
    }
    let Some(length) = length(value) else { return found };
    let is_label = matches!(value, Value::Str(_)) && !shape.text.words.is_empty();
    found.extend(match shape.lengths.filter(|_| !is_label) {
        _ if length == 0 && !is_label => Some(Feature::Empty),
        Some((least, most)) if least == most && length != most => Some(Feature::Length(most)),
        Some((least, _)) if length < least => Some(Feature::Shorter),
        Some((_, most)) if length > most => {
            Some(Feature::Longer(Some(longest(most)).filter(|&limit| length > limit)))
        }
        _ => None,
    });
    match (value, members(value)) {
        (Value::Str(text), _) if length > 0 || is_label => found.extend(shape.text.features(text)),
        (_, Some(fields)) if !shape.fields.is_empty() => of_record(&fields, &mut found),
        (_, Some(items)) => of_items(shape, value, &items, &mut found),
        _ => {}
    }
    found
}

fn of_number(shape: &Shape, number: f64, found: &mut Vec<Feature>) {
    found.push(match number.partial_cmp(&0.0) {
        Some(Ordering::Less) => Feature::Negative,
        Some(Ordering::Greater) => Feature::Positive,
        _ => Feature::Zero,
    });
    found.extend((number.fract() != 0.0).then_some(Feature::Fraction));
    let Some((low, high)) = shape.numbers else { return };
    let (size, most) = (number.abs(), low.abs().max(high.abs()));
    let least = if low * high > 0.0 { low.abs().min(high.abs()) } else { 0.0 };
    let is_of_usual_sign = number < 0.0 && low < 0.0 || number > 0.0 && high > 0.0;
    if is_of_usual_sign && size > most {
        // Fractions that reach a whole number and stop, as grades do at 4.0, are taken to end there.
        let limit =
            if shape.decimals > 0 && most.fract() == 0.0 { most as u64 } else { ceiling(most) };
        found.push(match limit {
            99 if size == 100.0 => Feature::Hundred,
            _ => Feature::Larger(Some(limit).filter(|&limit| size > limit as f64)),
        });
    } else if is_of_usual_sign && size < least {
        let limit = if shape.may_be_small { floor(least).min(1) } else { floor(least) };
        found.push(Feature::Smaller(Some(limit).filter(|&limit| size < limit as f64)));
    }
}

fn of_items(shape: &Shape, container: &Value, items: &[Value], found: &mut Vec<Feature>) {
    let is_ordered = !matches!(container, Value::Set(_) | Value::Dict(_));
    let columns = shape.items.as_ref().map_or(0, |items| items.fields.len());
    let rows = Vec::from_iter(items.iter().filter_map(members));
    for field in [None].into_iter().chain((0..columns).map(Some)) {
        let column: Vec<&Value> = match field {
            Some(at) => rows.iter().filter_map(|row| row.get(at)).collect(),
            None => items.iter().collect(),
        };
        let distinct = BTreeSet::from_iter(column.iter().map(|it| it.to_string()));
        found.extend((distinct.len() < column.len()).then_some(Feature::Repeat(field)));
        let has_step = |step| column.windows(2).any(|it| order(it[0], it[1]) == Some(step));
        if is_ordered && (field.is_some() || columns == 0) {
            found.extend(has_step(Ordering::Less).then_some(Feature::Rise(field)));
            found.extend(has_step(Ordering::Greater).then_some(Feature::Fall(field)));
        }
    }
    let cells = Vec::from_iter(rows.iter().flat_map(|row| row.iter().map(Value::to_string)));
    let repeats = columns == 0 && cells.len() > BTreeSet::from_iter(&cells).len();
    found.extend(repeats.then_some(Feature::RepeatInRows));
    let lengths = BTreeSet::from_iter(items.iter().filter_map(length));
    let are_labels = shape.items.as_ref().is_some_and(|items| !items.text.words.is_empty());
    if !are_labels {
        found.extend((lengths.len() > 1).then_some(Feature::Ragged));
        found.extend(lengths.iter().any(|&it| it != items.len()).then_some(Feature::Oblong));
    }
}

fn of_record(fields: &[Value], found: &mut Vec<Feature>) {
    for (first, a) in fields.iter().enumerate() {
        for (second, b) in fields.iter().enumerate() {
            let related = relations(a, b, first.cmp(&second)).into_iter().flatten();
            found.extend(related.map(|relation| Feature::Related(first, relation, second)));
        }
    }
}

/// Finds how `a` stands to `b`. `positions` says which of them comes first in their record.
fn relations(a: &Value, b: &Value, positions: Ordering) -> [Option<Relation>; 6] {
    use Relation::*;
    let pick = |order: Ordering, names: [Relation; 3]| names[(order as isize + 1) as usize];
    let numbers = number(a).zip(number(b)).and_then(|(a, b)| a.partial_cmp(&b));
    let lengths = length(a).zip(length(b)).map(|(a, b)| a.cmp(&b));
    let peers = (numbers.map(|it| pick(it, [Below, Equals, Above])))
        .or(lengths.map(|it| pick(it, [Shorter, AsLong, Longer])));

    let whole = |it: &Value| if let Value::Int(number) = it { Some(*number) } else { None };
    let bound = length(b).map(|length| length as i64);
    let to_length = whole(a).zip(bound).map(|(a, length)| a.cmp(&length));
    let held = || a.parts().skip(1).filter_map(whole);
    let outside = |bound: i64| held().any(|it| it < 0 || it >= bound).then_some(NoIndex);
    let above = whole(b).and_then(|bound| held().any(|it| it > bound).then_some(HoldsAbove));
    let mut widths = a.items().unwrap_or_default().iter().filter_map(length);
    let width = b.items().map(|b| b.len() as i64).or(whole(b));
    let misfits = width.is_some_and(|wanted| widths.any(|width| width as i64 != wanted));

    let is_in = match (a, b) {
        (Value::Str(a), Value::Str(b)) => (!b.is_empty()).then(|| b.contains(a)),
        (Value::Str(_) | Value::Int(_) | Value::Float(_), _) => {
            let mut alike = b.parts().skip(1).filter(|it| kind(it) == kind(a)).peekable();
            alike.peek().is_some().then(|| alike.any(|it| it == a))
        }
        _ => None,
    };
    [
        peers.filter(|_| positions.is_lt()),
        to_length.map(|it| pick(it, [BelowLength, EqualsLength, AboveLength])),
        bound.or(whole(b)).and_then(outside),
        above,
        (misfits && positions.is_ne()).then_some(Misfits),
        is_in.filter(|_| positions.is_ne()).map(|is_in| if is_in { In } else { NotIn }),
    ]
}

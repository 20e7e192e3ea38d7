//! Takes values apart, puts them together again, and measures them.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::BTreeSet;

use crate::model::{Recipe, Value};

/// Gives what a container holds. The members of a dict are its pairs.
pub fn members(value: &Value) -> Option<Cow<'_, [Value]>> {
    let pair = |(key, item): &(Value, Value)| Value::Tuple(vec![key.clone(), item.clone()]);
    match value {
        Value::Dict(pairs) => Some(pairs.iter().map(pair).collect()),
        Value::Made(recipe) => members(&recipe.data),
        _ => value.items().map(Cow::Borrowed),
    }
}

/// Makes a container of the same type as `like`. A set or a dict drops what it cannot hold twice.
pub fn with_members(like: &Value, mut members: Vec<Value>) -> Value {
    let mut keys = BTreeSet::new();
    match like {
        Value::Tuple(_) => Value::Tuple(members),
        Value::Set(_) => {
            members.retain(|member| keys.insert(member.to_string()));
            Value::Set(members)
        }
        Value::Dict(_) => {
            let pair = |member: &Value| match member.items()? {
                [key, item] if keys.insert(key.to_string()) => Some((key.clone(), item.clone())),
                _ => None,
            };
            Value::Dict(members.iter().filter_map(pair).collect())
        }
        Value::Made(recipe) => {
            let data = with_members(&recipe.data, members);
            Value::Made(Recipe { data, ..Recipe::clone(recipe) }.into())
        }
        _ => Value::List(members),
    }
}

/// Replaces every value that is no container.
pub fn with_leaves(value: &Value, change: &impl Fn(&Value) -> Value) -> Value {
    match members(value) {
        Some(all) => with_members(value, all.iter().map(|it| with_leaves(it, change)).collect()),
        None => change(value),
    }
}

/// Removes the item at a position, or repeats it if the whole `grows`.
fn change<T: Clone>(mut all: Vec<T>, at: usize, grows: bool) -> Vec<T> {
    let taken = all.remove(at);
    all.splice(at..at, std::iter::repeat_n(taken, if grows { 2 } else { 0 }));
    all
}

/// Gives the length that all the rows of a grid have.
pub fn width(grid: &Value) -> Option<usize> {
    let mut lengths = grid.items()?.iter().map(length);
    lengths.next()?.filter(|&first| lengths.all(|other| other == Some(first)))
}

/// Removes or repeats one column of a grid, whose rows may be strings.
pub fn with_column(grid: &Value, at: usize, grows: bool) -> Option<Value> {
    width(grid).filter(|&width| at < width)?;
    let row = |row: &Value| match row {
        Value::Str(text) => {
            Some(Value::Str(String::from_iter(change(text.chars().collect(), at, grows))))
        }
        _ => Some(with_members(row, change(members(row)?.into_owned(), at, grows))),
    };
    Some(with_members(grid, grid.items()?.iter().map(row).collect::<Option<_>>()?))
}

/// Gives the length and the width of a value before a change and after it, where they differ.
pub fn changed_sizes(old: &Value, new: &Value) -> impl Iterator<Item = (usize, usize)> + use<> {
    let sizes = [length(old).zip(length(new)), width(old).zip(width(new))];
    sizes.into_iter().flatten().filter(|(before, after)| before != after)
}

/// Removes or repeats the same position in everything that is `length` long, and keeps any number
/// that equals the length equal to it. Grids stay square in this way, and counts stay true.
pub fn resized(record: &Value, length: usize, at: usize, grows: bool) -> Value {
    fn within(value: &Value, length: usize, at: usize, grows: bool) -> Value {
        match (value, members(value)) {
            (Value::Str(text), _) if text.chars().count() == length => {
                Value::Str(String::from_iter(change(text.chars().collect(), at, grows)))
            }
            (_, Some(all)) => {
                let is_row = |it: &Value| length > 2 && !matches!(it, Value::Tuple(_));
                let inner = |it: &Value| match is_row(it) {
                    true => within(it, length, at, grows),
                    false => it.clone(),
                };
                let all = Vec::from_iter(all.iter().map(inner));
                with_members(value, if all.len() == length { change(all, at, grows) } else { all })
            }
            _ => value.clone(),
        }
    }
    let field = |value: &Value| match value.as_count() {
        Some(count) if count == length => Value::count(if grows { count + 1 } else { count - 1 }),
        _ => within(value, length, at, grows),
    };
    with_members(record, members(record).unwrap_or_default().iter().map(field).collect())
}

pub fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Int(number) => Some(*number as f64),
        Value::Big(digits) => digits.parse().ok(),
        Value::Float(number) => Some(*number).filter(|number| number.is_finite()),
        _ => None,
    }
}

/// Gives the length of a string or a container.
pub fn length(value: &Value) -> Option<usize> {
    match value {
        Value::Str(text) => Some(text.chars().count()),
        Value::Dict(pairs) => Some(pairs.len()),
        Value::Made(recipe) => length(&recipe.data),
        _ => value.items().map(<[_]>::len),
    }
}

/// Names a value's type, as Python does.
pub fn kind(value: &Value) -> &str {
    match value {
        Value::None => "None",
        Value::Bool(_) => "bool",
        Value::Int(_) | Value::Big(_) => "int",
        Value::Float(_) => "float",
        Value::Str(_) => "str",
        Value::Bytes(_) => "bytes",
        Value::List(_) => "list",
        Value::Tuple(_) => "tuple",
        Value::Set(_) => "set",
        Value::Dict(_) => "dict",
        Value::Made(recipe) => recipe.before.split('(').next().unwrap_or_default(),
        Value::Other { kind, .. } => kind,
    }
}

/// Compares two values as Python's `<` does, where that can compare them.
pub fn order(a: &Value, b: &Value) -> Option<Ordering> {
    match (a, b, a.sequence().zip(b.sequence())) {
        (Value::Str(a), Value::Str(b), _) => Some(a.cmp(b)),
        (Value::Int(a), Value::Int(b), _) => Some(a.cmp(b)),
        (.., Some((a, b))) => {
            let mut orders = a.iter().zip(b).map(|(a, b)| order(a, b));
            let first = orders.find(|order| *order != Some(Ordering::Equal));
            first.unwrap_or(Some(a.len().cmp(&b.len())))
        }
        _ => number(a)?.partial_cmp(&number(b)?),
    }
}

/// Measures a value by its parts and characters, and then by how large each of those is. The
/// smaller of two inputs is the easier one to work through by hand.
pub fn size(value: &Value) -> (usize, u128) {
    let (mut parts, mut weight) = (0, 0_u128);
    for part in value.parts() {
        let (more, heavier) = match part {
            Value::Str(text) => (text.chars().count(), text.chars().map(weight_of_letter).sum()),
            Value::Bytes(bytes) => (bytes.len(), 0),
            _ => (0, number(part).map_or(u128::from(part.truthy()), weight_of_number)),
        };
        (parts, weight) = (parts + 1 + more, weight.saturating_add(heavier));
    }
    (parts, weight)
}

fn weight_of_letter(letter: char) -> u128 {
    if letter.is_ascii_lowercase() { letter as u128 - 'a' as u128 } else { letter as u128 }
}

fn weight_of_number(number: f64) -> u128 {
    let digits = if number.fract() == 0.0 { 0 } else { 1000 * decimals(number) as u128 };
    ((2.0 * number.abs().ceil()) as u128).saturating_add(u128::from(number < 0.0) + digits)
}

/// Counts the digits after the point.
pub fn decimals(number: f64) -> usize {
    number.to_string().split_once('.').map_or(0, |(_, digits)| digits.len())
}

/// Sorts items by a field or else whole, as far as they can be compared.
pub fn sort(items: &mut [Value], field: Option<usize>) {
    let key = |item: &Value| field.and_then(|at| members(item)?.get(at).cloned());
    let keys = Vec::from_iter(items.iter().map(|item| key(item).unwrap_or_else(|| item.clone())));
    // An item's place is found by inserting it, which needs no total order.
    let mut sorted: Vec<usize> = Vec::new();
    for (at, key) in keys.iter().enumerate() {
        let place =
            sorted.partition_point(|&other| order(&keys[other], key) != Some(Ordering::Greater));
        sorted.insert(place, at);
    }
    let sorted = Vec::from_iter(sorted.into_iter().map(|at| items[at].clone()));
    items.clone_from_slice(&sorted);
}

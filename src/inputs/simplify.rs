//! Lists the inputs that are one step simpler than a given one.

use std::collections::BTreeSet;

use super::feature::Feature;
use super::members::{
    changed_sizes, length, members, number, resized, size, sort, with_column, with_leaves,
    with_members,
};
use super::pattern::Pattern;
use super::shape::Shape;
use crate::model::Value;

/// Within an input of more parts than this, items are only dropped, and none is made simpler.
const MOST_PARTS: usize = 150;
/// A container is cut into at most this many stretches.
const MOST_STRETCHES: usize = 16;

impl Pattern {
    /// Lists smaller inputs, the smallest first. They may depart from the examples.
    pub fn simpler(&self, input: &Value) -> Vec<Value> {
        let (most, mut known) = (size(input), BTreeSet::new());
        let is_small = most.0 <= MOST_PARTS;
        let mut all = simpler(&self.root, input, is_small);
        all.extend(if is_small { renumbered(input) } else { Vec::new() });
        all.retain(|other| size(other) < most && known.insert(other.to_string()));
        all.sort_by_cached_key(size);
        all
    }
}

/// Changes equal numbers or letters together, since a failure often rests on their being equal, and
/// moves all the numbers down together, since it often rests on their order.
fn renumbered(input: &Value) -> Vec<Value> {
    let whole = |part: &Value| if let Value::Int(number) = part { Some(*number) } else { None };
    let numbers = Vec::from_iter(BTreeSet::from_iter(input.parts().filter_map(whole)));
    let mapped = |new: &dyn Fn(i64) -> i64| {
        with_leaves(input, &|leaf| whole(leaf).map_or(leaf.clone(), |it| Value::Int(new(it))))
    };
    let rank = |number: i64| numbers.partition_point(|&other| other < number) as i64;
    let least = numbers.first().copied().unwrap_or(0);
    let mut all =
        Vec::from_iter([0, 1, least].map(|first| mapped(&|it| first.saturating_add(rank(it)))));
    for &old in numbers.iter().take(MOST_STRETCHES) {
        for new in [0, 1, 2, old / 2, old - old.signum()] {
            all.push(mapped(&|it| if it == old { new } else { it }));
        }
    }
    let texts =
        input.parts().filter_map(|it| if let Value::Str(it) = it { Some(it) } else { None });
    let letters = BTreeSet::from_iter(texts.flat_map(|text| text.chars()));
    for (old, new) in
        letters.into_iter().take(MOST_STRETCHES).flat_map(|old| [(old, "a"), (old, "b")])
    {
        all.push(with_leaves(input, &|leaf| match leaf {
            Value::Str(text) => Value::Str(text.replace(old, new)),
            _ => leaf.clone(),
        }));
    }
    all
}

/// Drops stretches of every size, and keeps them alone.
fn shorter<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let (mut all, mut stretch) = (vec![Vec::new()], items.len());
    while stretch > 1 && items.len() < MOST_STRETCHES * stretch {
        stretch = stretch.div_ceil(2);
        for start in (0..items.len()).step_by(stretch) {
            let end = items.len().min(start + stretch);
            all.extend([[&items[..start], &items[end..]].concat(), items[start..end].into()]);
        }
    }
    // Two items may have to go together, as brackets do.
    for at in (1..items.len()).filter(|_| items.len() <= MOST_STRETCHES) {
        all.push([&items[..at - 1], &items[at + 1..]].concat());
        all.push([&items[1..at], &items[at + 1..]].concat());
    }
    all
}

fn simpler(shape: &Shape, value: &Value, is_small: bool) -> Vec<Value> {
    let mut all = Vec::from_iter(shape.seen.iter().take(3).cloned());
    let Some(members) = members(value) else {
        match value {
            Value::Str(_) if !shape.text.words.is_empty() => {}
            Value::Str(text) => {
                let letters = shorter(&Vec::from_iter(text.chars())).into_iter();
                let words = shorter(&Vec::from_iter(text.split(' '))).into_iter();
                let texts = letters.map(String::from_iter).chain(words.map(|it| it.join(" ")));
                all.extend(texts.map(Value::Str));
                for (at, (now, inner)) in
                    shape.text.numbers(text).iter().zip(&shape.fields).enumerate()
                {
                    let smaller = smaller_numbers(inner, now).into_iter();
                    let texts = smaller.filter_map(|it| shape.text.with_number(text, at, &it));
                    all.extend(texts.map(Value::Str));
                }
            }
            _ => all.extend(smaller_numbers(shape, value)),
        }
        return all;
    };
    if shape.fields.is_empty() {
        all.extend(shorter(&members).into_iter().map(|items| with_members(value, items)));
        all.extend((0..MOST_STRETCHES).map_while(|at| with_column(value, at, false)));
    } else {
        for length in BTreeSet::from_iter(members.iter().filter_map(length)) {
            let positions = (0..length).filter(|&at| at < MOST_STRETCHES || at + 1 == length);
            all.extend(positions.map(|at| resized(value, length, at, false)));
        }
    }
    for (at, member) in members.iter().enumerate().filter(|_| is_small || shape.items.is_none()) {
        let Some(inner) = shape.member(at) else { continue };
        for simple in simpler(inner, member, is_small) {
            let (mut changed, sizes) = (members.to_vec(), changed_sizes(member, &simple));
            changed[at] = simple;
            all.push(with_members(value, changed.clone()));
            if shape.items.is_some() && !shape.features.contains(&Feature::Fall(None)) {
                sort(&mut changed, None);
                all.push(with_members(value, changed.clone()));
            }
            for (before, after) in sizes.filter(|_| shape.items.is_none()) {
                all.extend(recounted(&changed, before, after).map(|it| with_members(value, it)));
            }
        }
    }
    all
}

/// A number may say a size that has come down from `before` to `after`, or be bounded by it. This
/// lowers each such number alone, and then all of them.
fn recounted(fields: &[Value], before: usize, after: usize) -> impl Iterator<Item = Vec<Value>> {
    let is_tied = |&at: &usize| fields[at].as_count().is_some_and(|it| it > after && it <= before);
    let tied = Vec::from_iter((0..fields.len()).filter(is_tied));
    let mut choices = Vec::from_iter(tied.iter().map(|&at| vec![at]));
    choices.extend((tied.len() > 1).then_some(tied));
    choices.into_iter().map(move |chosen| {
        let mut fields = fields.to_vec();
        chosen.into_iter().for_each(|at| fields[at] = Value::count(after));
        fields
    })
}

fn smaller_numbers(shape: &Shape, value: &Value) -> Vec<Value> {
    let Some((now, (low, high))) = number(value).zip(shape.numbers) else { return Vec::new() };
    // Ever shorter steps find the number at which a failure starts in a few rounds.
    let steps = std::iter::successors(Some(now / 2.0), |step| Some(step / 2.0));
    let nearer =
        steps.take_while(|step| step.abs() >= 1.0).take(20).map(|step| (now - step).trunc());
    let plain = [0.0, 1.0, 2.0, 3.0, -1.0, low, high, -now, now.trunc(), now - now.signum()];
    let rounded = [10.0, 100.0].map(|scale| (now * scale).round() / scale);
    let all = plain.into_iter().chain(rounded).chain([(now / 10.0).trunc()]).chain(nearer);
    let like = |number: f64| match value {
        Value::Float(_) => Value::Float(number + 0.0),
        _ => Value::Int(number as i64),
    };
    all.map(like).collect()
}

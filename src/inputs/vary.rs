//! Makes new inputs by small changes to known ones. Some of them depart from the examples.

use super::feature::Feature;
use super::members::{
    changed_sizes, length, members, number, resized, sort, width, with_column, with_leaves,
    with_members,
};
use super::observe::{ceiling, floor, longest};
use super::pattern::Pattern;
use super::shape::Shape;
use crate::model::{Rng, Value};

/// No container or text is made longer than this, unless an example is.
const MOST_ITEMS: usize = 120;
/// Each of these stands for a class of characters that the examples may lack.
const ODD_LETTERS: [char; 7] = [' ', 'a', 'Z', '7', '0', ',', '-'];

/// These are the numbers and the strings that are written in some code.
#[derive(Clone, Default, serde::Deserialize)]
pub struct Constants {
    pub numbers: Vec<f64>,
    pub strings: Vec<String>,
    /// The words of a vocabulary belong together, as the keys of one dict do.
    pub vocabularies: Vec<Vec<String>>,
}

pub struct Variation<'a> {
    pattern: &'a Pattern,
    constants: &'a Constants,
    rng: &'a mut Rng,
    /// The input that is being changed holds these values and lengths.
    nearby: Vec<Value>,
}

impl<'a> Variation<'a> {
    pub fn new(pattern: &'a Pattern, constants: &'a Constants, rng: &'a mut Rng) -> Self {
        Self { pattern, constants, rng, nearby: Vec::new() }
    }

    /// Changes an input in up to three ways.
    pub fn of(&mut self, seed: &Value) -> Value {
        let mut input = seed.clone();
        for _ in 0..=self.rng.below(5) / 2 {
            let nearby = input.parts().skip(1).take(200).flat_map(|part| {
                [members(part).is_none().then(|| part.clone()), length(part).map(Value::count)]
            });
            self.nearby = nearby.flatten().collect();
            input = self.record(&self.pattern.root, &input);
        }
        input
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.rng.below(count) == 0
    }

    fn value(&mut self, shape: &Shape, value: &Value) -> Value {
        let varied = match (value, members(value)) {
            _ if self.one_in(8) => None,
            (_, Some(_)) if !shape.fields.is_empty() => Some(self.record(shape, value)),
            (_, Some(items)) => Some(self.container(shape, value, items.into_owned())),
            (Value::Str(text), _) => self.text(shape, text).map(Value::Str),
            (Value::Bool(truth), _) => Some(Value::Bool(!truth)),
            _ => number(value).and_then(|number| self.number(shape, number)).map(|number| {
                let scale = 10_f64.powi(shape.decimals as i32);
                match value {
                    Value::Float(_) => Value::Float((number * scale).round() / scale + 0.0),
                    _ => Value::Int(number as i64),
                }
            }),
        };
        varied.or_else(|| self.rng.any(&shape.seen)).unwrap_or_else(|| value.clone())
    }

    fn record(&mut self, shape: &Shape, record: &Value) -> Value {
        let mut fields = members(record).unwrap_or_default().into_owned();
        let at = self.rng.below(fields.len());
        let (Some(field), Some(inner)) = (fields.get(at), shape.fields.get(at)) else {
            return record.clone();
        };
        if let Some(length) = length(field).filter(|&length| length > 0 && self.one_in(4)) {
            let (at, grows) = (self.rng.below(length), self.one_in(3));
            return resized(record, length, at, grows);
        }
        let varied = self.value(inner, field);
        // A number that was the field's length or width may be meant to say that.
        for (before, after) in changed_sizes(field, &varied) {
            for other in &mut fields {
                if other.as_count() == Some(before) && !self.one_in(3) {
                    *other = Value::count(after);
                }
            }
        }
        fields[at] = varied;
        with_members(record, fields)
    }

    fn number(&mut self, shape: &Shape, now: f64) -> Option<f64> {
        let (low, high) = shape.numbers?;
        let most = low.abs().max(high.abs());
        let unit = if self.one_in(2) { 10_f64.powi(-(shape.decimals as i32)) } else { 1.0 };
        let step = *self.rng.pick(&[0.0, 0.0, 1.0, -1.0]) * unit;
        let (limit, least) = (ceiling(most) as f64, floor(low.abs()) as f64);
        let chance = self.rng.below(1 << 20) as f64 / f64::from(1 << 20);
        Some(match self.rng.below(16) {
            0 | 1 => now + if step == 0.0 { 2.0 } else { step },
            2..=4 => number(&self.rng.any(&self.nearby)?)? + step,
            5..=7 => self.rng.any(&self.constants.numbers)? + step,
            8 => *self.rng.pick(&[0.0, 1.0, 2.0, -1.0, low, high, least, limit]),
            9 => *self.rng.pick(&[-now, now * 2.0, now / 2.0, now * 10.0, now * now, limit + 1.0]),
            10 => now * self.rng.any(&self.constants.numbers)?,
            11 => {
                let factor = self.rng.any(&self.constants.numbers).filter(|&it| it >= 2.0)?;
                ((low + chance * (high - low)) / factor).round() * factor
            }
            12 => low.min(least) + chance * (limit - low.min(least)),
            13 => low + (chance * 6.0).floor(),
            _ => low + chance * (high - low + unit),
        })
        .filter(|number| number.abs() < 9e15)
    }

    /// Picks a length that is mostly short, and sometimes at a limit.
    fn length(&mut self, shape: &Shape) -> usize {
        let (least, most) = shape.lengths.unwrap_or_default();
        let constant = self.rng.any(&self.constants.numbers).unwrap_or(1.0) as usize;
        let length = match self.rng.below(8) {
            0 => constant.saturating_add(self.rng.below(2)),
            1 => least + self.rng.below(longest(most) + 3 - least),
            2 | 3 => least,
            _ => self.rng.below(5),
        };
        length.min(MOST_ITEMS.max(most))
    }

    /// Changes the length or the order of some items. `make` gives a new one, if it can.
    fn rearranged<T: Clone>(
        &mut self,
        shape: &Shape,
        mut items: Vec<T>,
        make: impl Fn(&mut Self) -> Option<T>,
    ) -> Vec<T> {
        let [at, other, gap] = [0, 0, 1].map(|more| self.rng.below(items.len() + more));
        match self.rng.below(if items.is_empty() { 3 } else { 12 }) {
            0 => items = (0..self.length(shape)).filter_map(|_| make(self)).collect(),
            1 | 2 => drop(items.splice(gap..gap, make(self))),
            3 | 4 => drop(items.remove(at)),
            5 => items = items[at.min(other)..=at.max(other)].into(),
            6 => items.insert(gap, items[at].clone()),
            7 => items.insert(at, items[at].clone()),
            8 => items[at] = items[other].clone(),
            9 => items.swap(at, other),
            10 if self.one_in(2) => items.reverse(),
            10 => items = vec![items[at].clone(); items.len().min(4)],
            _ => {
                items.truncate(at.min(4) + 1);
                let mirrored = Vec::from_iter(items.iter().rev().skip(other % 2).cloned());
                items.extend(mirrored);
            }
        }
        items
    }

    fn container(&mut self, shape: &Shape, container: &Value, mut items: Vec<Value>) -> Value {
        let Some(inner) = &shape.items else { return container.clone() };
        let is_grid = inner.fields.is_empty() && !shape.features.contains(&Feature::Ragged);
        if let Some(width) = width(container).filter(|_| is_grid && self.one_in(6)) {
            let (at, grows) = (self.rng.below(width), self.one_in(3));
            return with_column(container, at, grows).unwrap_or_else(|| container.clone());
        }
        // Where a list may stand beside a number, as in a tree, it may be nested more deeply still.
        let is_tree = inner.lengths.is_some() && inner.numbers.is_some();
        let at = self.rng.below(items.len());
        match self.rng.below(if items.is_empty() { 6 } else { 11 }) {
            0..=5 => {
                let make = |this: &mut Self| {
                    let seen = this.rng.any(&inner.seen)?;
                    Some(if this.one_in(2) { this.value(inner, &seen) } else { seen })
                };
                items = self.rearranged(shape, items, make);
            }
            6 => items = items.iter().take(8).map(|item| self.value(inner, item)).collect(),
            7 if is_tree => items[at] = with_members(container, vec![items[at].clone()]),
            _ => items[at] = self.value(inner, &items[at]),
        }
        // Items that are sorted in every example mostly stay so, and others are sorted now and then.
        let field = Some(self.rng.below(inner.fields.len())).filter(|_| !inner.fields.is_empty());
        let [rises, falls] =
            [Feature::Rise(field), Feature::Fall(field)].map(|it| shape.features.contains(&it));
        if self.one_in(8) == (rises == falls) {
            sort(&mut items, field);
            if falls && (!rises || self.one_in(2)) {
                items.reverse();
            }
        }
        let like = self.rng.any(&shape.seen).filter(|it| it.sequence().is_some() && self.one_in(4));
        with_members(like.as_ref().unwrap_or(container), items)
    }

    fn text(&mut self, shape: &Shape, text: &str) -> Option<String> {
        let string = |value: Value| if let Value::Str(text) = value { Some(text) } else { None };
        if !shape.text.words.is_empty() && !self.one_in(12) {
            return self.rng.any(&shape.text.words);
        }
        let numbers = shape.text.numbers(text);
        if !numbers.is_empty() && !self.one_in(4) {
            let at = self.rng.below(numbers.len());
            let number = self.value(shape.fields.get(at)?, &numbers[at]);
            return shape.text.with_number(text, at, &number);
        }
        let make = |this: &mut Self| match this.rng.below(10) {
            0 => this.rng.any(&ODD_LETTERS),
            1 | 2 => {
                let constant = this.rng.any(&this.constants.strings)?;
                this.rng.any(&Vec::from_iter(constant.chars()))
            }
            3 if !shape.text.has_small_alphabet => {
                this.rng.any(&['a', 'e', 'y', 'z', 'A', 'Z', '0', '9'])
            }
            _ => this.rng.any(&shape.text.letters),
        };
        let (mut letters, mut words) =
            (Vec::from_iter(text.chars()), Vec::from_iter(text.split(' ').map(String::from)));
        let at = self.rng.below(letters.len());
        Some(match self.rng.below(12) {
            0 => string(self.rng.any(&self.nearby)?)?,
            1 if self.one_in(2) => self.rng.any(&self.constants.strings)?,
            1 => text.to_owned() + &string(self.rng.any(&shape.seen)?)?,
            2 if self.one_in(2) => text.to_lowercase(),
            2 => text.to_uppercase(),
            3..=5 if words.len() > 1 => {
                let word = |this: &mut Self| {
                    let seen = string(this.rng.any(&shape.seen)?)?;
                    this.rng.any(&Vec::from_iter(seen.split(' ').map(String::from)))
                };
                words = self.rearranged(shape, words, word);
                words.join(" ")
            }
            3..=6 if !letters.is_empty() => {
                letters[at] = make(self)?;
                String::from_iter(letters)
            }
            _ => String::from_iter(self.rearranged(shape, letters, make)),
        })
    }
}

/// Puts a constant in the place of each of the first few values that are of its type, and of the last.
pub fn with_constant(input: &Value, constant: &Value) -> Vec<Value> {
    let fitted = |leaf: &Value| match (leaf, constant) {
        (Value::Int(_), Value::Float(it)) if it.fract() == 0.0 => Some(Value::Int(*it as i64)),
        (Value::Float(_), Value::Float(_)) | (Value::Str(_), Value::Str(_)) => {
            Some(constant.clone())
        }
        _ => None,
    };
    let count = input.parts().filter_map(fitted).count();
    let at_place = |place: usize| {
        let passed = std::cell::Cell::new(0);
        let is_next = |_: &Value| passed.replace(passed.get() + 1) == place;
        with_leaves(input, &|leaf| fitted(leaf).filter(is_next).unwrap_or_else(|| leaf.clone()))
    };
    (0..count).filter(|&place| place < 3 || place + 1 == count).map(at_place).collect()
}

//! Compares plain values as Python's `==` would, with a tolerance for floats.

use std::cmp::Ordering;

use crate::model::Value;

#[derive(Clone, Copy)]
pub struct Comparison {
    /// Relative to the expected value, or absolute where that is below 1.
    pub tolerance: f64,
    /// Whether a tuple does for a list, 1 for True, and so on.
    pub lenient: bool,
}

fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Int(number) => Some(*number as f64),
        Value::Big(digits) => digits.parse().ok(),
        Value::Float(number) => Some(*number),
        _ => None,
    }
}

/// Any total order in which equal values end up side by side.
fn order(a: &Value, b: &Value) -> Ordering {
    let key = |value: &Value| (number(value).is_none(), value.items().is_none());
    key(a).cmp(&key(b)).then_with(|| match (number(a).zip(number(b)), members(a).zip(members(b))) {
        (Some((x, y)), _) => {
            (x + 0.0).total_cmp(&(y + 0.0)).then(a.to_string().cmp(&b.to_string()))
        }
        (_, Some((a, b))) => {
            let differing = a.iter().zip(&b).map(|(a, b)| order(a, b)).find(|order| order.is_ne());
            differing.unwrap_or(a.len().cmp(&b.len()))
        }
        _ => a.to_string().cmp(&b.to_string()),
    })
}

/// Those of a set are sorted.
fn members(value: &Value) -> Option<Vec<&Value>> {
    let mut members: Vec<&Value> = value.items()?.iter().collect();
    if matches!(value, Value::Set(_)) {
        members.sort_by(|a, b| order(a, b));
    }
    Some(members)
}

impl Comparison {
    pub fn equal(self, expected: &Value, got: &Value) -> bool {
        match (expected, got) {
            (Value::Float(wanted), _) => number(got).is_some_and(|got| {
                let near = wanted.is_finite()
                    && (got - wanted).abs() <= self.tolerance * wanted.abs().max(1.0);
                near || got == *wanted || got.is_nan() && wanted.is_nan()
            }),
            // An integer is met only exactly.
            (Value::Int(wanted), Value::Float(got)) => {
                got.fract() == 0.0 && *got as i128 == i128::from(*wanted)
            }
            (Value::Bool(wanted), _) if self.lenient => got.truthy() == *wanted,
            (Value::Int(wanted), Value::Bool(got)) if self.lenient => *wanted == i64::from(*got),
            (Value::Dict(wanted), Value::Dict(got)) => {
                let [wanted, got] = [wanted, got].map(|pairs| {
                    let mut pairs: Vec<_> = pairs.iter().collect();
                    pairs.sort_by(|a, b| order(&a.0, &b.0));
                    pairs
                });
                let same = |(a, b): (&&(Value, Value), &&(Value, Value))| {
                    self.equal(&a.0, &b.0) && self.equal(&a.1, &b.1)
                };
                wanted.len() == got.len() && wanted.iter().zip(&got).all(same)
            }
            _ => match members(expected).zip(members(got)) {
                Some((wanted, items)) => {
                    (self.lenient
                        || std::mem::discriminant(expected) == std::mem::discriminant(got))
                        && wanted.len() == items.len()
                        && wanted.iter().zip(items).all(|(wanted, got)| self.equal(wanted, got))
                }
                None => expected == got,
            },
        }
    }
}

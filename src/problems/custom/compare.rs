//! Compares plain values as Python's `==` would, with a tolerance for floats.

use std::cmp::Ordering;
use std::mem::discriminant;

use crate::model::Value;

#[derive(Clone, Copy)]
pub struct Comparison {
    /// The tolerance is relative to the expected value, or to `scale` where that is larger.
    pub tolerance: f64,
    pub scale: f64,
    /// With this, a tuple does for a list, 1 for True, and so on.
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

/// Orders values in any way at all, so long as equal values end up side by side.
fn order(a: &Value, b: &Value) -> Ordering {
    let key = |value: &Value| (number(value).is_none(), value.items().is_none());
    let as_text = || a.to_string().cmp(&b.to_string());
    key(a).cmp(&key(b)).then_with(|| match (number(a).zip(number(b)), members(a).zip(members(b))) {
        (Some((x, y)), _) => (x + 0.0).total_cmp(&(y + 0.0)).then_with(as_text),
        (_, Some((a, b))) => {
            let differing = a.iter().zip(&b).map(|(a, b)| order(a, b)).find(|order| order.is_ne());
            differing.unwrap_or(a.len().cmp(&b.len()))
        }
        _ => as_text(),
    })
}

/// Lists a container's members. Those of a set are sorted.
fn members(value: &Value) -> Option<Vec<&Value>> {
    let mut members: Vec<&Value> = value.items()?.iter().collect();
    if matches!(value, Value::Set(_)) {
        members.sort_by(|a, b| order(a, b));
    }
    Some(members)
}

impl Comparison {
    /// Tells whether two lists or tuples hold the same items, as often, in whatever order.
    pub fn has_same_items(self, expected: &Value, got: &Value) -> bool {
        let Some((wanted, items)) = expected.items().zip(got.items()) else { return false };
        let is_alike = self.lenient || discriminant(expected) == discriminant(got);
        let [wanted, mut items] = [wanted, items].map(|items| {
            let mut items = Vec::from_iter(items);
            items.sort_by(|a, b| order(a, b));
            items
        });
        // Sorting puts nearly every item opposite its partner, so each search is short.
        is_alike
            && wanted.len() == items.len()
            && wanted.iter().rev().all(|item| {
                let partner = items.iter().rposition(|other| self.equal(item, other));
                partner.map(|at| items.remove(at)).is_some()
            })
    }

    pub fn equal(self, expected: &Value, got: &Value) -> bool {
        match (expected, got) {
            (Value::Float(wanted), _) => number(got).is_some_and(|got| {
                // Nothing is relative to 0, so there the tolerance is absolute.
                let scale =
                    Some(wanted.abs().max(self.scale)).filter(|&it| it > 0.0).unwrap_or(1.0);
                let near = wanted.is_finite() && (got - wanted).abs() <= self.tolerance * scale;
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
                    let is_alike = self.lenient || discriminant(expected) == discriminant(got);
                    let mut pairs = wanted.iter().zip(&items);
                    is_alike && wanted.len() == items.len() && pairs.all(|(a, b)| self.equal(a, b))
                }
                None => expected == got,
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Comparison;
    use crate::model::Value::{self, Bool, Dict, Float, Int, List, Set, Str, Tuple};

    #[test]
    fn each_pair_is_equal_strictly_or_leniently_or_not_at_all() {
        let dict = |pairs: [(i64, i64); 2]| Dict(pairs.map(|(k, v)| (Int(k), Int(v))).into());
        let two_to_the_64 = || Value::Big("18446744073709551616".into());
        for (expected, got, wanted) in [
            (Float(0.3), Float(0.1 + 0.2), [true, true]),
            (Float(1e12), Int(1_000_000_000_100), [true, true]),
            (Float(1.0), Float(1.000_001), [false, false]),
            (Float(f64::NAN), Float(f64::NAN), [true, true]),
            (Float(f64::INFINITY), Float(f64::MAX), [false, false]),
            (Int(3), Float(3.0), [true, true]),
            (Int((1 << 53) + 1), Float((1_i64 << 53) as f64), [false, false]),
            (two_to_the_64(), Value::Big("18446744073709551617".into()), [false, false]),
            (Int(1), Bool(true), [false, true]),
            (Bool(false), Value::None, [false, true]),
            (Int(1), Str("1".into()), [false, false]),
            (List(vec![Int(1)]), Tuple(vec![Int(1)]), [false, true]),
            (List(vec![Int(1), Int(2)]), List(vec![Int(2), Int(1)]), [false, false]),
            (List(vec![Int(1)]), List(vec![Int(1), Int(1)]), [false, false]),
            (Set(vec![Int(10), Int(9)]), Set(vec![Float(9.0), Int(10)]), [true, true]),
            (dict([(1, 2), (3, 4)]), dict([(3, 4), (1, 2)]), [true, true]),
            (dict([(1, 2), (3, 4)]), dict([(3, 2), (1, 4)]), [false, false]),
        ] {
            let equal = |lenient| {
                Comparison { tolerance: 1e-9, scale: 1.0, lenient }.equal(&expected, &got)
            };
            assert_eq!([false, true].map(equal), wanted, "{expected} and {got}");
        }
    }
}

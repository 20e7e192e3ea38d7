//! Holds what the first release did with a question's keys, which must keep working.
//!
//! There every question had every problem's keys, so its handouts and autograders spell many of them
//! out where they mean nothing. Its fingerprints, which a contest's database stores, cover them too.

use serde_yaml::{Mapping, Value};

/// Each key is listed in that release's order. After it come the values that any question may give
/// it, of which the first was its default.
#[rustfmt::skip]
const KEYS: [(&str, &[&str]); 21] = [
    ("id", &[]), ("problem", &[]), ("function", &[]), ("points", &[]), ("bonus", &[]),
    ("partial", &[]), ("length", &[]),
    ("values", &["integers", "digits"]),
    ("returns", &[]), ("limits", &[]), ("imports", &[]),
    ("variant", &["classic"]),
    ("size", &["9"]),
    ("board", &["lists"]),
    ("omit", &["[]", "null"]),
    ("speed", &["[]", "null"]),
    ("unique", &["false"]),
    ("holes", &["null"]),
    ("reference", &["null"]),
    ("tolerance", &["null"]),
    ("par", &[]),
];

fn idle_values(key: &str) -> impl Iterator<Item = Value> {
    let values = KEYS.into_iter().filter(move |(name, _)| *name == key).flat_map(|(_, idle)| idle);
    values.filter_map(|value| serde_yaml::from_str(value).ok())
}

/// Tells whether a question may have this key and value though its problem has no such key.
pub fn is_idle(key: &str, value: &Value) -> bool {
    idle_values(key).any(|idle| idle == *value)
}

/// Adds the keys that the question lacks, and puts them all in that release's order.
pub fn with_every_key(keys: Mapping) -> Mapping {
    let defaults =
        KEYS.map(|(key, _)| (key.into(), idle_values(key).next().unwrap_or(Value::Null)));
    defaults.into_iter().chain(keys).collect()
}

//! Defines Python values as plain data.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A value is an argument or a result. It is compared in Rust, never by the student's `__eq__`.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub enum Value {
    None,
    Bool(bool),
    Int(i64),
    /// An integer beyond 64 bits is kept as Python source.
    Big(String),
    Float(f64),
    Str(String),
    Bytes(Vec<u8>),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Set(Vec<Value>),
    Dict(Vec<(Value, Value)>),
    /// Only an argument can be of a further type.
    Made(Box<Recipe>),
    /// Of anything else, or anything too large to carry, only its type's name and its truth are kept.
    Other {
        kind: String,
        truthy: bool,
    },
}

/// A recipe makes a value such as a named tuple. It is Python source around plain data.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Recipe {
    /// The source needs this module, unless it is empty.
    pub module: String,
    pub before: String,
    pub data: Value,
    pub after: String,
}

impl Value {
    pub fn count(number: usize) -> Self {
        Self::Int(number as i64)
    }

    /// Gives the members of a list, a tuple or a set.
    pub fn items(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) | Self::Tuple(items) | Self::Set(items) => Some(items),
            _ => None,
        }
    }

    /// Gives the members of a list or a tuple.
    pub fn sequence(&self) -> Option<&[Value]> {
        self.items().filter(|_| !matches!(self, Self::Set(_)))
    }

    pub fn as_count(&self) -> Option<usize> {
        if let Self::Int(number) = self { usize::try_from(*number).ok() } else { None }
    }

    /// Yields the value and all the values within it.
    pub fn parts(&self) -> impl Iterator<Item = &Value> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let part = pending.pop()?;
            match part {
                Self::Dict(pairs) => pending.extend(pairs.iter().flat_map(|(k, v)| [k, v])),
                Self::Made(recipe) => pending.push(&recipe.data),
                _ => pending.extend(part.items().unwrap_or_default()),
            }
            Some(part)
        })
    }

    /// Finds a part of it that is not plain data.
    pub fn first_other(&self) -> Option<&Value> {
        self.parts().find(|part| matches!(part, Self::Other { .. }))
    }

    /// Gives what Python's `bool` makes of it.
    pub fn truthy(&self) -> bool {
        match self {
            Self::None => false,
            Self::Bool(truthy) | Self::Other { truthy, .. } => *truthy,
            Self::Int(number) => *number != 0,
            Self::Big(_) => true,
            Self::Float(number) => *number != 0.0,
            Self::Str(text) => !text.is_empty(),
            Self::Bytes(bytes) => !bytes.is_empty(),
            Self::List(items) | Self::Tuple(items) | Self::Set(items) => !items.is_empty(),
            Self::Dict(pairs) => !pairs.is_empty(),
            Self::Made(recipe) => recipe.data.truthy(),
        }
    }

    /// Tuples and sets become lists, and what else JSON lacks becomes Python source in a string.
    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::None => serde_json::Value::Null,
            Self::Bool(value) => (*value).into(),
            Self::Int(number) => (*number).into(),
            Self::Float(number) if number.is_finite() => (*number).into(),
            Self::Str(text) => text.as_str().into(),
            Self::List(items) | Self::Tuple(items) | Self::Set(items) => {
                items.iter().map(Self::to_json).collect()
            }
            Self::Dict(pairs) => {
                let key = |key: &Self| {
                    if let Self::Str(key) = key { key.clone() } else { key.to_string() }
                };
                pairs.iter().map(|(name, value)| (key(name), value.to_json())).collect()
            }
            Self::Made(recipe) => recipe.data.to_json(),
            _ => self.to_string().into(),
        }
    }

    /// Spells it as Python source, cut short to fit in a sentence.
    pub fn brief(&self) -> String {
        super::text::one_line(&self.to_string(), 60)
    }
}

/// Spells the values as the arguments of a call.
pub fn spell(values: &[Value]) -> String {
    values.iter().map(Value::to_string).collect::<Vec<_>>().join(", ")
}

/// Spells a set's member or a dict's key, within which any set is a frozen one.
fn as_key(value: &Value) -> String {
    match value {
        Value::Set(_) => format!("frozenset({value})"),
        Value::Tuple(items) if items.len() == 1 => format!("({},)", as_key(&items[0])),
        Value::Tuple(items) => format!("({})", Vec::from_iter(items.iter().map(as_key)).join(", ")),
        _ => value.to_string(),
    }
}

/// Spells it as Python source, where there is any.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => f.write_str("None"),
            Self::Bool(true) => f.write_str("True"),
            Self::Bool(false) => f.write_str("False"),
            Self::Int(number) => write!(f, "{number}"),
            Self::Big(digits) => f.write_str(digits),
            Self::Float(number) if number.is_finite() => write!(f, "{number:?}"),
            Self::Float(number) => write!(f, "float(\"{}\")", number.to_string().to_lowercase()),
            Self::Str(_) => write!(f, "{}", self.to_json()),
            Self::Bytes(bytes) => write!(f, "b\"{}\"", bytes.escape_ascii()),
            Self::List(items) => write!(f, "[{}]", spell(items)),
            Self::Tuple(items) => {
                write!(f, "({}{})", spell(items), if items.len() == 1 { "," } else { "" })
            }
            Self::Set(items) if items.is_empty() => f.write_str("set()"),
            Self::Set(items) => {
                write!(f, "{{{}}}", Vec::from_iter(items.iter().map(as_key)).join(", "))
            }
            Self::Made(recipe) => write!(f, "{}{}{}", recipe.before, recipe.data, recipe.after),
            Self::Dict(pairs) => {
                let pairs: Vec<_> =
                    pairs.iter().map(|(key, value)| format!("{}: {value}", as_key(key))).collect();
                write!(f, "{{{}}}", pairs.join(", "))
            }
            Self::Other { kind, .. } => write!(f, "<{kind} object>"),
        }
    }
}

//! Python values as plain data.

use std::fmt;

/// An argument or a returned value. It is compared here, never by the student's `__eq__`.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    None,
    Bool(bool),
    Int(i64),
    Str(String),
    List(Vec<Value>),
    /// Anything else, or anything too large to carry: the name of its type, and its truth.
    Other {
        kind: String,
        truthy: bool,
    },
}

impl Value {
    /// What Python's `bool` makes of it.
    pub fn truthy(&self) -> bool {
        match self {
            Self::None => false,
            Self::Bool(truthy) | Self::Other { truthy, .. } => *truthy,
            Self::Int(number) => *number != 0,
            Self::Str(text) => !text.is_empty(),
            Self::List(items) => !items.is_empty(),
        }
    }

    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::None => serde_json::Value::Null,
            Self::Bool(value) => (*value).into(),
            Self::Int(number) => (*number).into(),
            Self::Str(text) => text.as_str().into(),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Other { .. } => self.to_string().into(),
        }
    }
}

/// As Python source, where there is any.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => f.write_str("None"),
            Self::Bool(true) => f.write_str("True"),
            Self::Bool(false) => f.write_str("False"),
            Self::Int(number) => number.fmt(f),
            Self::Str(_) => self.to_json().fmt(f),
            Self::List(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", if index == 0 { "" } else { ", " })?;
                }
                f.write_str("]")
            }
            Self::Other { kind, .. } => write!(f, "<{kind} object>"),
        }
    }
}

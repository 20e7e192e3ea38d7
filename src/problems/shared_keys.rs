//! Defines the keys that several kinds of question have.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::keys::{Checked, Keys, RubricError, is_identifier, is_keyword};
use crate::model::Value;

/// These keys belong to every problem that calls a function.
#[derive(Deserialize, Serialize, JsonSchema)]
pub struct CallKeys {
    /// This is the name that is called. Most problems have a default.
    pub function: Option<String>,
    #[serde(default)]
    pub returns: Returns,
}

impl CallKeys {
    /// Reads the function's name, and what counts as a yes or a no from it.
    pub fn read(keys: &mut Keys, default: &str) -> Checked<(String, Returns)> {
        let Self { function, returns } = keys.read()?;
        let name = function.unwrap_or(default.into());
        let cause =
            format!("`{name}` is not a Python name. Give the name alone, such as {default}.");
        RubricError::unless(is_identifier(&name), "function", cause)?;
        let cause = format!("`{name}` is a keyword of Python's. Choose another name.");
        RubricError::unless(!is_keyword(&name), "function", cause)?;
        Ok((name, returns))
    }
}

/// This says what counts as a yes or a no.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Returns {
    #[default]
    Bool,
    Truthy,
}

impl Returns {
    /// Gives the yes or no in a returned value, if the rubric finds one there.
    pub fn truth(self, got: &Value) -> Option<bool> {
        (self == Self::Truthy || matches!(got, Value::Bool(_))).then(|| got.truthy())
    }
}

/// These keys say where an answer is, for the problems that ask for no one function.
#[derive(Deserialize, Serialize, JsonSchema)]
pub struct AnswerKeys {
    /// Students hand the answer in under this name. Tests import it by the same.
    pub file: Option<String>,
    /// This nbgrader id, tag or heading marks the question's place in a notebook. It is the id by default.
    pub cell: Option<String>,
}

impl AnswerKeys {
    /// Reads the names of the file and of the cell, for a question that runs the file.
    pub fn read(keys: &mut Keys) -> Checked<(String, String)> {
        let Self { file, cell } = keys.read()?;
        let file = file.unwrap_or(format!("{}.py", keys.id));
        let cause = "`file` must be a name that ends in .py or .ipynb. Add the ending.";
        let is_name = !file.split('/').any(|part| ["", ".", ".."].contains(&part));
        RubricError::unless(
            is_name && (file.ends_with(".py") || file.ends_with(".ipynb")),
            "file",
            cause,
        )?;
        Ok((file, cell.unwrap_or(keys.id.clone())))
    }
}

#[derive(Deserialize, Serialize, JsonSchema)]
pub struct ReferenceKey {
    /// This Python file of the teacher's holds a right answer.
    pub reference: Option<PathBuf>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
pub struct ReferenceKeys {
    /// This Python file of the teacher's holds a right answer.
    pub reference: Option<PathBuf>,
    /// A float must be this near to the reference's.
    pub tolerance: Option<f64>,
}

impl ReferenceKeys {
    pub fn read(keys: &mut Keys) -> Checked<Self> {
        let own: Self = keys.read()?;
        let is_sound = own.tolerance.is_none_or(|tolerance| (0.0..1.0).contains(&tolerance));
        RubricError::unless(is_sound, "tolerance", "`tolerance` must be at least 0 and below 1.")?;
        Ok(own)
    }
}

/// A key that takes a list also takes one item by itself.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum OneOrMore<T> {
    More(Vec<T>),
    One(T),
}

impl<T> OneOrMore<T> {
    pub fn into_vec(self) -> Vec<T> {
        match self {
            Self::One(only) => vec![only],
            Self::More(all) => all,
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMore<T> {
    // An untagged enum would lose the line and the cause of a mistake in an item.
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::{self, IntoDeserializer, value::SeqAccessDeserializer};
        struct Items<T>(std::marker::PhantomData<T>);
        impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Items<T> {
            type Value = OneOrMore<T>;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a name, or a list of names")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
                T::deserialize(text.into_deserializer()).map(OneOrMore::One)
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(items)).map(OneOrMore::More)
            }
        }
        deserializer.deserialize_any(Items(std::marker::PhantomData))
    }
}

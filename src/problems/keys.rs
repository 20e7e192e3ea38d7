//! Says how a problem reads its own keys of a question in the rubric.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_yaml::Mapping;

use crate::files::{self, yaml};
use crate::model::{Limits, Value};

/// Reading a part of the rubric gives its value, or the mistake in it.
pub type Checked<T> = Result<T, RubricError>;

/// A mistake in a question has no line yet. The rubric's reader finds that.
pub enum RubricError {
    Yaml(serde_yaml::Error),
    /// The key may be a dotted path, such as `bonus.0.under`.
    Key {
        key: String,
        cause: String,
    },
}

impl RubricError {
    /// Fails at `key` unless the rule holds. The cause should end with the next step.
    pub fn unless(holds: bool, key: &str, cause: impl Into<String>) -> Checked<()> {
        if holds { Ok(()) } else { Err(Self::at(key, cause)) }
    }

    pub fn at(key: &str, cause: impl Into<String>) -> Self {
        Self::Key { key: key.into(), cause: cause.into() }
    }
}

/// A private file is one of the teacher's that a key names. Answers and handouts never get it.
#[derive(Clone)]
pub struct PrivateFile {
    pub key: &'static str,
    pub path: PathBuf,
    pub source: String,
}

/// Each course module's source is found by its import name.
type Modules = BTreeMap<String, String>;

/// These are one question's keys, with what else of the rubric a problem may need.
pub struct Keys<'a> {
    pub yaml: &'a str,
    /// This dotted path leads to the question within the YAML.
    pub path: &'a str,
    pub folder: &'a Path,
    pub modules: &'a Modules,
    pub kind_name: &'static str,
    pub limits: Limits,
    /// Every key that has been read is noted here, with its value or its default.
    pub values: Mapping,
    pub private_files: Vec<PrivateFile>,
}

impl<'a> Keys<'a> {
    pub fn new(yaml: &'a str, path: &'a str, folder: &'a Path, modules: &'a Modules) -> Self {
        let (kind_name, limits, values, private_files) = Default::default();
        Self { yaml, path, folder, modules, kind_name, limits, values, private_files }
    }

    /// Reads a group of keys. The struct must ignore the keys that it does not know.
    pub fn read<T: DeserializeOwned + Serialize>(&mut self) -> Checked<T> {
        let group: T = yaml::read_at(self.yaml, self.path).map_err(RubricError::Yaml)?;
        let values = serde_yaml::to_value(&group).and_then(serde_yaml::from_value::<Mapping>);
        self.values.extend(values.map_err(RubricError::Yaml)?);
        Ok(group)
    }

    /// Reads the file that `key` names, which is relative to the rubric.
    pub fn private_file(&mut self, key: &'static str, file: &Path) -> Checked<String> {
        let path = self.folder.join(file);
        let bytes = files::read_file(&path, 1).map_err(|e| RubricError::at(key, e.to_string()))?;
        let source = files::decode(&bytes);
        let cause = format!("the {key} is also under `modules`, where answers could import it");
        let is_apart = self.modules.values().all(|module| *module != source);
        RubricError::unless(is_apart, key, format!("{cause}. Take it out."))?;
        self.private_files.push(PrivateFile { key, path, source: source.clone() });
        Ok(source)
    }
}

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

pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

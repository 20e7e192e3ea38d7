//! Reads the keys that any question has if it runs code.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::keys::{Checked, Keys, RubricError, is_identifier};
use crate::files;
use crate::model::DataFile;

/// A key that is not set is not stored, so that it changes no fingerprint.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
pub struct CodeKeys {
    /// An answer is wrong if it uses any of these, such as `sorted`, `.sort` or `while`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forbid: Vec<String>,
    /// An answer is wrong unless it uses all of these, such as `recursion`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub require: Vec<String>,
    /// This Python file runs before the answer, in its namespace.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    prelude: Option<PathBuf>,
    /// This Python file runs after the answer, and defines the function that is called.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    adapter: Option<PathBuf>,
    /// These files and folders are copied into the answer's scratch folder, and into the handout.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    files: Vec<PathBuf>,
}

/// People write these for a construct, but a rule would take each for the name of a function.
const NEAR_MISSES: [(&str, &str); 9] = [
    ("loops", "loop"),
    ("comprehensions", "comprehension"),
    ("lambdas", "lambda"),
    ("recursive", "recursion"),
    ("imports", "import"),
    ("classes", "class"),
    ("except", "try"),
    ("nonlocal", "global"),
    ("iteration", "loop"),
];
const OTHER_KEYWORDS: &str = "and as assert async await break continue def del elif else finally \
    from if in is match not or pass raise return with yield";

impl CodeKeys {
    /// Reads the keys, and puts the files that they name around every job of the question.
    pub fn read(keys: &mut Keys) -> Checked<Self> {
        let own: Self = keys.read()?;
        for (key, rules) in [("forbid", &own.forbid), ("require", &own.require)] {
            for (index, rule) in rules.iter().enumerate() {
                let is_loop = ["for", "while", "comprehension"].contains(&&**rule);
                let bans = |banned: &String| banned == rule || is_loop && banned == "loop";
                let is_banned = key == "require" && own.forbid.iter().any(bans);
                let both = || format!("`{rule}` is also under `forbid`. Take it out of one.");
                let mistake = mistake_in(rule).or(is_banned.then(both));
                mistake.map_or(Ok(()), |it| Err(RubricError::at(&format!("{key}.{index}"), it)))?;
            }
        }
        let mut source = |key, path: &Option<PathBuf>| {
            let files = path.as_ref().map(|path| keys.public_file(key, None, path)).transpose()?;
            Ok(files.and_then(|files| Some(files::decode(&files.first()?.bytes))))
        };
        let sources = (source("prelude", &own.prelude)?, source("adapter", &own.adapter)?);
        (keys.surroundings.prelude, keys.surroundings.adapter) = sources;

        // A file is found by its path from the rubric, and also by its own name if that is free.
        let (mut by_path, mut by_name) = (Vec::new(), Vec::new());
        for (index, path) in own.files.iter().enumerate() {
            let found = keys.public_file("files", Some(index), path)?;
            let above = Keys::name_in_course(path).rfind('/').map_or(0, |slash| slash + 1);
            let short =
                |file: &DataFile| DataFile { name: file.name[above..].into(), ..file.clone() };
            by_name.extend(found.iter().filter(|_| above > 0).map(short));
            by_path.extend(found);
        }
        let mut all: Vec<DataFile> = Vec::new();
        for file in by_path.into_iter().chain(by_name) {
            let is_within = |a: &str, b: &str| format!("{a}/").starts_with(&format!("{b}/"));
            if !all
                .iter()
                .any(|it| is_within(&it.name, &file.name) || is_within(&file.name, &it.name))
            {
                all.push(file);
            }
        }
        keys.surroundings.files = all.into();
        Ok(own)
    }
}

fn mistake_in(rule: &str) -> Option<String> {
    let is_near = |(typed, meant): &&(&str, &str)| {
        let is_misspelt = meant.len() > 6 && strsim::damerau_levenshtein(rule, meant) == 1;
        rule == *typed || is_misspelt
    };
    let is_name = rule.strip_prefix('.').unwrap_or(rule).split('.').all(is_identifier);
    match NEAR_MISSES.iter().find(is_near) {
        Some((_, meant)) => Some(format!("`{rule}` is no rule. Did you mean `{meant}`?")),
        None if is_name && !OTHER_KEYWORDS.split_whitespace().any(|word| word == rule) => None,
        None => Some(format!(
            "`{rule}` is no rule. Write a name such as `sorted`, a method such as `.sort`, or one of \
             for, while, loop, comprehension, lambda, recursion, import, global, class and try."
        )),
    }
}

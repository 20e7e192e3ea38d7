//! Defines a rubric, and the course folder around it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_yaml::Mapping;

use super::{LatePolicy, Question, released};
use crate::files;
use crate::model::{Error, Feedback, Result, fingerprint};

/// A course is a checked rubric with the files that it refers to.
#[derive(Clone)]
pub struct Course {
    pub rubric: Rubric,
    /// The built-in rubric has no path.
    pub path: Option<PathBuf>,
    /// This folder holds `cases/`, the roster and the overrides.
    pub folder: PathBuf,
    /// Each course module's source is found by its import name.
    pub modules: BTreeMap<String, String>,
}

/// A rubric says what the teacher asks, and what that is worth.
#[derive(Clone, Deserialize, Serialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a rubric, with `seed` and `questions`")]
pub struct Rubric<Q = Question> {
    #[serde(default = "first_format")]
    pub format: u32,
    #[serde(default)]
    pub title: String,
    /// The seed picks the cases. It is required, except for practice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// With this, the cases are the public ones.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub practice: bool,
    #[serde(default)]
    pub feedback: Feedback,
    /// Every answer may import these Python files.
    #[serde(default)]
    pub modules: Vec<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub late: Option<LatePolicy>,
    #[schemars(length(min = 1))]
    pub questions: Vec<Q>,
}

fn first_format() -> u32 {
    1
}

impl<Q> Rubric<Q> {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    pub(super) fn with_questions<R>(&self, questions: Vec<R>) -> Rubric<R> {
        let Self { format, seed, practice, feedback, .. } = *self;
        let (title, modules, late) = (self.title.clone(), self.modules.clone(), self.late.clone());
        Rubric { format, title, seed, practice, feedback, modules, late, questions }
    }
}

impl Course {
    /// Gives what students are asked, from `<id>.md`, or from `question.md` if there is one question.
    pub fn question_text(&self, question: &Question) -> Result<String> {
        let alone = (self.rubric.questions.len() == 1).then_some("question");
        let stems = [question.id.as_str()].into_iter().chain(alone);
        match stems.map(|stem| self.folder.join(format!("{stem}.md"))).find(|file| file.is_file()) {
            Some(file) => Ok(files::decode(&files::read_file(&file, 1)?)),
            None if question.is_marked_by_hand() => Ok(format!("## {}", question.id)),
            None => {
                let name = question.file().unwrap_or(question.function());
                Ok(format!("## {}\n\nWrite `{name}`.", question.id))
            }
        }
    }

    /// Drops the questions that are marked by hand, and the further runs that only marks need.
    pub fn strip_for_golf(&mut self) -> Result<()> {
        self.rubric.questions.retain(|question| !question.is_marked_by_hand());
        self.rubric.questions.iter_mut().for_each(Question::strip_for_golf);
        let cause = "every question is marked by hand, so there is no hole to play. Add one.";
        if self.rubric.questions.is_empty() { Err(Error::Input(cause.into())) } else { Ok(()) }
    }

    /// Hashes the parsed rubric and its files, so that the rubric's formatting does not matter.
    pub fn fingerprint(&self) -> Result<String> {
        let rubric = self.rubric.with_questions(self.keys(|question| question.keys.clone()));
        hash_as_json((rubric, &self.modules, self.private_sources()))
    }

    /// Hashes all that can change a verdict on one question, apart from the cases.
    pub fn fingerprint_of_question(&self, question: &Question) -> Result<String> {
        let sources = self.private_sources().remove(&*question.id);
        let keys = released::with_every_key(question.keys_without_points());
        hash_as_json((self.rubric.seed, keys, &self.modules, sources))
    }

    /// Hashes that for all the questions together, as the first format of a contest stores it.
    pub fn fingerprint_of_rules(&self) -> Result<String> {
        let keys = self.keys(Question::keys_without_points);
        hash_as_json((self.rubric.seed, keys, &self.modules, self.private_sources()))
    }

    fn keys(&self, of: impl Fn(&Question) -> Mapping) -> Vec<Mapping> {
        self.rubric.questions.iter().map(of).map(released::with_every_key).collect()
    }

    /// Joins the files of each question that has any, under its id.
    fn private_sources(&self) -> BTreeMap<&str, String> {
        let mut sources: BTreeMap<&str, String> = BTreeMap::new();
        for question in &self.rubric.questions {
            for file in &question.private_files {
                *sources.entry(&question.id).or_default() += &file.source;
            }
            for bytes in question.public_contents() {
                *sources.entry(&question.id).or_default() += &fingerprint(&[bytes]);
            }
        }
        sources
    }
}

fn hash_as_json(value: impl Serialize) -> Result<String> {
    let json = serde_json::to_vec(&value).map_err(|error| Error::Grader(error.to_string()))?;
    Ok(fingerprint(&[&json]))
}

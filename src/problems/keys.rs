//! Says how a problem reads its own keys of a question in the rubric.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use serde::{Serialize, de::DeserializeOwned};
use serde_yaml::Mapping;

use crate::files::{self, yaml};
use crate::model::{DataFile, Limits};
use crate::runner::Job;

/// The files under a question's `files` may have this size in all.
const FILES_MB: u64 = 64;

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
    /// A key that the problem needs is not there.
    Lacking {
        key: &'static str,
        cause: String,
    },
}

impl RubricError {
    /// Fails at `key` unless the rule holds. The cause should end with the next step.
    pub fn unless(holds: bool, key: &str, cause: impl Into<String>) -> Checked<()> {
        if holds { Ok(()) } else { Err(Self::at(key, cause)) }
    }

    pub fn lacking(key: &'static str, cause: impl Into<String>) -> Self {
        Self::Lacking { key, cause: cause.into() }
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
    /// It must keep this name in a copy of the course.
    pub name: Option<String>,
    pub source: String,
}

/// A public file is a file or a folder that a key names, and that students get too.
#[derive(Clone)]
pub struct PublicFile {
    pub key: &'static str,
    pub name: String,
    pub contents: Vec<DataFile>,
}

/// Each course module's source is found by its import name.
type Modules = BTreeMap<String, String>;

/// These are one question's keys, with what else of the rubric a problem may need.
pub struct Keys<'a> {
    pub yaml: &'a str,
    /// This dotted path leads to the question within the YAML.
    pub path: &'a str,
    pub folder: &'a Path,
    pub id: String,
    /// `partial` names these parts.
    pub parts: Vec<String>,
    /// This job holds what goes around any code of the question: modules, prelude, adapter and files.
    pub surroundings: Job,
    pub kind_name: &'static str,
    pub limits: Limits,
    /// Every key that has been read is noted here, with its value or its default.
    pub values: Mapping,
    pub private_files: Vec<PrivateFile>,
    pub public_files: Vec<PublicFile>,
}

impl<'a> Keys<'a> {
    pub fn new(yaml: &'a str, path: &'a str, folder: &'a Path, modules: &Modules) -> Self {
        let (id, parts, kind_name, limits, values, private_files, public_files) =
            Default::default();
        let surroundings = Job { modules: modules.clone(), ..Job::default() };
        Self {
            yaml,
            path,
            folder,
            id,
            parts,
            surroundings,
            kind_name,
            limits,
            values,
            private_files,
            public_files,
        }
    }

    /// Reads a group of keys. The struct must ignore the keys that it does not know.
    pub fn read<T: DeserializeOwned + Serialize>(&mut self) -> Checked<T> {
        let group: T = yaml::read_at(self.yaml, self.path).map_err(RubricError::Yaml)?;
        let values = serde_yaml::to_value(&group).and_then(serde_yaml::from_value::<Mapping>);
        self.values.extend(values.map_err(RubricError::Yaml)?);
        Ok(group)
    }

    /// Puts the question's surroundings around a job.
    pub fn surround(&self, job: Job) -> Job {
        let Job { modules, prelude, adapter, files, .. } = self.surroundings.clone();
        // Where the guards cannot hold writing to the scratch folder, only such questions allow it.
        let signs =
            ["open(", "write_text", "tmp_path", "tmpdir", "tempfile", "capfd", "caplog", "to_csv"];
        let sources = self.private_files.iter().map(|file| &file.source).chain(&prelude);
        let mut sources = sources.chain(&adapter);
        let must_write =
            sources.any(|it| signs.iter().any(|sign| it.contains(sign))) || !files.is_empty();
        let files = files.iter().chain(&*job.files).cloned().collect();
        Job { modules, prelude, adapter, files, must_write, ..job }
    }

    pub fn limits_for_reference(&self) -> Limits {
        Limits { cpu_seconds: 3.0 * self.limits.cpu_seconds, ..self.limits }
    }

    /// Gives a file's path from the rubric with `/` between its parts, or only its last part if the
    /// path leaves the course.
    pub fn name_in_course(path: &Path) -> String {
        let parts = path.components().filter(|part| *part != Component::CurDir);
        let names = Vec::from_iter(parts.clone().map(|part| part.as_os_str().to_string_lossy()));
        match parts.clone().all(|part| matches!(part, Component::Normal(_))) {
            true => names.join("/"),
            false => path.file_name().unwrap_or_default().to_string_lossy().into(),
        }
    }

    /// Reads the file that `key` names, which is relative to the rubric.
    pub fn private_file(&mut self, key: &'static str, file: &Path) -> Checked<String> {
        self.read_private(key, key, None, file)
    }

    /// Reads the file at `index` in the list under `key`, and gives its name and its text.
    pub fn named_private_file(
        &mut self,
        key: &'static str,
        index: usize,
        file: &Path,
    ) -> Checked<(String, String)> {
        let name = Self::name_in_course(file);
        Ok((name.clone(), self.read_private(key, &format!("{key}.{index}"), Some(name), file)?))
    }

    fn read_private(
        &mut self,
        key: &'static str,
        place: &str,
        name: Option<String>,
        file: &Path,
    ) -> Checked<String> {
        let path = self.folder.join(file);
        let bytes =
            files::read_file(&path, 1).map_err(|e| RubricError::at(place, e.to_string()))?;
        let source = files::decode(&bytes);
        let cause = format!("the {key} is also under `modules`, where answers could import it");
        let is_apart = self.surroundings.modules.values().all(|module| *module != source);
        RubricError::unless(is_apart, place, format!("{cause}. Take it out."))?;
        self.private_files.push(PrivateFile { key, path, name, source: source.clone() });
        Ok(source)
    }

    /// Reads the file or the folder that `key` names, or that stands at `index` in its list.
    pub fn public_file(
        &mut self,
        key: &'static str,
        index: Option<usize>,
        file: &Path,
    ) -> Checked<Vec<DataFile>> {
        let place = index.map_or(key.into(), |index| format!("{key}.{index}"));
        let (name, path) = (Self::name_in_course(file), self.folder.join(file));
        let is_secret =
            name.is_empty() || name.to_lowercase() == "cases" || name.starts_with("rubric.y");
        let cause =
            "students would get the rubric or your cases with this. Name the files one by one.";
        RubricError::unless(!is_secret, &place, cause)?;
        let mistake = |error: crate::model::Error| RubricError::at(&place, error.to_string());
        let is_folder = index.is_some() && path.is_dir();
        let paths =
            if is_folder { files::files_in(&path).map_err(mistake)? } else { vec![path.clone()] };
        let earlier = self.public_files.iter().flat_map(|file| &file.contents);
        let (mut size, mut contents) =
            (earlier.map(|it| it.bytes.len() as u64).sum::<u64>(), Vec::new());
        for found in paths {
            let bytes = files::read_file(&found, FILES_MB).map_err(mistake)?;
            size += bytes.len() as u64;
            let cause =
                format!("a question's files are over the limit of {FILES_MB} MB. Remove some.");
            RubricError::unless(size <= FILES_MB << 20, &place, cause)?;
            let below = found.strip_prefix(&path).unwrap_or(Path::new(""));
            contents.push(DataFile {
                name: Self::name_in_course(&Path::new(&name).join(below)),
                bytes,
            });
        }
        self.public_files.push(PublicFile { key, name, contents: contents.clone() });
        Ok(contents)
    }
}

pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// Tells whether Python reserves the word.
pub fn is_keyword(word: &str) -> bool {
    const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif \
    else except finally for from global if import in is lambda nonlocal not or pass raise return try \
    while with yield";
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}

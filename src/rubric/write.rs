//! Makes the files of a new course, or of a copy of one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use include_dir::{Dir, DirEntry, include_dir};
use serde_yaml::{Mapping, Value};

use super::Course;
use crate::files;
use crate::model::{DataFile, Error, Result};
use crate::problems::PublicFile;

/// These files make a course of golf holes.
pub static CLASSIC_HOLES: &[Dir] = &[include_dir!("$CARGO_MANIFEST_DIR/holes/classic")];

/// Gives the text of a new course's rubric.
pub fn starter_rubric(folders: &[Dir], seed: u64) -> String {
    let rest = folders.iter().filter_map(|folder| folder.get_file("rubric.yaml")?.contents_utf8());
    let seed = format!("seed: {seed:<16}    # picks the cases; keep it from students");
    format!("format: 1\n{seed}\n{}", String::from_iter(rest))
}

/// Lists the files of a new course by their paths in it. The rubric comes last.
pub fn starter(folders: &'static [Dir], seed: u64) -> Vec<(&'static Path, Vec<u8>)> {
    let rubric = Path::new("rubric.yaml");
    let mut entries: Vec<&DirEntry> = folders.iter().flat_map(Dir::entries).collect();
    let mut found = Vec::new();
    while let Some(entry) = entries.pop() {
        match entry {
            _ if entry.path() == rubric => {}
            _ if entry.path().iter().any(|name| files::is_litter(&name.to_string_lossy())) => {}
            DirEntry::Dir(folder) => entries.extend(folder.entries()),
            DirEntry::File(file) => found.push((file.path(), file.contents().into())),
        }
    }
    found.push((rubric, starter_rubric(folders, seed).into()));
    found
}

/// Lists the files of a copy of the course, with every file that its rubric names.
pub fn portable(course: &Course) -> Result<Vec<(String, Vec<u8>)>> {
    let file = |(name, source): (&String, &String)| (format!("{name}.py"), source.clone().into());
    let mut files: Vec<(String, Vec<u8>)> = course.modules.iter().map(file).collect();
    let mut rubric = course.rubric.with_questions::<Mapping>(Vec::new());
    // A copy grades one piece of work at a time, and is not told when that was handed in.
    rubric.late = None;
    rubric.modules = files.iter().map(|(name, _)| name.into()).collect();
    for question in &course.rubric.questions {
        let mut keys = question.keys.clone();
        let mut named: BTreeMap<&str, Vec<Value>> = BTreeMap::new();
        let private = question.private_files.iter().map(|file| {
            let name = file.name.clone().unwrap_or(format!(
                "{}s/{}.py",
                file.key.trim_end_matches('s'),
                question.id
            ));
            let contents = vec![DataFile { name: name.clone(), bytes: file.source.clone().into() }];
            PublicFile { key: file.key, name, contents }
        });
        for PublicFile { key, name, contents } in private.chain(question.public_files.clone()) {
            // Another question may have a different file of the same name.
            let is_taken = |it: &DataFile| {
                files.iter().any(|(name, bytes)| *name == it.name && *bytes != it.bytes)
            };
            let folder = if contents.iter().any(is_taken) {
                format!("{}/", question.id)
            } else {
                String::new()
            };
            named.entry(key).or_default().push(format!("{folder}{name}").into());
            files.extend(
                contents.into_iter().map(|file| (format!("{folder}{}", file.name), file.bytes)),
            );
        }
        for (key, mut names) in named {
            let is_list = names.len() > 1 || keys.get(key).is_some_and(Value::is_sequence);
            let value = if is_list { names.into() } else { names.swap_remove(0) };
            keys.get_mut(key).into_iter().for_each(|old| *old = value.clone());
        }
        // What is unset or empty needs no line. An empty list of imports does say something.
        let is_empty = |value: &Value| value.as_sequence().is_some_and(Vec::is_empty);
        keys.retain(|key, value| !value.is_null() && (key == "imports" || !is_empty(value)));
        rubric.questions.push(keys);
    }
    let text = serde_yaml::to_string(&rubric).map_err(|error| Error::Grader(error.to_string()))?;
    let mut seen = BTreeSet::new();
    files.retain(|(name, _)| seen.insert(name.clone()));
    files.insert(0, ("rubric.yaml".into(), text.into()));
    Ok(files)
}

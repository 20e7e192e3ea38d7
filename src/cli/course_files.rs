//! Finds the roster, the overrides and the extensions beside the rubric, under the names that people give them.

use std::path::{Path, PathBuf};

use super::output;
use crate::contest::export;
use crate::files::{self, sheet};
use crate::model::{Error, Result, text};
use crate::rubric::Course;
use crate::submissions::Roster;

/// Reads the roster that is `named`, or else the course's own, or else the one that a contest's
/// entries were exported with, to one of these `paths`.
pub fn roster(course: &Course, named: Option<&Path>, paths: &[PathBuf]) -> Result<Option<Roster>> {
    let path = named.map_or_else(|| find(course, "roster"), |path| Ok(Some(path.to_owned())))?;
    let exported =
        || paths.iter().map(|path| path.join(export::ROSTER)).find(|path| path.is_file());
    path.or_else(exported).as_deref().map(Roster::read).transpose()
}

/// Finds the course's sheet that is called `word`. Any other file with that word in its name is
/// named in a warning.
pub fn find(course: &Course, word: &str) -> Result<Option<PathBuf>> {
    let listed = std::fs::read_dir(&course.folder).into_iter().flatten().flatten();
    let mut found = Vec::new();
    for path in listed.map(|entry| entry.path()) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_other = files::is_litter(&name)
            || path.is_dir()
            || ["lock", "py"].contains(&&*files::ending(&path));
        let stem = name.split('.').next().unwrap_or_default();
        let is_misspelt = strsim::damerau_levenshtein(stem, word) == 1;
        if (name.contains(word.trim_end_matches('s')) || is_misspelt) && !is_other {
            found.push((likeness(&name, word), path.strip_prefix(".").unwrap_or(&path).to_owned()));
        }
    }
    let misplaced =
        ["reports", "submissions"].map(|it| course.folder.join(it).join(format!("{word}.csv")));
    for path in misplaced.iter().filter(|path| path.exists()) {
        output::warn(&format!(
            "{} was not read as the {word} file. Move it beside the rubric",
            path.display()
        ));
    }
    found.sort();
    let best = found.first().map_or(Likeness::Unsure, |(likeness, _)| *likeness);
    let rivals =
        found.iter().filter(|(likeness, _)| *likeness == best).map(|(_, path)| path.display());
    if best == Likeness::Decorated && rivals.clone().count() > 1 {
        let cause = format!("which of {} is the {word} file?", text::list(rivals));
        return Err(Error::Input(format!("{cause} Keep one, or call it {word}.csv.")));
    }
    let chosen = (best != Likeness::Unsure).then(|| found.remove(0).1);
    let advice = match &chosen {
        Some(chosen) => format!("as {} was", chosen.display()),
        None => format!("as it is not called {word}.csv"),
    };
    for (_, other) in found {
        output::warn(&format!("{} was not read, {advice}", other.display()));
    }
    if let Some(path) = chosen.as_ref().filter(|_| best == Likeness::Decorated) {
        output::note(&format!("reading {} as the {word} file", path.display()));
    }
    Ok(chosen)
}

/// This says how surely a name is the wanted one. The surest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Exact,
    /// A spreadsheet or a browser has added to the name, or it is in another format.
    Decorated,
    Unsure,
}

fn likeness(name: &str, word: &str) -> Likeness {
    let (stem, endings) = name.split_once('.').unwrap_or((name, ""));
    let Some(added) = stem.strip_prefix(word).or(stem.strip_prefix(word.trim_end_matches('s')))
    else {
        return Likeness::Unsure;
    };
    let added = added.trim_matches(|c: char| "-() ".contains(c) || c.is_ascii_digit());
    let is_numbered = stem.ends_with(')') || !stem.contains(|c: char| c.is_ascii_digit());
    let is_sheet = endings.split('.').all(|ending| sheet::ENDINGS.contains(&ending));
    if stem == word && ["csv", "tsv", "csv.txt", "csv.csv"].contains(&endings) {
        Likeness::Exact
    } else if is_sheet && (added.is_empty() && is_numbered || added == "sheet" || added == word) {
        Likeness::Decorated
    } else {
        Likeness::Unsure
    }
}

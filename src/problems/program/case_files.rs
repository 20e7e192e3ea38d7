//! Reads and writes a program's cases as files: `NAME.in`, `NAME.args`, and `NAME.out` or `NAME.ans`.

use std::path::{Path, PathBuf};

use super::judging::{self, Program};
use crate::files;
use crate::model::{Case, EXAMPLES, Error, Result};
use crate::problems::{CaseFiles, Context, TeacherCases};

const ENDINGS: [&str; 4] = ["in", "args", "out", "ans"];

/// Splits a file's name into the case's name and its ending, less any `.txt` that an editor added.
fn name_and_ending(path: &Path) -> Option<(String, usize)> {
    let file = path.file_name()?.to_string_lossy();
    let (name, ending) = file.strip_suffix(".txt").unwrap_or(&file).rsplit_once('.')?;
    Some((name.into(), ENDINGS.iter().position(|known| ending.eq_ignore_ascii_case(known))?))
}

/// Lists the files of the same case as `path`, by the positions of their endings.
fn files_of_case(path: &Path, name: &str) -> Vec<(usize, PathBuf)> {
    let spellings =
        |ending: &str| [ending.to_owned(), ending.to_uppercase(), format!("{ending}.txt")];
    let find = |(at, ending): (usize, &str)| {
        let is_own = name_and_ending(path).is_some_and(|(_, own)| own == at);
        let others =
            spellings(ending).map(|ending| path.with_file_name(format!("{name}.{ending}")));
        Some((at, is_own.then(|| path.to_owned()).or(others.into_iter().find(|it| it.is_file()))?))
    };
    ENDINGS.into_iter().enumerate().filter_map(find).collect()
}

impl CaseFiles for Program {
    /// The first of a case's files stands for the whole case, and the others give nothing.
    fn read(&self, context: &Context, path: &Path, _: &str) -> Result<TeacherCases> {
        let mut own = TeacherCases::default();
        let Some((name, _)) = name_and_ending(path) else {
            own.warn(path, 1, "left out, as a case's files end in .in, .args, .out or .ans");
            return Ok(own);
        };
        let (found, mut texts) = (files_of_case(path, &name), [const { None }; 4]);
        if found.first().is_none_or(|(_, first)| first != path) {
            return Ok(own);
        }
        for (at, file) in found {
            texts[at] = Some(files::decode(&files::read_file(&file, 8)?));
        }
        let [stdin, argv, out, ans] = texts;
        if out.is_some() && ans.is_some() && out != ans {
            let cause = format!("{name}.out and {name}.ans differ. Remove the wrong one.");
            return Err(Error::in_file(path, cause));
        } else if out.is_none() && ans.is_none() && self.reference.is_none() {
            let cause = format!("has no {name}.out. Add that, or a `reference` to the question.");
            return Err(Error::in_file(path, cause));
        }
        let argv = Vec::from_iter(argv.as_deref().unwrap_or("").trim_end_matches('\n').lines());
        let family = if self.is_public(path) { EXAMPLES } else { "teacher" };
        let case = judging::case(family, &stdin.unwrap_or_default(), &argv, out.or(ans));
        own.cases =
            self.completed(context, vec![case]).map_err(|error| match error.is_transient {
                true => error.into(),
                false => Error::in_file(path, format!("{error}.")),
            })?;
        Ok(own)
    }

    fn dialect(&self) -> String {
        self.id.clone()
    }

    fn is_public(&self, path: &Path) -> bool {
        let names = path.iter().rev().take(2).map(|name| name.to_string_lossy().to_lowercase());
        let mut names = names.filter(|name| *name != self.id.to_lowercase());
        names.any(|name| name.starts_with("example") || name.starts_with("sample"))
    }

    fn write(&self, cases: &[Case]) -> Option<Vec<(&'static str, String)>> {
        let case = cases.last()?;
        let argv: String = judging::argv(case).iter().map(|word| format!("{word}\n")).collect();
        let mut files = vec![("in", judging::stdin(case).to_owned()), ("args", argv)];
        files.retain(|(_, text)| !text.is_empty());
        files.push(("out", judging::expected_output(case).into()));
        Some(files)
    }
}

//! Reads and checks `rubric.yaml`.

mod checks;
mod locate;
mod mistakes;

use std::collections::BTreeMap;
use std::path::Path;

use crate::model::{Course, Error, Result, Rubric, text};

/// The exam's rubric, which is used where a course has none and is the start of a new one.
const EXAM: &str = include_str!("exam.yaml");

pub fn built_in() -> Result<Course> {
    let rubric = parse(Path::new("the built-in rubric"), EXAM)?;
    Ok(Course { rubric, path: None, folder: ".".into(), modules: BTreeMap::new() })
}

/// The text of a new course's rubric.
pub fn template(seed: u64) -> String {
    EXAM.replace("seed: 2018            ", &format!("seed: {seed:<16}"))
}

/// The rubric's text for a copy of the course that has its modules right beside it.
pub fn portable(course: &Course) -> Result<String> {
    let modules = course.modules.keys().map(|name| format!("{name}.py").into()).collect();
    serde_yaml::to_string(&Rubric { modules, ..course.rubric.clone() })
        .map_err(|e| Error::Grader(e.to_string()))
}

pub fn load(path: &Path) -> Result<Course> {
    let source = text::decode(&text::read_file(path, 1)?);
    let rubric = parse(path, &source)?;
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let mut modules = BTreeMap::new();
    for (index, file) in rubric.modules.iter().enumerate() {
        let line = || locate::line(&source, &format!("modules.{index}"));
        let bytes =
            text::read_file(&folder.join(file), 1).map_err(|e| Error::at_line(path, line(), e))?;
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        modules.insert(name, text::decode(&bytes));
    }
    Ok(Course { rubric, path: Some(path.to_owned()), folder: folder.to_owned(), modules })
}

fn parse(path: &Path, source: &str) -> Result<Rubric> {
    // Word processors and web pages indent with no-break spaces, and curl their quotes.
    let source = &source.replace('\u{a0}', " ").replace(": “", ": \"").replace("”\n", "\"\n");
    let at = |line: usize, cause: String| {
        let shown =
            text::one_line(source.lines().nth(line.saturating_sub(1)).unwrap_or_default(), 120);
        Error::at_line(path, line, format!("{cause}\n{line:>5} | {shown}"))
    };
    let rubric: Rubric = serde_yaml::from_str(source).map_err(|error| {
        let (line, cause) = mistakes::explain(source, &error);
        at(line, cause)
    })?;
    match checks::first_mistake(&rubric) {
        Some((place, cause)) => Err(at(locate::line(source, &place), cause)),
        None => Ok(rubric),
    }
}

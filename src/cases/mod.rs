//! Builds a question's suite from the generated cases and the teacher's own.

pub mod export;

use std::path::{Path, PathBuf};

use crate::model::{Case, Course, Error, Question, Result, Rng, text};
use crate::problems::Problem;

pub const FILE_LIMIT_MB: u64 = 16;
const MOST_OWN_CASES: usize = 20_000;

/// Cases in the order in which they are called, and warnings about the files they came from.
#[derive(Default)]
pub struct Cases {
    pub cases: Vec<Case>,
    pub warnings: Vec<String>,
}

/// The secret suite: everything, shuffled by the seed.
pub fn secret(course: &Course, question: &Question, problem: &dyn Problem) -> Result<Cases> {
    let own = own(course, question, problem)?;
    let mut rng = Rng::new(course.rubric.seed, "suite");
    let mut groups = problem.cases(&mut rng);
    groups.extend(own.cases.into_iter().map(|case| vec![case]));
    rng.shuffle(&mut groups);
    Ok(Cases { cases: groups.into_iter().flatten().collect(), warnings: own.warnings })
}

/// Cases that may be published. They come from a stream of their own, so they reveal nothing of
/// a secret suite, even one with the same seed.
pub fn practice(problem: &dyn Problem, seed: u64) -> Vec<Case> {
    let mut rng = Rng::new(seed, "practice");
    let mut groups = problem.cases(&mut rng);
    rng.shuffle(&mut groups);
    groups.into_iter().flatten().collect()
}

/// Where the teacher's cases for all questions are.
pub fn folder(course: &Course) -> PathBuf {
    course.folder.join("cases")
}

/// Everything in `cases/`, less the folders named after other questions.
fn own(course: &Course, question: &Question, problem: &dyn Problem) -> Result<Cases> {
    let root = folder(course);
    if !root.is_dir() {
        return Ok(Cases::default());
    }
    let others = course.rubric.questions.iter().filter(|other| other.id != question.id);
    let theirs: Vec<PathBuf> = others.map(|other| root.join(&other.id)).collect();
    let mut files = files_in(&root)?;
    files.retain(|file| !theirs.iter().any(|folder| file.starts_with(folder)));
    read_files(&files, problem)
}

/// The cases in the named files and folders.
pub fn read(paths: &[PathBuf], problem: &dyn Problem) -> Result<Cases> {
    let listed =
        |path: &PathBuf| if path.is_dir() { files_in(path) } else { Ok(vec![path.clone()]) };
    read_files(&paths.iter().map(listed).collect::<Result<Vec<_>>>()?.concat(), problem)
}

fn read_files(files: &[PathBuf], problem: &dyn Problem) -> Result<Cases> {
    let mut all = Cases::default();
    for file in files {
        let (cases, warnings) =
            problem.read_cases(file, &text::decode(&text::read_file(file, FILE_LIMIT_MB)?))?;
        all.cases.extend(cases);
        all.warnings.extend(warnings);
        if all.cases.len() > MOST_OWN_CASES {
            return Err(Error::in_file(
                file,
                format!("passes the limit of {MOST_OWN_CASES} cases. Remove some."),
            ));
        }
    }
    Ok(all)
}

/// The files under `folder`, in order, less litter.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let walk = walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name().min_depth(1);
    for entry in walk
        .into_iter()
        .filter_entry(|entry| !text::is_litter(&entry.file_name().to_string_lossy()))
    {
        let entry = entry.map_err(|error| Error::unreadable(folder, &error.into()))?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

//! Builds a question's suite from the generated cases and the teacher's own.

pub mod export;

use std::path::{Path, PathBuf};

use crate::files;
use crate::model::{Case, Course, Error, ProblemKind, Question, Result, Rng};
use crate::problems::Problem;
use crate::runner::{GraderError, Runner};

pub const FILE_LIMIT_MB: u64 = 16;
const MOST_OWN_CASES: usize = 20_000;

/// Cases in the order in which they are called, and warnings about the files they came from.
#[derive(Default)]
pub struct Cases {
    pub cases: Vec<Case>,
    pub warnings: Vec<String>,
}

/// A problem, and what it needs to make its cases.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub problem: &'a dyn Problem,
    pub runner: &'a Runner,
}

/// The secret suite: everything, shuffled by the seed. The inner error is the problem's own.
pub fn secret(
    course: &Course,
    question: &Question,
    source: Source,
) -> Result<std::result::Result<Cases, GraderError>> {
    let purpose = if course.rubric.practice { "practice" } else { "suite" };
    let mut rng = Rng::new(course.rubric.seed(), purpose);
    let mut groups = match source.problem.cases(&mut rng, source.runner) {
        Ok(groups) => groups,
        Err(fault) => return Ok(Err(fault)),
    };
    let own = own(course, question, source)?;
    groups.extend(own.cases.into_iter().map(|case| vec![case]));
    rng.shuffle(&mut groups);
    Ok(Ok(Cases { cases: groups.into_iter().flatten().collect(), warnings: own.warnings }))
}

/// Cases that may be published. They come from a stream of their own, so they reveal nothing of
/// a secret suite, even one with the same seed.
pub fn practice(source: Source, seed: u64) -> std::result::Result<Vec<Case>, GraderError> {
    let mut rng = Rng::new(seed, "practice");
    let mut groups = source.problem.cases(&mut rng, source.runner)?;
    rng.shuffle(&mut groups);
    Ok(groups.into_iter().flatten().collect())
}

/// Where the teacher's cases for all questions are.
pub fn folder(course: &Course) -> PathBuf {
    course.folder.join("cases")
}

/// The question's own folder in `cases/`. The files that are in no question's folder are for the
/// first checker, or else the first question, and for any others that are like it.
fn own(course: &Course, question: &Question, source: Source) -> Result<Cases> {
    let root = folder(course);
    if !root.is_dir() {
        return Ok(Cases::default());
    }
    let questions = &course.rubric.questions;
    let kind = |question: &Question| {
        (question.problem, question.variant, question.size, question.reference.clone())
    };
    let first =
        questions.iter().find(|other| other.problem == ProblemKind::Checker).or(questions.first());
    let mut files = files_in(&root)?;
    files.retain(|file| {
        match questions.iter().find(|other| file.starts_with(root.join(&other.id))) {
            Some(owner) => owner.id == question.id,
            None => first.map(kind) == Some(kind(question)),
        }
    });
    read_files(&files, source)
}

/// The cases in the named files and folders.
pub fn read(paths: &[PathBuf], source: Source) -> Result<Cases> {
    let listed =
        |path: &PathBuf| if path.is_dir() { files_in(path) } else { Ok(vec![path.clone()]) };
    read_files(&paths.iter().map(listed).collect::<Result<Vec<_>>>()?.concat(), source)
}

fn read_files(files: &[PathBuf], source: Source) -> Result<Cases> {
    let mut all = Cases::default();
    for file in files {
        let (cases, warnings) = source.problem.read_cases(
            file,
            &files::decode(&files::read_file(file, FILE_LIMIT_MB)?),
            source.runner,
        )?;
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
        .filter_entry(|entry| !files::is_litter(&entry.file_name().to_string_lossy()))
    {
        let entry = entry.map_err(|error| Error::unreadable(folder, &error.into()))?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

//! Reads the teacher's own cases, which are kept in the course's `cases/` folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::files::{self, files_in};
use crate::model::{Case, Error, Result, Value, fingerprint, text};
use crate::problems::{Context, TeacherCases};
use crate::rubric::{Course, Question};

pub const FILE_LIMIT_MB: u64 = 16;
const MOST_CASES: usize = 20_000;

/// Gives the course's folder of cases, whatever the letter case of its name.
pub fn folder(course: &Course) -> PathBuf {
    let spellings = ["cases", "Cases", "CASES"].map(|name| course.folder.join(name));
    spellings.iter().find(|folder| folder.is_dir()).unwrap_or(&spellings[0]).clone()
}

/// Reads the question's own folder in `cases/`. The files that are in no question's folder are for
/// one question, which `Kind::takes_loose_cases` picks, and for any others that are like it.
pub fn of_course(context: &Context, course: &Course, question: &Question) -> Result<TeacherCases> {
    let (files, warnings) = files_of(course, question)?;
    let mut own = read(context, question, &files)?;
    own.warnings.extend(warnings);
    Ok(own)
}

/// Lists the files that `of_course` reads, and gives warnings about their places.
pub fn files_of(course: &Course, question: &Question) -> Result<(Vec<PathBuf>, Vec<String>)> {
    let (root, questions) = (folder(course), &course.rubric.questions);
    let sort = |q: &Question| (q.kind.name, q.problem().case_files().map(|files| files.dialect()));
    let first = questions.iter().find(|other| other.kind.takes_loose_cases).or(questions.first());
    let mut files = if root.is_dir() { files_in(&root)? } else { Vec::new() };
    let mut strays = BTreeSet::new();
    files.retain(|file| {
        let below = file.parent().and_then(|parent| parent.strip_prefix(&root).ok());
        let name =
            below.and_then(|below| below.iter().next()).unwrap_or_default().to_string_lossy();
        let exact = questions.iter().find(|other| other.id == name);
        let owner =
            exact.or(questions.iter().find(|it| it.id.to_lowercase() == name.to_lowercase()));
        if let Some(owner) = owner {
            return owner.id == question.id;
        }
        let is_taken = first.map(sort) == Some(sort(question));
        strays.extend(
            (is_taken && questions.len() > 1 && !name.is_empty()).then(|| root.join(&*name)),
        );
        is_taken
    });
    let warning = |folder: &PathBuf| {
        let (folder, id) = (folder.display(), &question.id);
        format!("{folder} is named after no question, so its cases go to {id}. Is it misnamed?")
    };
    Ok((files, strays.iter().map(warning).collect()))
}

/// Reads the cases in the named files and folders.
pub fn read(context: &Context, question: &Question, paths: &[PathBuf]) -> Result<TeacherCases> {
    let list = |path: &PathBuf| if path.is_dir() { files_in(path) } else { Ok(vec![path.clone()]) };
    let mut all = TeacherCases::default();
    for file in paths.iter().map(list).collect::<Result<Vec<_>>>()?.concat() {
        let text = files::decode(&files::read_file(&file, FILE_LIMIT_MB)?);
        let Some(case_files) = question.problem().case_files() else {
            let file = file.display();
            all.warnings.push(format!("{file}: left out, as this problem takes no cases of yours"));
            continue;
        };
        let own = case_files.read(context, &file, &text)?;
        all.cases.extend(own.cases);
        all.warnings.extend(own.warnings);
        if all.cases.len() > MOST_CASES {
            let cause = format!("passes the limit of {MOST_CASES} cases. Remove some.");
            return Err(Error::in_file(&file, cause));
        }
    }
    Ok(all)
}

/// Adds the cases of one counterexample to the course, and says in which file. Gives None if the
/// problem takes none.
pub fn save(course: &Course, question: &Question, cases: &[Case]) -> Result<Option<PathBuf>> {
    let mut place = folder(course);
    place.extend((course.rubric.questions.len() > 1).then_some(&question.id));
    write(&place, "hunted", question, cases)
}

/// Adds cases to the question's own folder, each as a file of its own, and gives that folder.
pub fn save_grown(course: &Course, question: &Question, cases: &[Case]) -> Result<PathBuf> {
    let place = folder(course).join(&question.id);
    // One that cannot be saved does not hold the others back.
    let saved = Vec::from_iter(cases.chunks(1).map(|case| write(&place, "grown", question, case)));
    saved.into_iter().find_map(Result::err).map_or(Ok(place), Err)
}

pub fn has_grown(course: &Course, question: &Question) -> bool {
    let files = files_in(&folder(course).join(&question.id)).unwrap_or_default();
    files
        .iter()
        .filter_map(|file| file.file_name()?.to_str())
        .any(|name| name.starts_with("grown-"))
}

fn write(
    folder: &Path,
    origin: &str,
    question: &Question,
    cases: &[Case],
) -> Result<Option<PathBuf>> {
    let Some((last, case_files)) = cases.last().zip(question.problem().case_files()) else {
        return Ok(None);
    };
    let lines: String =
        cases.iter().map(|case| format!("{}\n", Value::Tuple(case.args().into()))).collect();
    let mut file = folder.join(format!("{origin}-{}.txt", &fingerprint(&[lines.as_bytes()])[..8]));
    let subject = text::one_line(&question.problem().describe(last).subject, 1000);
    let texts = case_files.write(cases).unwrap_or(vec![("txt", format!("# {subject}\n{lines}"))]);
    for (ending, text) in texts {
        file.set_extension(ending);
        files::create(&file, text.as_bytes())?;
        if files::decode(&files::read_file(&file, FILE_LIMIT_MB)?) != files::decode(text.as_bytes())
        {
            let cause = "has been edited, so this one case was not saved again. To save it, rename or delete the file.";
            return Err(Error::in_file(&file, cause));
        }
    }
    Ok(Some(file))
}

//! Reads a rubric, and reports all its mistakes, each with its line.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::IgnoredAny;

use super::mending::{Mended, Mistake};
use super::question::CommonKeys;
use super::schema::{every_group, key_names};
use super::{Course, LatePolicy, Question, Rubric, mistakes, released, write};
use crate::files::{self, yaml};
use crate::model::{Error, Result, text};
use crate::platform::HAS_STRICT_NAMES;
use crate::problems::{
    Checked, KINDS, Keys, Kind, PrivateFile, PublicFile, RubricError, is_identifier,
};

/// Each mistake takes one or two more readings to get past.
const MOST_REREADINGS: usize = 100;

/// At first only the names of a question's keys are read.
type KeyNames = BTreeMap<String, IgnoredAny>;

/// Finds the rubric in the current folder. Near misses of its name count, since grading by the
/// built-in rubric beside one of them would be a nasty surprise.
pub fn usual() -> Option<&'static Path> {
    let names = ["rubric.yaml", "rubric.yml", "rubric.yaml.txt", "Rubric.yaml"];
    names.into_iter().map(Path::new).find(|path| path.symlink_metadata().is_ok())
}

/// Gives the exam that is assumed where a folder has no rubric.
pub fn built_in() -> Result<Course> {
    let course =
        parse(Path::new("the built-in rubric"), &write::starter_rubric(KINDS[0].starter, 2018))?;
    Ok(Course { path: None, ..course })
}

pub fn load(path: &Path) -> Result<Course> {
    parse(path, &files::decode(&files::read_file(path, 1)?))
}

/// Parses the text of the rubric at `path`, and reads the files that it names.
pub fn parse(path: &Path, source: &str) -> Result<Course> {
    // Word processors and web pages indent with no-break spaces.
    let source = &source.replace('\u{a0}', " ");
    let mut mistake = match attempt(path, source) {
        Ok(course) => return Ok(course),
        Err(first) => first,
    };
    let (mut found, mut copy) = (vec![(mistake.line, mistake.cause.clone())], Mended::new(source));
    for _ in 0..MOST_REREADINGS {
        let Some(copy) = &mut copy else { break };
        let Some(Err(next)) = copy.without(&mistake).map(|text| attempt(path, &text)) else {
            break;
        };
        if !copy.has_caused(&next) {
            found.push((yaml::line(source, &copy.original_path(&next)), next.cause.clone()));
        }
        mistake = next;
    }
    found.sort_by_key(|(line, _)| *line);
    found.dedup();
    let shown = |(line, cause): &(usize, String)| {
        let text = text::one_line(source.lines().nth(line.saturating_sub(1)).unwrap_or(""), 120);
        Error::at_line(path, *line, format!("{cause}\n{line:>5} | {text}")).to_string()
    };
    Err(Error::Input(Vec::from_iter(found.iter().map(shown)).join("\n")))
}

/// Reads a rubric as far as its first mistake.
fn attempt(path: &Path, source: &str) -> Result<Course, Mistake> {
    let located = |error, prefix: String| {
        let (key, cause, is_missing) = match error {
            RubricError::Yaml(error) => return mistakes::explain(source, &error),
            RubricError::Lacking { key, cause } => (key.into(), cause, true),
            RubricError::Key { key, cause } => (key, cause, false),
        };
        let path = format!("{prefix}{key}");
        let is_in_question = is_missing && !prefix.is_empty();
        let line =
            yaml::line(source, if is_in_question { prefix.trim_end_matches('.') } else { &path });
        Mistake { path, is_missing, line, cause }
    };
    let outline = outline(source).map_err(|error| located(error, String::new()))?;
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let mut modules = BTreeMap::new();
    for (index, file) in outline.modules.iter().enumerate() {
        let key = format!("modules.{index}");
        let cause = "a module must be a .py file with a name that Python can import. Rename it.";
        let name = file.file_name().and_then(|name| name.to_str()?.strip_suffix(".py"));
        let name = name.filter(|name| is_identifier(name));
        let name = name.ok_or_else(|| located(RubricError::at(&key, cause), String::new()))?;
        let bytes = files::read_file(&folder.join(file), 1);
        let bytes = bytes
            .map_err(|error| located(RubricError::at(&key, error.to_string()), String::new()))?;
        modules.insert(name.to_owned(), files::decode(&bytes));
    }
    let mut questions = Vec::new();
    for (index, names) in outline.questions.iter().enumerate() {
        let place = format!("questions.{index}");
        let question = question(Keys::new(source, &place, folder, &modules), names, &questions);
        questions.push(question.map_err(|error| located(error, format!("{place}.")))?);
    }
    for (index, question) in questions.iter().enumerate() {
        keeps_secrets(question, &questions)
            .map_err(|it| located(it, format!("questions.{index}.")))?;
    }
    let rubric = outline.with_questions(questions);
    Ok(Course { rubric, path: Some(path.to_owned()), folder: folder.to_owned(), modules })
}

/// Makes sure that no file which a question gives to students is a reference or a test of any.
fn keeps_secrets(question: &Question, all: &[Question]) -> Checked<()> {
    let secrets = all.iter().flat_map(|it| &it.private_files);
    let secrets = Vec::from_iter(secrets.filter(|file| !file.source.trim().is_empty()));
    for PublicFile { key, contents, .. } in &question.public_files {
        let scripts = contents.iter().filter(|file| file.bytes.len() <= 1 << 20);
        for (name, text) in scripts.map(|file| (&file.name, files::decode(&file.bytes))) {
            if let Some(PrivateFile { key: role, .. }) = secrets.iter().find(|it| it.source == text)
            {
                let cause = format!(
                    "students would get {name} with this, and it is also under `{role}`. Move it, or name the other files one by one."
                );
                return Err(RubricError::at(key, cause));
            }
        }
    }
    Ok(())
}

fn outline(source: &str) -> Checked<Rubric<KeyNames>> {
    let rubric: Rubric<KeyNames> = serde_yaml::from_str(source).map_err(RubricError::Yaml)?;
    let cause = format!("this ninehole reads rubric format 1, not {}. Upgrade it.", rubric.format);
    RubricError::unless(rubric.format == 1, "format", cause)?;
    let cause = "`seed` is missing. Add it, with a number of your choice.";
    if rubric.seed.is_none() && !rubric.practice {
        return Err(RubricError::lacking("seed", cause));
    } else if rubric.questions.is_empty() {
        return Err(RubricError::lacking("questions", "there are no questions. Add one."));
    }
    rubric.late.as_ref().map(LatePolicy::check).transpose()?;
    Ok(rubric)
}

fn question(mut keys: Keys, names: &KeyNames, earlier: &[Question]) -> Checked<Question> {
    // A misspelt key comes first, as it also makes the key that was meant go missing.
    let known = key_names(&every_group());
    if let Some(name) = names.keys().find(|name| !known.contains(name)) {
        let known = Vec::from_iter(known.iter().map(String::as_str));
        return Err(RubricError::at(name, mistakes::unknown_key(name, &known)));
    }
    let common: CommonKeys = keys.read()?;
    let cause = format!("duplicate id `{}`. Give each question its own.", common.id);
    // Where names ignore case, two such questions would share their folder of cases.
    let key = |id: &str| if HAS_STRICT_NAMES { id.to_lowercase() } else { id.to_owned() };
    RubricError::unless(
        earlier.iter().all(|other| key(&other.id) != key(&common.id)),
        "id",
        cause,
    )?;
    let Some(kind) = KINDS.iter().find(|kind| kind.name == common.problem) else {
        let choices = Vec::from_iter(KINDS.iter().map(|kind| kind.name));
        let cause = mistakes::unknown_choice(&common.problem, "problem", &choices);
        return Err(RubricError::at("problem", cause));
    };
    let own = key_names(kind.keys);
    for name in names.keys().filter(|name| !own.contains(name)) {
        let value = yaml::read_at(keys.yaml, &format!("{}.{name}", keys.path));
        if !released::is_idle(name, &value.map_err(RubricError::Yaml)?) {
            return Err(key_of_other_kinds(name, kind));
        }
    }
    Question::new(common, kind, keys)
}

fn key_of_other_kinds(key: &String, kind: &Kind) -> RubricError {
    let owners = KINDS.iter().filter(|owner| key_names(owner.keys).contains(key));
    let owners = text::list(owners.map(|owner| format!("`problem: {}`", owner.name)));
    RubricError::at(key, format!("`{key}` is for {owners}, not {}. Remove it.", kind.name))
}

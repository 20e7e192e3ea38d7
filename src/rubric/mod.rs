//! Reads and checks `rubric.yaml`.

mod checks;
mod locate;
mod mistakes;

use std::collections::BTreeMap;
use std::path::Path;

use crate::files;
use crate::model::{Course, Error, ProblemKind, Question, Result, Rubric, text};

/// The exam's rubric, which is used where a course has none and is the start of a new one.
const EXAM: &str = include_str!("exam.yaml");

/// The rubric in the current folder. Grading by the built-in one beside any of these would be a
/// nasty surprise.
pub fn usual() -> Option<&'static Path> {
    let names = ["rubric.yaml", "rubric.yml", "rubric.yaml.txt", "Rubric.yaml"];
    names.into_iter().map(Path::new).find(|path| path.symlink_metadata().is_ok())
}

/// What students are asked: `<id>.md` beside the rubric, or `question.md` if there is one question.
pub fn question_text(course: &Course, question: &Question) -> Result<String> {
    let alone = (course.rubric.questions.len() == 1).then(|| "question".to_owned());
    let files =
        [question.id.clone()].into_iter().chain(alone).map(|stem| course.folder.join(stem + ".md"));
    match files.into_iter().find(|file| file.is_file()) {
        Some(file) => Ok(files::decode(&files::read_file(&file, 1)?)),
        None => Ok(format!("## {}\n\nWrite `{}`.", question.id, question.function())),
    }
}

pub fn built_in() -> Result<Course> {
    let rubric = parse(Path::new("the built-in rubric"), EXAM)?;
    Ok(Course {
        rubric,
        path: None,
        folder: ".".into(),
        modules: BTreeMap::new(),
        references: BTreeMap::new(),
    })
}

/// The text of a new course's rubric.
pub fn template(problem: ProblemKind, seed: u64) -> String {
    let seed = format!("seed: {seed:<16}");
    let settings = match problem {
        ProblemKind::Checker => return EXAM.replace("seed: 2018            ", &seed),
        ProblemKind::Solver => include_str!("settings/solver.yaml"),
        ProblemKind::Generator => include_str!("settings/generator.yaml"),
        ProblemKind::Cages => "    points: 2\n",
        ProblemKind::Custom => include_str!("settings/custom.yaml"),
        _ => {
            "    variant: diagonal     # or classic; utils.py must agree\n    points: 2\nmodules: [utils.py]\n"
        }
    };
    let name = problem.name();
    format!(
        "format: 1\ntitle: Assignment\n{seed}    # picks the cases; keep it from students\n\
         questions:\n  - id: q1\n    problem: {name}\n{settings}"
    )
}

/// The files of a copy of the course, with its modules and references right beside the rubric.
pub fn portable(course: &Course) -> Result<Vec<(String, Vec<u8>)>> {
    let file =
        |(name, source): (&String, &String)| (format!("{name}.py"), source.clone().into_bytes());
    let mut files: Vec<_> = course.modules.iter().map(file).collect();
    let modules = files.iter().map(|(name, _)| name.into()).collect();
    let mut rubric = Rubric { modules, ..course.rubric.clone() };
    for question in &mut rubric.questions {
        if let Some(source) = course.references.get(&question.id) {
            let name = format!("references/{}.py", question.id);
            question.reference = Some(name.clone().into());
            files.push((name, source.clone().into_bytes()));
        }
    }
    let mut yaml = serde_yaml::to_value(&rubric).map_err(|e| Error::Grader(e.to_string()))?;
    // What is unset or empty needs no line. An empty list of imports does say something.
    for question in
        yaml["questions"].as_sequence_mut().into_iter().flatten().filter_map(|q| q.as_mapping_mut())
    {
        let is_empty = |value: &serde_yaml::Value| value.as_sequence().is_some_and(Vec::is_empty);
        question.retain(|key, value| !value.is_null() && (key == "imports" || !is_empty(value)));
    }
    let text = serde_yaml::to_string(&yaml).map_err(|e| Error::Grader(e.to_string()))?;
    files.insert(0, ("rubric.yaml".into(), text.into_bytes()));
    Ok(files)
}

pub fn load(path: &Path) -> Result<Course> {
    let source = files::decode(&files::read_file(path, 1)?);
    let rubric = parse(path, &source)?;
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let read = |file: &Path, place: String| -> Result<String> {
        let bytes = files::read_file(&folder.join(file), 1);
        Ok(files::decode(
            &bytes.map_err(|e| Error::at_line(path, locate::line(&source, &place), e))?,
        ))
    };
    let (mut modules, mut references) = (BTreeMap::new(), BTreeMap::new());
    for (index, file) in rubric.modules.iter().enumerate() {
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        modules.insert(name, read(file, format!("modules.{index}"))?);
    }
    for (index, question) in rubric.questions.iter().enumerate() {
        let Some(file) = &question.reference else { continue };
        let place = format!("questions.{index}.reference");
        let reference = read(file, place.clone())?;
        if modules.values().any(|module| *module == reference) {
            let cause = "the reference is also under `modules`, where answers could import it. Take it out.";
            return Err(Error::at_line(path, locate::line(&source, &place), cause));
        }
        references.insert(question.id.clone(), reference);
    }
    Ok(Course {
        rubric,
        path: Some(path.to_owned()),
        folder: folder.to_owned(),
        modules,
        references,
    })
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

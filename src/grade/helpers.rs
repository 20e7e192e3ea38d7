//! Finds which of a student's other files an answer may import.

use std::collections::BTreeMap;

use super::naming::{folder_of, plain_stem};
use crate::model::Document;
use crate::problems::is_identifier;
use crate::rubric::Question;
use crate::source::Asked;

/// A student's file of one of these names could stand in for what runs the tests.
const FRAMEWORKS: [&str; 5] = ["pytest", "_pytest", "unittest", "doctest", "conftest"];

#[derive(Default, serde::Serialize)]
pub struct Helpers<'a> {
    /// The answer may import these, by these dotted names.
    pub importable: BTreeMap<String, &'a Document>,
    /// These are the stems of all the student's other scripts, wherever they are.
    pub stems: Vec<String>,
}

impl<'a> Helpers<'a> {
    /// Picks the scripts that are beside or below the `answer`, and whose names it leads to. A
    /// student's copy of one of the teacher's files is passed over.
    pub fn new(question: &Question, answer: &Document, all: &'a [Document]) -> Self {
        let scripts = all.iter().filter(|it| it.name != answer.name && it.name.ends_with(".py"));
        let stems = Vec::from_iter(scripts.clone().map(|it| plain_stem(&it.name).to_owned()));
        let Asked { module, users, .. } =
            if stems.is_empty() { Asked::default() } else { question.asked() };
        let is_free = |name: &str| {
            let top = name.split('.').next().unwrap_or(name);
            let is_for_tests = FRAMEWORKS.contains(&top) || users.iter().any(|it| imports(it, top));
            !question.supplies(&format!("{}.py", name.replace('.', "/")))
                && (module.is_empty() || name != module && !is_for_tests)
        };
        let mut unseen = Vec::from_iter(scripts.filter_map(|script| {
            let below = script.name.strip_prefix(folder_of(&answer.name))?;
            let path = format!("{}{}", folder_of(below), plain_stem(below)).replace('/', ".");
            let name = path.strip_suffix(".__init__").unwrap_or(&path).to_owned();
            (name.split('.').all(is_identifier) && is_free(&name)).then_some((name, script))
        }));
        let (mut importable, mut pending) = (BTreeMap::new(), vec![answer]);
        while let Some(reader) = pending.pop() {
            let is_mentioned = |(name, _): &mut (String, _)| {
                let last = name.rsplit('.').next().unwrap_or(name);
                reader.cells.iter().any(|cell| cell.text.contains(last))
            };
            for (name, script) in unseen.extract_if(.., is_mentioned) {
                // The documents come in their order of preference.
                pending.push(importable.entry(name).or_insert(script));
            }
        }
        Self { importable, stems }
    }

    pub fn sources(&self) -> BTreeMap<String, String> {
        self.importable.iter().map(|(name, script)| (name.clone(), script.code())).collect()
    }
}

/// Tells from the text alone whether some code has a line that imports a module.
pub fn imports(code: &str, module: &str) -> bool {
    code.lines().any(|line| {
        let mut words = line.split([' ', '\t', ',', '.', ';']).filter(|word| !word.is_empty());
        match words.next() {
            Some("from") => words.next() == Some(module),
            Some("import") => words.any(|word| word == module),
            _ => false,
        }
    })
}

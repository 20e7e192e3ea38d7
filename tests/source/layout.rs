//! The rules in `docs/architecture.md`.

use regex_lite::Regex;

use crate::imports::{Module, graph, modules};

#[test]
fn no_files_import_in_a_circle() {
    let mut rest = graph();
    let module = |path: &str| Module::from_iter(path.split("::").map(String::from));
    assert!(
        rest[&module("grade::rank")].contains(&module("model::verdict")),
        "imports are followed"
    );
    // A module that uses none of the rest, or that none of them uses, is in no circle.
    while let Some(end) = rest.keys().find(|&name| {
        rest[name].iter().all(|other| !rest.contains_key(other))
            || rest.values().all(|used| !used.contains(name))
    }) {
        rest.remove(&end.clone());
    }
    assert_eq!(Vec::from_iter(rest.keys().map(|name| name.join("::"))), [""; 0]);
}

#[test]
fn a_module_imports_only_from_the_rows_below_its_own() {
    let diagram = include_str!("../../src/lib.rs").split("```").nth(1).unwrap();
    let row = |top: &str| diagram.lines().position(|row| row.split(' ').any(|name| name == top));
    for (module, used) in graph().into_iter().filter(|(module, _)| module.len() > 1) {
        for other in used.iter().filter(|other| other.first().is_some_and(|top| *top != module[0]))
        {
            assert!(
                row(&module[0]).unwrap() < row(&other[0]).unwrap(),
                "{module:?} uses {other:?}"
            );
        }
    }
}

/// Lists the places that match `pattern`, in the modules whose paths `is_checked` picks.
fn places(pattern: &str, is_checked: fn(&str) -> bool) -> Vec<String> {
    let (pattern, mut places) = (Regex::new(pattern).unwrap(), Vec::new());
    for (path, code) in modules().into_iter().map(|(module, code)| (module.join("::"), code)) {
        let found = pattern.find_iter(&code).filter(|_| is_checked(&path));
        places.extend(found.map(|found| format!("{path}: {}", found.as_str())));
    }
    places
}

#[test]
fn only_platform_names_the_operating_system() {
    let names = r"std::os|\b(libc|rustix|landlock|seccompiler)::|target_os|cfg!?\((unix|windows)|/proc/|Linux";
    assert_eq!(places(names, |path| !path.starts_with("platform")), [""; 0]);
    assert!(!places(names, |_| true).is_empty());
}

#[test]
fn the_model_does_no_input_or_output_and_has_no_sudoku_settings() {
    let names =
        r"\b(fs|process|env|net|clap)::|std(in|out|err)|print(ln)?!|(?i:sudoku|killer|variant)";
    assert_eq!(places(names, |path| path.starts_with("model")), [""; 0]);
}

#[test]
fn only_its_folder_and_the_list_name_a_problem() {
    let all = modules();
    let kinds = Regex::new(r#": Kind = Kind \{\s+name: "([\w-]+)""#).unwrap();
    let (mut names, mut folders) = (Vec::new(), Vec::new());
    for (module, code) in &all {
        for kind in kinds.captures_iter(code) {
            names.push(kind[1].to_owned());
            folders.push(&module[..2]);
        }
    }
    assert!(names.len() >= 9, "{names:?}");
    // The word is also a key of the boards' JSON, and a part of a killer checker.
    // Gradescope's results have a field called tests, and so do Python's packages.
    names.retain(|name| name != "cages" && name != "tests");
    let names = format!(r#""({})""#, names.join("|"));
    assert_eq!(places(&names, |path| !path.starts_with("problems::")), [""; 0]);
    let is_a_problem = |module: &Module| folders.iter().any(|folder| module.starts_with(folder));
    let users = graph()
        .into_iter()
        .filter(|(module, used)| !is_a_problem(module) && used.iter().any(is_a_problem));
    // An importer has to say which kinds of question it makes.
    let users = users.map(|(module, _)| module.join("::"));
    let users = users.filter(|module| !module.starts_with("problems::import::"));
    assert_eq!(Vec::from_iter(users), ["problems::list"]);
}

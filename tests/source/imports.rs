//! Works out which of the crate's files use which others.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex_lite::Regex;

/// A module is named by its path in the crate, such as `["grade", "rank"]`.
pub type Module = Vec<String>;

/// Gives the code of every module, without its comments and its tests.
pub fn modules() -> BTreeMap<Module, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = BTreeMap::new();
    for entry in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap) {
        let path = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
        let Some(path) = path.strip_suffix(".rs").filter(|_| entry.file_name() != "tests.rs")
        else {
            continue;
        };
        let text = std::fs::read_to_string(entry.path()).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code = Vec::from_iter(code.filter(|line| !line.trim_start().starts_with("//")));
        let names = path.split('/').filter(|name| !["mod", "lib"].contains(name));
        modules.insert(names.map(String::from).collect(), code.join("\n"));
    }
    modules
}

/// Spells out a tree such as `a::{b, c::{self, d}}` as whole paths.
fn expand(tree: &str) -> Vec<Module> {
    let (mut paths, mut open, mut current) = (Vec::new(), Vec::new(), Module::new());
    for token in Regex::new(r"as \w+|\w+|[{},]").unwrap().find_iter(&format!("{tree},")) {
        match token.as_str() {
            "{" => open.push(current.len()),
            end @ ("," | "}") => {
                let start = open.last().copied().unwrap_or(0);
                paths.extend((current.len() > start).then(|| current.clone()));
                open.truncate(open.len() - usize::from(end == "}"));
                current.truncate(open.last().copied().unwrap_or(0));
            }
            "self" => paths.push(current.clone()),
            name => current.extend((!name.starts_with("as ")).then(|| name.into())),
        }
    }
    paths
}

fn use_pattern() -> Regex {
    Regex::new(r"(?m)^\s*(pub )?use ([^;]+);").unwrap()
}

/// Gives the paths that a module imports, each with whether it is only passed on by `pub use`.
fn uses(code: &str) -> Vec<(bool, Module)> {
    let pattern = use_pattern();
    let each = |found: regex_lite::Captures| {
        let is_public = found.get(1).is_some();
        expand(&found[2]).into_iter().map(move |path| (is_public, path))
    };
    pattern.captures_iter(code).flat_map(each).collect()
}

/// Gives for each module the others that define something which it uses.
pub fn graph() -> BTreeMap<Module, BTreeSet<Module>> {
    let modules = modules();
    let imported: BTreeMap<_, _> = modules.iter().map(|(name, code)| (name, uses(code))).collect();
    let inline = Regex::new(r"\b\w+(::\w+)+").unwrap();
    let mut graph = BTreeMap::new();
    for (module, code) in &modules {
        let body = use_pattern().replace_all(code, "");
        let mut paths =
            Vec::from_iter(inline.find_iter(&body).flat_map(|path| expand(path.as_str())));
        // An import of a whole module, or one that is only passed on, counts where it is used.
        let is_used = |path: &Module| path.last().is_some_and(|name| body.contains(name));
        paths.extend(imported[module].iter().map(|(_, path)| path.clone()).filter(is_used));
        let found = paths.iter().filter_map(|path| definer(&imported, module, path));
        graph.insert(module.clone(), found.filter(|other| other != module).collect());
    }
    graph
}

/// Follows a path from a module, through any imports, to the module that defines its item.
fn definer(
    imported: &BTreeMap<&Module, Vec<(bool, Module)>>,
    from: &Module,
    path: &[String],
) -> Option<Module> {
    let (first, rest) = path.split_first()?;
    let child = [&from[..], std::slice::from_ref(first)].concat();
    let import =
        imported[from].iter().find(|(_, other)| other.last() == Some(first) && other[0] != *first);
    match (first.as_str(), import) {
        ("crate", _) => definer(imported, &Module::new(), rest),
        ("super", _) => definer(imported, &from[..from.len() - 1].to_vec(), rest),
        _ if imported.contains_key(&child) && (import.is_none() || !rest.is_empty()) => {
            definer(imported, &child, rest)
        }
        (_, Some((_, other))) => definer(imported, from, &[other, rest].concat()),
        _ => Some(from.clone()),
    }
}

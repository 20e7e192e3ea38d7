//! Answers that are known to be right or wrong, kept as Python modules.
//!
//! Each public function of a module is an entry, and its docstring says what it does. A docstring
//! may end in tags, such as `[diagonal]`, for the settings that the entry is about.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::BoardRules;

/// What several catalogues import.
const SHARED: [(&str, &str); 3] = [
    ("known_boards", include_str!("sudoku/helpers/known_boards.py")),
    ("known_candidates", include_str!("sudoku/helpers/known_candidates.py")),
    ("known_classic", include_str!("sudoku/helpers/known_classic.py")),
];

#[derive(Clone)]
pub struct KnownAnswer {
    pub name: String,
    pub summary: &'static str,
    /// The module that defines it.
    pub source: Arc<str>,
    /// The modules that it imports.
    pub modules: Arc<BTreeMap<String, String>>,
    pub right: bool,
    /// Whether what it returns depends on earlier calls.
    pub stateful: bool,
}

/// The entries of `module` whose tags all hold, set up for `setting` and the further `tags`.
pub fn entries(
    module: &'static str,
    right: bool,
    setting: BoardRules,
    tags: &[&str],
) -> Vec<KnownAnswer> {
    let BoardRules { shape, variant } = setting;
    let holds = |tag: &str| match tag {
        "nine" => shape.size() == 9,
        "six" => shape.size() == 6,
        _ => tag == variant.to_string() || tags.contains(&tag),
    };
    let flag = |tag| if holds(tag) { "True" } else { "False" };
    let (height, width) = (shape.box_height, shape.box_width);
    let (diagonal, unique) = (flag("diagonal"), flag("unique"));
    let settings =
        format!("HEIGHT, WIDTH = {height}, {width}\nDIAGONAL = {diagonal}\nUNIQUE = {unique}\n");
    let mut modules = BTreeMap::from(SHARED.map(|(name, text)| (name.into(), text.into())));
    modules.insert("question_settings".into(), settings);
    let (source, modules) = (Arc::<str>::from(module), Arc::new(modules));
    let entry = |definition: &'static str| {
        let name = definition.split('(').next()?.to_owned();
        let mut parts = definition.split("\"\"\"").nth(1)?.split(" [");
        let summary = parts.next()?;
        let known = KnownAnswer {
            name,
            summary,
            source: source.clone(),
            modules: modules.clone(),
            right,
            stateful: false,
        };
        parts.all(|tag| holds(tag.trim_end_matches(']'))).then_some(known)
    };
    module.split("\ndef ").skip(1).filter(|text| !text.starts_with('_')).filter_map(entry).collect()
}

/// The entries of a problem's right and wrong modules.
pub fn both(
    [right, wrong]: [&'static str; 2],
    setting: BoardRules,
    tags: &[&str],
) -> Vec<KnownAnswer> {
    [entries(right, true, setting, tags), entries(wrong, false, setting, tags)].concat()
}

//! Follows the names that nbgrader's test cells hand on to each other.
//!
//! nbgrader runs a whole notebook at once, so a test may use what an earlier one set or changed.
//! Here each test runs by itself, and must first repeat those cells.

use std::collections::{BTreeMap, BTreeSet};

use regex_lite::Regex;

#[derive(Default)]
pub struct TestState {
    /// These are the test cells and the locked cells so far, each with whether it is a test.
    cells: Vec<(String, bool)>,
    /// For each name, this lists the cell that last set it and those that have used it since.
    histories: BTreeMap<String, Vec<usize>>,
}

fn words(code: &str) -> BTreeSet<&str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').collect()
}

/// Lists the names that the top level of some code sets, where that is evident from its text.
fn set_by(code: &str) -> BTreeSet<&str> {
    let setting = r"(?m)^(?:(?:def|class) (\w+)|([\w, ]+)=[^=]|(?:from \S+ )?import ([\w, .]+))";
    let Ok(setting) = Regex::new(setting) else { return BTreeSet::new() };
    let found = setting.captures_iter(code).filter_map(|it| it.iter().skip(1).flatten().next());
    found.flat_map(|names| words(names.as_str())).filter(|it| !["", "as"].contains(it)).collect()
}

impl TestState {
    pub fn add(&mut self, code: &str, is_test: bool, is_locked: bool) {
        let (used, set) = (words(code), set_by(code));
        if !is_test && !is_locked {
            // Repeating a locked cell must not undo what a student's cell did with its data.
            let cells = &self.cells;
            return self.histories.retain(|name, history| {
                !set.contains(&**name) && (cells[history[0]].1 || !used.contains(&**name))
            });
        }
        let at = self.cells.len();
        self.cells.push((code.into(), is_test));
        for (name, history) in &mut self.histories {
            history.extend(used.contains(&**name).then_some(at));
        }
        // A locked cell's functions and imports are in the student's notebook anyway.
        let kept = set.into_iter().filter(|name| is_test || !is_code(code, name));
        self.histories.extend(kept.map(|name| (name.into(), vec![at])));
    }

    /// Gives the hidden code to put before a test. `_ninehole_scripts.py` knows its last line.
    pub fn needed_by(&self, test: &str) -> String {
        let (used, set) = (words(test), set_by(test));
        let histories = self.histories.iter().filter(|(name, history)| {
            let has_test = history.iter().any(|&at| self.cells[at].1);
            has_test && used.contains(name.as_str()) && !set.contains(name.as_str())
        });
        let needed = BTreeSet::from_iter(histories.flat_map(|(name, history)| {
            // A function is the same however often it has been called.
            let is_fixed = is_code(&self.cells[history[0]].0, name);
            history.iter().take(if is_fixed { 1 } else { usize::MAX })
        }));
        let lines = needed.into_iter().flat_map(|&at| self.cells[at].0.split_inclusive('\n'));
        let code = String::from_iter(lines.filter(|line| !line.contains(" HIDDEN TESTS")));
        if code.is_empty() {
            return code;
        }
        format!(
            "### BEGIN HIDDEN TESTS\n{code}### END HIDDEN TESTS\n# The test cell itself starts here.\n"
        )
    }
}

/// Tells whether a cell gets a name by a definition or an import.
fn is_code(code: &str, name: &str) -> bool {
    let is_definition =
        |line: &&str| ["def ", "class ", "import ", "from "].iter().any(|it| line.starts_with(it));
    code.lines().filter(is_definition).any(|line| set_by(line).contains(name))
}

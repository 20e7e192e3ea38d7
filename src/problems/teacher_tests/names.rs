//! Matches the names of tests against the globs in `hidden` and `partial`.

use wildmatch::WildMatch;

/// A full name is such as `test_jar.py::TestJar::test_add[3]`. A glob may match any run of its
/// parts, with or without the parameters, and with dots between the parts as unittest has them.
pub fn matches(glob: &str, full_name: &str) -> bool {
    let (path, parameters) = full_name.split_at(full_name.find('[').unwrap_or(full_name.len()));
    let (glob, parts) = (WildMatch::new(glob), Vec::from_iter(path.split("::")));
    let in_file = parts[0].rsplit('/').next().unwrap_or_default();
    let mut runs = (0..parts.len()).flat_map(|a| (a..parts.len()).map(move |b| (a, b)));
    runs.any(|(first, last)| {
        // The file's name alone must be spelt with its ending, or `test_a*` would take all its tests.
        let is_file_meant = first > 0 || glob.pattern().contains(['.', '/', ':']);
        let ends = [if last + 1 == parts.len() { parameters } else { "" }, ""];
        let rest = &parts[first + 1..=last];
        let starts = if first == 0 { [parts[0], in_file] } else { [parts[first]; 2] };
        let spell = |start, between| [&[start], rest].concat().join(between);
        let mut spellings = starts.into_iter().flat_map(|it| ["::", "."].map(|by| spell(it, by)));
        is_file_meant
            && spellings.any(|name| ends.iter().any(|end| glob.matches(&(name.clone() + end))))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_glob_names_a_test_a_class_or_a_file() {
        let matches = |glob: &&str| super::matches(glob, "t/test_jar.py::TestJar::test_add[3]");
        let right = ["test_add", "test_a*", "*add*", "TestJar", "TestJar.test_add", "test_add[3]"];
        assert!(right.iter().all(matches));
        assert!(["test_jar.py", "t/*", "test_jar.py::TestJar::*", "*"].iter().all(matches));
        assert!(!["add", "test_add[4]", "test_j*", "*jar*", "test_ad"].iter().any(matches));
    }
}

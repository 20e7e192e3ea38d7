//! Compares the names of students' files with those that questions ask for.

use std::sync::LazyLock;

use regex_lite::Regex;

/// Gives a path up to and with its last slash.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// Gives a file's name without its endings, and without what a browser or an LMS adds to a copy.
pub fn plain_stem(path: &str) -> &str {
    static ADDED: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"(?i)( ?\(\d+\)|-\d\d?|-copy\d*| -? ?copy ?\d*)*$").ok());
    let stem = stem(path);
    &stem[..ADDED.as_ref().and_then(|added| added.find(stem)).map_or(stem.len(), |it| it.start())]
}

fn stem(path: &str) -> &str {
    let mut name = &path[folder_of(path).len()..];
    while let Some((rest, ending)) = name.rsplit_once('.')
        && ["py", "pyw", "ipynb", "txt", "md", "json"].contains(&&*ending.to_lowercase())
    {
        name = rest;
    }
    name
}

/// Tells whether a file is the `wanted` one, but perhaps for its ending and its capitals.
pub fn is_exactly(path: &str, wanted: &str) -> bool {
    stem(path).to_lowercase() == stem(wanted).to_lowercase() && is_in_folder_of(path, wanted)
}

/// Tells whether a file is in the folder that the `wanted` name has, if that has one.
pub fn is_in_folder_of(path: &str, wanted: &str) -> bool {
    format!("/{}", folder_of(path)).ends_with(&format!("/{}", folder_of(wanted)))
}

/// Tells whether a file is the `wanted` one, a copy of it, or one of its name in another folder.
pub fn is_called(path: &str, wanted: &str) -> bool {
    [stem(path), plain_stem(path)].iter().any(|it| it.to_lowercase() == stem(wanted).to_lowercase())
}

/// Tells whether a file is named after a question, as a contest's `q1.py` and `q1.7.py` are.
pub fn is_named_after(path: &str, id: &str) -> bool {
    let rest = path.strip_prefix(id).and_then(|rest| rest.strip_suffix(".py"));
    let is_numbered = |rest: &str| rest.strip_prefix('.').is_some_and(|n| n.parse::<u64>().is_ok());
    rest.is_some_and(|rest| rest.is_empty() || is_numbered(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_keeps_the_name_of_its_file() {
        for path in
            ["Tip.py", "a/tip (2).py", "tip-1.py", "tip.py.txt", "tip - Copy.py", "tip.ipynb"]
        {
            assert!(is_called(path, "tip.py"), "{path}");
        }
        assert!(
            !["tip2.py", "tips.py", "tip/a.py", "my_tip.py"]
                .iter()
                .any(|it| is_called(it, "tip.py"))
        );
        assert!(
            is_exactly("hw/q1/main.py", "q1/main.py") && !is_exactly("q11/main.py", "1/main.py")
        );
        assert!(is_exactly("hw/tip.py", "tip.py") && !is_exactly("tip-1.py", "tip.py"));
    }
}

//! Reads a Python script, in whatever encoding it was saved.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::files;
use crate::model::{Cell, Document};

/// Keeps the `decoded` text, unless the script declares a codec. Python applies that codec later,
/// so each byte is then passed on as one character.
pub fn read(name: String, bytes: &[u8], decoded: &str) -> Document {
    let coding = declared_coding(bytes);
    let raw = coding.is_some().then(|| String::from_iter(bytes.iter().copied().map(char::from)));
    let text = files::unify_line_endings(raw.as_deref().unwrap_or(decoded));
    Document { name, cells: vec![Cell::of_code(None, text)], coding, python: None }
}

/// Finds the codec that a comment on the first two lines names, unless it is UTF-8 or a part of it.
/// A BOM hides the comment, and rightly: the file has been saved again since it was written.
fn declared_coding(bytes: &[u8]) -> Option<String> {
    static CODING: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r"^(?:[ \t]*(?:#.*)?\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)").ok()
    });
    let start = files::unify_line_endings(&String::from_utf8_lossy(&bytes[..bytes.len().min(400)]));
    let name =
        CODING.as_ref().filter(|_| start.contains("coding"))?.captures(&start)?[1].to_lowercase();
    let plain = name.replace(['-', '_'], "");
    (!plain.starts_with("utf8") && !plain.ends_with("ascii")).then_some(name)
}

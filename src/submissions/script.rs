//! A Python script, in whatever encoding it was saved.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::files;
use crate::model::{Cell, Document};

pub fn read(name: String, bytes: &[u8]) -> Document {
    let coding = declared_coding(bytes);
    let text = match coding {
        Some(_) => {
            files::unify_line_endings(&bytes.iter().copied().map(char::from).collect::<String>())
        }
        None => files::decode(bytes),
    };
    Document { name, cells: vec![Cell { number: None, text, code: true }], coding }
}

/// The codec named in a comment on one of the first two lines, unless it is UTF-8 or a part of it.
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

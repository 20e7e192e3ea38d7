//! Boards in Python or JSON brackets. The innermost lists are the rows; the rest is passed over.

use super::SHAPE;
use super::lines::{Content, cell, packed};

/// Whether `line` begins a bracketed literal.
pub fn opens(line: &str) -> bool {
    let code = line.split('#').next().unwrap_or_default().trim();
    let value = match code.split_once('=') {
        Some((_, value)) => {
            value.trim_start().trim_start_matches(|c: char| c.is_alphabetic() || c == '.')
        }
        None => code,
    };
    let inside = value.strip_prefix(['[', '(', '{']).map(str::trim_start);
    inside.is_some_and(|inside| {
        !inside.starts_with(char::is_alphabetic) || inside.starts_with("None")
    })
}

#[derive(Default)]
pub struct Literal {
    /// For each open bracket, whether a row stands directly inside it.
    open: Vec<bool>,
    /// The items of the innermost list, while it holds no other list.
    items: Option<Vec<String>>,
}

impl Literal {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn feed(&mut self, line: &str) -> Result<Vec<Content>, String> {
        let mut found = Vec::new();
        let mut rest = line;
        while let Some(first) = rest.chars().next() {
            let mut length = first.len_utf8();
            match first {
                '#' => break,
                '[' | '(' | '{' => {
                    self.open.push(false);
                    self.items = (first != '{').then(Vec::new);
                }
                ']' | ')' | '}' => self.close(&mut found)?,
                '"' | '\'' => {
                    let text = rest[1..].split(first).next().unwrap_or_default();
                    length = rest.len().min(text.len() + 2);
                    self.word(text, &mut found);
                }
                _ if is_word(first) => {
                    length = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
                    self.word(&rest[..length], &mut found);
                }
                _ => {}
            }
            rest = &rest[length..];
        }
        Ok(found)
    }

    fn word(&mut self, word: &str, found: &mut Vec<Content>) {
        match (packed(word).filter(|cells| cells.len() == SHAPE.cells()), &mut self.items) {
            (Some(board), _) => found.push(Content::Cells(board)),
            (None, Some(items)) => items.push(word.to_owned()),
            (None, None) if self.open.is_empty() => found.push(Content::Title(word.to_owned())),
            (None, None) => {}
        }
    }

    fn close(&mut self, found: &mut Vec<Content>) -> Result<(), String> {
        if self.open.pop().ok_or("a bracket closes here that was never opened. Remove it.")? {
            found.push(Content::End);
        }
        let Some(items) = self.items.take().filter(|items| !items.is_empty()) else {
            return Ok(());
        };
        let as_row = |item: &String| packed(item).filter(|cells| cells.len() == SHAPE.size());
        if let Some(rows) = items.iter().map(as_row).collect::<Option<Vec<_>>>() {
            found.extend(rows.into_iter().map(Content::Cells));
            return Ok(());
        }
        let read = |item: &String| {
            let shown = || crate::model::text::one_line(item, 40);
            cell(item.trim())
                .ok_or_else(|| format!("`{}` is not a cell. Use whole numbers.", shown()))
        };
        found.push(Content::Cells(items.iter().map(read).collect::<Result<_, _>>()?));
        if let Some(holds_rows) = self.open.last_mut() {
            *holds_rows = true;
        }
        Ok(())
    }
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || "-−._*".contains(c)
}

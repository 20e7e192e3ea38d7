//! Adds and removes rows of a sheet that the user may also edit, and leaves all else in it as it is.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;

use super::row::Row;
use super::sheet::Sheet;
use crate::model::{Error, Result};

/// A spreadsheet runs a cell that starts with one of these, and ninehole reads `*` and `#` as signs.
const SPECIAL: [char; 7] = ['=', '+', '-', '@', '*', '#', '\''];

fn is_special(part: &str) -> bool {
    part.trim_start_matches([' ', '"']).starts_with(SPECIAL)
}

/// Puts `'` before whatever a spreadsheet could take for a formula, also after a semicolon.
pub fn guarded(text: &str) -> String {
    let guard = |part: &str| if is_special(part) { format!("'{part}") } else { part.into() };
    Vec::from_iter(text.split(';').map(guard)).join(";")
}

/// Undoes `guarded`.
pub fn unguarded(cell: &str) -> String {
    let parts = cell.split(';');
    let parts = parts.map(|it| it.strip_prefix('\'').filter(|it| is_special(it)).unwrap_or(it));
    Vec::from_iter(parts).join(";")
}

pub struct Editor<'a> {
    sheet: &'a Sheet,
    new_headings: Vec<&'static str>,
    removed_lines: BTreeSet<usize>,
    added: Vec<BTreeMap<usize, String>>,
}

impl Sheet {
    pub fn editor(&self) -> Result<Editor<'_>> {
        if self.is_workbook {
            let cause = "is a workbook, and only CSV can be changed here. Save it as CSV, or edit it yourself.";
            return Err(Error::in_file(&self.path, cause));
        }
        let (new_headings, removed_lines, added) = Default::default();
        Ok(Editor { sheet: self, new_headings, removed_lines, added })
    }
}

impl Editor<'_> {
    /// Gives the column that was `found`, or else a new one with this heading.
    pub fn column(&mut self, found: Option<usize>, heading: &'static str) -> usize {
        found.unwrap_or_else(|| {
            self.new_headings.push(heading);
            self.sheet.header.cells.len() + self.new_headings.len() - 1
        })
    }

    pub fn remove(&mut self, line: usize) {
        self.removed_lines.insert(line);
    }

    /// Adds a row that has these cells, by their columns.
    pub fn add(&mut self, cells: BTreeMap<usize, String>) {
        self.added.push(cells);
    }

    /// Replaces the file whole, in UTF-8. Excel needs a byte order mark to read more than ASCII.
    pub fn save(self) -> Result<()> {
        let text = self.text();
        let mark = if text.is_ascii() { "" } else { "\u{feff}" };
        super::overwrite(&self.sheet.path, format!("{mark}{text}").as_bytes())?;
        // The new file outlasts a power cut only once its folder is written. Not every system can say.
        let _ = std::path::absolute(&self.sheet.path)
            .and_then(|path| File::open(path.with_file_name(""))?.sync_all());
        Ok(())
    }

    fn text(&self) -> String {
        let Sheet { source, header, rows, separator, .. } = self.sheet;
        let span = |row: &Row| {
            let (first, last) = (row.cells.first(), row.cells.last());
            first.map_or(0, |(_, span)| span.start)..last.map_or(0, |(_, span)| span.end)
        };
        let mut copied = span(header).end;
        let mut out = source[..copied].to_owned();
        out.extend(self.new_headings.iter().map(|heading| format!("{separator}{heading}")));
        for row in rows.iter().filter(|row| self.removed_lines.contains(&row.line)) {
            out += &source[copied..span(row).start];
            copied = source.len() - source[span(row).end..].trim_start_matches(['\r', '\n']).len();
        }
        out += &source[copied..];
        let ending = if source[span(header).end..].starts_with("\r\n") { "\r\n" } else { "\n" };
        out += if out.ends_with(['\r', '\n']) { "" } else { ending };
        for cells in &self.added {
            let width = header.cells.len() + self.new_headings.len();
            let cell = |at| self.sheet.spelt(cells.get(&at).map_or("", String::as_str), false);
            out += &(Vec::from_iter((0..width).map(cell)).join(&separator.to_string()) + ending);
        }
        out
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_chosen_rows_change() {
        let before = "Title\r\nID;Note\r\n1;\"a\nb\"\r\n# kept\r\n2;x\r\n3;y";
        let is_header = |row: &Row| row.find(&["id"]).is_some();
        let sheet = Sheet::parse("t.csv".as_ref(), before.as_bytes(), "", is_header).unwrap();
        let mut editor = sheet.editor().unwrap();
        [3, 6].into_iter().for_each(|line| editor.remove(line));
        let due = editor.column(None, "due");
        editor.add([(0, "4".into()), (due, "a;\"b\"".into())].into());
        assert_eq!(
            editor.text(),
            "Title\r\nID;Note;due\r\n# kept\r\n3;y\r\n4;;\"a;\"\"b\"\"\"\r\n"
        );
    }

    #[test]
    fn a_guarded_text_reads_back_as_it_was() {
        for text in ["-1: empty", "a; =b", "'tis", "'=", "*", "# x", "\"@", "plain", "a;'b"] {
            assert_eq!(unguarded(&guarded(text)), text);
        }
        assert_eq!(guarded("=a; -b"), "'=a;' -b");
    }
}

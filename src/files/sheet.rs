//! Reads a CSV file as spreadsheets save it, and writes it back with single cells changed.

use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::{encoding, read_file};
use crate::model::{Error, Result, identity::Index};

pub const LIMIT_MB: u64 = 64;
/// A header is looked for in this many rows, since titles and blank rows may come before it.
const HEADER_WITHIN: usize = 30;

pub struct Sheet {
    pub path: PathBuf,
    pub header: Row,
    /// Holds the rows below the header, but not the empty ones.
    pub rows: Vec<Row>,
    separator: char,
    source: String,
    encoding: &'static Encoding,
    bom: Vec<u8>,
}

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    /// Holds each cell's text, and where it stands in the source, quotes included.
    cells: Vec<(String, Range<usize>)>,
}

impl Row {
    /// Returns a cell's text without surrounding spaces, or nothing beyond the row's end.
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |(text, _)| text.trim())
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.cells.len()).map(|column| self.get(column))
    }

    /// Lists the columns whose text passes the test.
    pub fn columns(&self, test: impl Fn(&str) -> bool) -> Vec<usize> {
        (0..self.cells.len()).filter(|&column| test(self.get(column))).collect()
    }

    /// Finds the column whose heading, as a `key`, is one of `names`. Earlier names are preferred.
    pub fn find(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.iter().position(|heading| key(heading) == *name))
    }
}

/// Reduces a heading to its letters and digits, in lower case.
pub fn key(heading: &str) -> String {
    heading.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

impl Sheet {
    /// `is_header` picks out the header row, which `wanted` describes in an error.
    pub fn read(path: &Path, wanted: &str, is_header: impl Fn(&Row) -> bool) -> Result<Self> {
        Self::parse(path, &read_file(path, LIMIT_MB)?, wanted, is_header)
    }

    pub fn parse(
        path: &Path,
        bytes: &[u8],
        wanted: &str,
        is_header: impl Fn(&Row) -> bool,
    ) -> Result<Self> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(Error::in_file(path, "is a workbook. Save it as CSV, and name that file."));
        }
        let (encoding, bom) = Encoding::for_bom(bytes).unwrap_or((encoding(bytes), 0));
        let (source, damaged) = encoding.decode_without_bom_handling(&bytes[bom..]);
        if damaged {
            return Err(Error::in_file(path, "mixes text encodings. Save it again as CSV UTF-8."));
        }
        let header_with = |separator| {
            let mut top = rows(&source, separator).take(HEADER_WITHIN).flatten().enumerate();
            let (at, header) = top.find(|(_, row)| is_header(row))?;
            Some((header.cells.len(), separator, at, header))
        };
        // The separator is the one that splits the header into the most cells.
        let best = ['|', '\t', ';', ','].into_iter().filter_map(header_with).max_by_key(|it| it.0);
        let (_, separator, at, header) = best.ok_or_else(|| {
            Error::in_file(path, format!("has no header row with {wanted}. Is it the right file?"))
        })?;
        let unclosed = |line| {
            Error::at_line(path, line, "a quotation mark opens here and never closes. Close it.")
        };
        let below = rows(&source, separator).skip(at + 1).map(|row| row.map_err(unclosed));
        let mut rows = below.collect::<Result<Vec<Row>>>()?;
        rows.retain(|row| row.iter().any(|cell| !cell.is_empty()) && !row.iter().eq(header.iter()));
        let (source, bom) = (source.into_owned(), bytes[..bom].to_vec());
        Ok(Self { path: path.to_owned(), header, rows, separator, source, encoding, bom })
    }

    /// Indexes the rows by a key, such as an id or a name.
    pub fn index(&self, key: impl Fn(&Row) -> Option<String>) -> Index {
        Index::of(self.rows.iter().zip(0..).filter_map(|(row, at)| Some((key(row)?, at))))
    }

    /// Reads the person's name in a row, from one column or two.
    pub fn name_of(&self, row: &Row) -> Option<String> {
        let get = |names| self.header.find(names).map(|column| row.get(column));
        let parts =
            get(&["firstname", "givenname"]).zip(get(&["lastname", "surname", "familyname"]));
        let name = parts.map(|(first, last)| format!("{first} {last}"));
        let name = name.or(get(&["name", "fullname", "studentname", "student"]).map(str::to_owned));
        name.filter(|name| !name.trim().is_empty())
    }

    pub fn has_commas_between_cells(&self) -> bool {
        self.separator == ','
    }

    /// Returns the file with new values in one column. `values` must be sorted by their row's index.
    pub fn with_values(&self, column: usize, values: &[(usize, String)]) -> Vec<u8> {
        let (mut out, mut copied) = (String::new(), 0);
        for (row, value) in values {
            let cells = &self.rows[*row].cells;
            let end = cells.last().map_or(copied, |(_, span)| span.end);
            let span = cells.get(column).map_or(end..end, |(_, span)| span.clone());
            out += &self.source[copied..span.start];
            // Some programs drop a row's empty last cells.
            out.extend((cells.len()..=column).map(|_| self.separator));
            let quoted =
                self.source[span.clone()].starts_with('"') || value.contains(self.separator);
            out += &if quoted { format!("\"{value}\"") } else { value.clone() };
            copied = span.end;
        }
        out += &self.source[copied..];
        let encoded = match self.encoding {
            wide if wide == UTF_16LE => out.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            wide if wide == UTF_16BE => out.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            narrow => narrow.encode(&out).0.into_owned(),
        };
        [self.bom.clone(), encoded].concat()
    }
}

/// Yields the rows of `source`, or the line of a quotation mark that never closes.
///
/// The csv crate cannot say where a cell stands, which leaving the others untouched depends on.
fn rows(source: &str, separator: char) -> impl Iterator<Item = std::result::Result<Row, usize>> {
    let (mut at, mut line) = (0, 1);
    std::iter::from_fn(move || {
        let mut row = Row { line, cells: Vec::new() };
        let begin = at;
        while begin < source.len() {
            let Some((text, length)) = cell(&source[at..], separator) else {
                at = source.len();
                return Some(Err(line));
            };
            line += text.matches('\n').count();
            row.cells.push((text, at..at + length));
            at += length;
            if !source[at..].starts_with(separator) {
                at = source.len().min(at + if source[at..].starts_with("\r\n") { 2 } else { 1 });
                line += 1;
                return Some(Ok(row));
            }
            at += 1;
        }
        None
    })
}

/// Returns the text of the cell that `rest` starts with, and its length there.
fn cell(rest: &str, separator: char) -> Option<(String, usize)> {
    let (mut text, mut after) = (String::new(), rest);
    if rest.trim_start_matches(' ').starts_with('"') {
        after = rest.trim_start_matches(' ');
        while let Some(inside) = after.strip_prefix('"') {
            let (part, tail) = inside.split_once('"')?;
            text += part;
            text += if tail.starts_with('"') { "\"" } else { "" };
            after = tail;
        }
    }
    let end = after.find([separator, '\r', '\n']).unwrap_or(after.len());
    // A quotation that runs over lines and stops inside a cell was closed by another's opening.
    if text.contains('\n') && !after[..end].trim().is_empty() {
        return None;
    }
    Some((text + &after[..end], rest.len() - after.len() + end))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sheet(text: &str) -> Result<Sheet> {
        Sheet::parse(Path::new("t.csv"), text.as_bytes(), "an id", |row| {
            row.find(&["id"]).is_some()
        })
    }

    #[test]
    fn only_the_chosen_cells_change() {
        let before =
            "\u{feff}Title\r\nID;Name;Mark\r\n1;\"A; \"\"B\"\"\nC\";\"\"\r\n;;\r\n2\r\n3; x ;9";
        let sheet = sheet(before).unwrap();
        assert_eq!((sheet.rows[0].get(1), sheet.rows[1].line), ("A; \"B\"\nC", 6));
        assert_eq!(sheet.with_values(2, &[]), before.as_bytes());
        let after =
            "\u{feff}Title\r\nID;Name;Mark\r\n1;\"A; \"\"B\"\"\nC\";\"4\"\r\n;;\r\n2;;5\r\n3; x ;9";
        assert_eq!(sheet.with_values(2, &[(0, "4".into()), (1, "5".into())]), after.as_bytes());
    }

    #[test]
    fn an_open_quotation_names_its_line() {
        let message = sheet("id\n1\n\"2\n3").err().unwrap().to_string();
        assert!(message.starts_with("t.csv:3: a quotation"));
    }
}

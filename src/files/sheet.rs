//! Reads a sheet as spreadsheets save it, and writes one in CSV back with single cells changed.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::csv_rows::rows;
pub use super::editor::{guarded, unguarded};
pub use super::row::{Row, key};
use super::{encoding, read_file, workbook};
use crate::model::{Error, Result, identity::Index, text};

pub const ENDINGS: [&str; 7] = ["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods"];
pub const LIMIT_MB: u64 = 64;
/// A header is looked for in this many rows, since titles and blank rows may come before it.
const HEADER_WITHIN: usize = 30;

pub struct Sheet {
    pub path: PathBuf,
    pub header: Row,
    /// Holds the rows below the header, but not the empty ones.
    pub rows: Vec<Row>,
    /// A workbook is read as if it were CSV, and cannot be written back.
    pub is_workbook: bool,
    pub(super) separator: char,
    pub(super) source: String,
    encoding: &'static Encoding,
    bom: Vec<u8>,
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
        if !workbook::is_one(bytes) {
            return Self::parse_text(path, bytes, wanted, &is_header);
        }
        let tabs = workbook::tabs_as_csv(bytes).map_err(|cause| Error::in_file(path, cause))?;
        let parse = |csv: &[u8]| Self::parse_text(path, csv, wanted, &is_header);
        let mut found =
            Vec::from_iter(tabs.iter().filter_map(|(tab, csv)| Some((tab, parse(csv).ok()?))));
        if found.len() > 1 {
            let tabs = text::list(found.iter().map(|(tab, _)| format!("`{tab}`")));
            return Err(Error::in_file(
                path,
                format!("has {wanted} in the tabs {tabs}. Keep one."),
            ));
        }
        let sheet = found.pop().map_or_else(|| parse(&[]), |(_, sheet)| Ok(sheet))?;
        Ok(Self { is_workbook: true, ..sheet })
    }

    fn parse_text(
        path: &Path,
        bytes: &[u8],
        wanted: &str,
        is_header: &dyn Fn(&Row) -> bool,
    ) -> Result<Self> {
        let (encoding, bom) = Encoding::for_bom(bytes).unwrap_or((encoding(bytes), 0));
        let (source, damaged) = encoding.decode_without_bom_handling(&bytes[bom..]);
        if damaged {
            return Err(Error::in_file(path, "mixes text encodings. Save it again as CSV UTF-8."));
        }
        let header_with = |separator| {
            let top = rows(&source, separator).take(HEADER_WITHIN).flatten().enumerate();
            let headers = top.filter(|(_, row)| is_header(row));
            let (at, header) = headers.min_by_key(|(_, row)| Reverse(row.header_score()))?;
            Some(((header.header_score(), header.cells.len()), separator, at, header))
        };
        // The separator is the one that gives the best header, in the most cells.
        let best = ['|', '\t', ';', ','].into_iter().filter_map(header_with).max_by_key(|it| it.0);
        let (_, separator, at, header) = best.ok_or_else(|| {
            Error::in_file(path, format!("has no header row with {wanted}. Check the headings."))
        })?;
        let unclosed = |line| {
            Error::at_line(path, line, "a quotation mark opens here and never closes. Close it.")
        };
        let below = rows(&source, separator).skip(at + 1).map(|row| row.map_err(unclosed));
        let mut rows = below.collect::<Result<Vec<Row>>>()?;
        rows.retain(|row| row.iter().any(|cell| !cell.is_empty()) && !row.iter().eq(header.iter()));
        let (source, bom) = (source.into_owned(), bytes[..bom].to_vec());
        Ok(Self {
            path: path.to_owned(),
            header,
            rows,
            is_workbook: false,
            separator,
            source,
            encoding,
            bom,
        })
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

    /// Refuses a row that git has left, or one with more cells than the header, where `1,5` would be read as 1.
    pub fn check(&self, row: &Row) -> Result<()> {
        if row.get(0).starts_with("<<<<<<<") {
            let cause = "a merge was left unfinished here. Keep the rows of both sides, and delete the lines of <, = and >.";
            return Err(Error::at_line(&self.path, row.line, cause));
        }
        let cause =
            "this row has more cells than the header. Put quotes around a cell that holds a comma.";
        match row.iter().skip(self.header.cells.len()).all(str::is_empty) {
            true => Ok(()),
            false => Err(Error::at_line(&self.path, row.line, cause)),
        }
    }

    /// Spells a value as a cell of this sheet, in quotes if it `is_quoted` or needs them.
    pub(super) fn spelt(&self, value: &str, is_quoted: bool) -> String {
        match is_quoted || value.contains([self.separator, '"', '\r', '\n']) {
            true => format!("\"{}\"", value.replace('"', "\"\"")),
            false => value.into(),
        }
    }

    /// Returns the file with new values, each of which is found by its row's index and its column.
    pub fn with_values(&self, values: &BTreeMap<(usize, usize), String>) -> Vec<u8> {
        let (mut out, mut copied, mut before) = (String::new(), 0, None);
        for (&(row, column), value) in values {
            let cells = &self.rows[row].cells;
            let written = before.replace((row, column)).filter(|&(other, _)| other == row);
            let width = written.map_or(0, |(_, column)| column + 1).max(cells.len());
            let end = cells.last().map_or(copied, |(_, span)| span.end);
            let span = cells.get(column).map_or(end..end, |(_, span)| span.clone());
            out += &self.source[copied..span.start];
            // Some programs drop a row's empty last cells.
            out.extend((width..=column).map(|_| self.separator));
            out += &self.spelt(value, self.source[span.clone()].starts_with('"'));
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
        assert_eq!(sheet.with_values(&BTreeMap::new()), before.as_bytes());
        let after =
            "\u{feff}Title\r\nID;Name;Mark\r\n1;\"A; \"\"B\"\"\nC\";\"4\"\r\n;;\r\n2;;5\r\n3; x ;9";
        let values = [((0, 2), "4".into()), ((1, 2), "5".into())];
        assert_eq!(sheet.with_values(&values.into()), after.as_bytes());
        let two_in_a_short_row = [((1, 1), "a".into()), ((1, 2), "\"".into())];
        let filled = String::from_utf8(sheet.with_values(&two_in_a_short_row.into())).unwrap();
        assert!(filled.contains("\r\n2;a;\"\"\"\"\r\n"), "{filled}");
    }

    #[test]
    fn fuzz_filling_a_column_changes_no_other_cell() {
        let samples = [
            "\u{feff}Title\r\nID;Name;Mark\r\n1;\"A; \"\"B\"\"\nC\";\"\"\r\n;;\r\n2\r\n3; x ;9",
            "Student,ID,Quiz (1),Exam (2)\n  Points Possible,,1,2\n\"É, A\",1,,\nB,2, \"1\" ,EX\n",
            "\"ID\"\t\"Name\"\t\"Exam\"\r\"1\"\t\"A\"\t\"\"\r",
        ];
        let read = |bytes: &[u8]| {
            Sheet::parse(Path::new(""), bytes, "", |row| row.find(&["id"]).is_some())
        };
        for bytes in crate::files::fuzz::damaged(&samples) {
            let Ok(before) = read(&bytes) else { continue };
            assert_eq!(before.with_values(&BTreeMap::new()), bytes);
            let values = (0..before.rows.len()).map(|row| ((row, 2), "1,5".into())).collect();
            let filled = before.with_values(&values);
            let cells = |row: &Row| Vec::from_iter((0..9).map(|at| row.get(at).to_owned()));
            let below = |sheet: &Sheet, bytes: &[u8]| {
                let text = sheet.encoding.decode_without_bom_handling(bytes).0;
                let all = rows(&text, sheet.separator).map(Result::unwrap);
                Vec::from_iter(all.map(|row| cells(&row)))
            };
            let bom = before.bom.len();
            let (old, new) = (below(&before, &bytes[bom..]), below(&before, &filled[bom..]));
            assert_eq!(old.len(), new.len(), "{bytes:?}");
            for (mut old, new) in old.into_iter().zip(new) {
                old[2] = if new[2] == "1,5" { "1,5".into() } else { old[2].clone() };
                assert_eq!(old, new, "{bytes:?}");
            }
        }
    }

    #[test]
    fn an_open_quotation_names_its_line() {
        let message = sheet("id\n1\n\"2\n3").err().unwrap().to_string();
        assert!(message.starts_with("t.csv:3: a quotation"));
    }
}

//! Turns the tabs of an Excel or OpenDocument workbook into CSV.

use std::io::Cursor;

use calamine::{Data, Reader};

/// A workbook is unpacked in memory, so its size is limited more tightly than that of CSV.
const UNPACKED_MB: u128 = 64;

/// Each tab has a name and its text as CSV.
type Tabs = Vec<(String, Vec<u8>)>;

/// Tells whether the bytes start as a zip or an old Excel file does.
pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// Gives each tab's name and its CSV, in which a row's line is its number. The error follows the
/// file's name.
pub fn tabs_as_csv(bytes: &[u8]) -> Result<Tabs, String> {
    let unpacked =
        zip::ZipArchive::new(Cursor::new(bytes)).ok().and_then(|it| it.decompressed_size());
    let read = match unpacked.is_some_and(|size| size > UNPACKED_MB << 20) {
        true => Err(format!("it is over the limit of {UNPACKED_MB} MB").into()),
        false => read(bytes),
    };
    read.map_err(|cause| format!("is a workbook that cannot be read: {cause}. Save it as CSV."))
}

fn read(bytes: &[u8]) -> Result<Tabs, Box<dyn std::error::Error>> {
    let (mut workbook, mut tabs) =
        (calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?, vec![]);
    for name in workbook.sheet_names() {
        let range = workbook.worksheet_range(&name)?;
        let above = vec![b'\n'; range.start().map_or(0, |(row, _)| row as usize)];
        let mut csv = csv::Writer::from_writer(above);
        range.rows().try_for_each(|row| csv.write_record(row.iter().map(text)))?;
        tabs.push((name, csv.into_inner()?));
    }
    Ok(tabs)
}

fn text(cell: &Data) -> String {
    match cell {
        // A formula's result can be off in its last digits, which a spreadsheet does not show.
        Data::Float(number) if number.fract() != 0.0 => ((number * 1e9).round() / 1e9).to_string(),
        // A mark such as 1.5 that a spreadsheet took for a date must not pass for a number.
        Data::DateTime(_) => "a date".into(),
        cell => cell.to_string().replace('\n', " "),
    }
}

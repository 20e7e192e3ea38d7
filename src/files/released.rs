//! Recognises the files of the first release, which kept no ledger.

use std::io::Read;
use std::path::Path;

const PAGE: &str = "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n";
const POLICY: &str = "content=\"default-src 'none'; style-src 'unsafe-inline'; script-src '";

const REPORTS: usize = 7;

/// Each kind of file starts with the first text, and has the second soon after. The
/// reports come first.
const SIGNATURES: [(&str, &str); 14] = [
    (PAGE, POLICY),
    ("{\n  \"format\": 1,\n  \"ninehole\": ", ""),
    ("id,name,handed in,total,", " override"),
    ("id,question,was,now,why\n", ""),
    ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=", "\n      <system-out>"),
    ("{\n  \"format\": 1,\n  \"title\": ", "\n  \"questions\": ["),
    ("question,rank,id,name,pseudonym,length,points,medal,packed,total", ""),
    ("{\"format\": 1, \"cases\": [\n{\"family\": ", ""),
    ("{\"format\": 1, \"boards\": [\n  {\"", ""),
    ("\"\"\"", " made by ninehole.\"\"\"\n\n"),
    ("\"\"\"Tests of `", ", made by ninehole.\n\nThe answer is `solution.py`"),
    ("<svg xmlns=", "font-family=\"Helvetica, Arial, sans-serif\">\n<rect width=\"100%\" "),
    (
        "%PDF-1.7\n",
        "\n4 0 obj\n<<\n  /Type /Font\n  /Subtype /Type1\n  /BaseFont /Helvetica-Bold\n",
    ),
    ("PK\u{3}\u{4}", "prebuilt/ninehole"),
];

/// Gives the number of the file's kind, if it has the signature of one.
pub fn kind(path: &Path) -> Option<usize> {
    let mut start = Vec::new();
    std::fs::File::open(path).ok()?.take(8192).read_to_end(&mut start).ok()?;
    let start = String::from_utf8_lossy(&start);
    SIGNATURES.iter().position(|(first, second)| start.starts_with(first) && start.contains(second))
}

pub fn is_report(path: &Path) -> bool {
    kind(path).is_some_and(|kind| kind < REPORTS)
}

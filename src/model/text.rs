//! Text as people save it, and text fit to show them.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Error, Result};

/// The encoding of a file, and the length of its BOM.
pub fn sniff(bytes: &[u8]) -> (&'static Encoding, usize) {
    // In UTF-16 without a BOM, every other byte of mostly-ASCII text is zero.
    let mostly_zero = |offset| {
        let sample = &bytes[..bytes.len().min(400)];
        sample.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count() * 3 > sample.len()
    };
    Encoding::for_bom(bytes).unwrap_or_else(|| match (mostly_zero(0), mostly_zero(1)) {
        (false, true) => (UTF_16LE, 0),
        (true, false) => (UTF_16BE, 0),
        _ if str::from_utf8(bytes).is_ok() => (UTF_8, 0),
        _ => (WINDOWS_1252, 0),
    })
}

/// Decodes UTF-8, UTF-16 or Windows-1252, drops BOMs, and turns every line ending into `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, bom) = sniff(bytes);
    let (text, _) = encoding.decode_without_bom_handling(&bytes[bom..]);
    // Some Windows tools end a file with Ctrl-Z.
    unify_line_endings(text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}'))
}

pub fn unify_line_endings(text: &str) -> String {
    // A CRLF file that was converted a second time has two CRs.
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// All of `source`, or None as soon as it proves longer than `limit`.
pub fn read_within(source: impl Read, limit: u64) -> std::io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

/// One of the teacher's files, or stdin for `-`.
pub fn read_file(path: &Path, limit_mb: u64) -> Result<Vec<u8>> {
    let limit = limit_mb << 20;
    let read = match path.as_os_str() == "-" {
        true => read_within(std::io::stdin(), limit),
        false => std::fs::File::open(path).and_then(|file| read_within(file, limit)),
    };
    read.map_err(|cause| Error::unreadable(path, &cause))?.ok_or_else(|| {
        Error::in_file(path, format!("is over the limit of {limit_mb} MB. Is it the right file?"))
    })
}

/// Whether a file or folder of this name is a by-product of a system or a tool, or a README.
pub fn is_litter(name: &str) -> bool {
    const NAMES: [&str; 8] = [
        "__macosx",
        "__pycache__",
        "thumbs.db",
        "desktop.ini",
        "node_modules",
        "site-packages",
        "venv",
        "readme",
    ];
    let name = name.to_lowercase();
    name.starts_with(['.', '~'])
        || name.ends_with('~')
        || name.ends_with(":zone.identifier")
        || name.ends_with("-checkpoint.ipynb")
        || NAMES.contains(&name.trim_end_matches(".md").trim_end_matches(".txt"))
}

/// The text with control and direction characters spelt out, so that it cannot steer a terminal.
/// Tabs and newlines stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        c.is_control() && c != '\n' && c != '\t'
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(steers) {
        return text.into();
    }
    text.chars()
        .map(|c| if steers(c) { c.escape_unicode().collect() } else { c.to_string() })
        .collect()
}

/// Printable, on one line, and at most `most` characters.
pub fn one_line(text: &str, most: usize) -> String {
    let line = printable(text).replace(['\n', '\t'], " ");
    match line.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

/// "1 board", "2 boards".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// The option that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, options: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let scored =
        options.into_iter().map(|option| (strsim::jaro(&word, &option.to_lowercase()), option));
    scored.filter(|(score, _)| *score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

/// The system's words for an error, without its number.
pub fn os_error(error: &std::io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_reads_alike() {
        let windows = "# Zoë\r\nx = 1\r\n";
        let little: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for saved in [
            [b"\xef\xbb\xbf", windows.as_bytes()].concat(),
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xfe\xff", &big[..]].concat(),
            little,
            big,
            b"# Zo\xeb\rx = 1\r".to_vec(),
        ] {
            assert_eq!(decode(&saved), "# Zoë\nx = 1\n", "{saved:?}");
        }
    }

    #[test]
    fn escapes_are_spelt_out() {
        assert_eq!(one_line("a\x1b[2J\nb\u{202e}", 40), "a\\u{1b}[2J b\\u{202e}");
    }
}

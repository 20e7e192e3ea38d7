//! Turns a file's bytes into text.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// Gives the encoding to read these bytes in, unless a byte order mark names another.
pub fn encoding(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }
}

/// Decodes UTF-8, UTF-16 or Windows-1252, and turns every line ending into `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding(bytes).decode(bytes);
    // Some Windows tools add a second byte order mark, and some end a file with Ctrl-Z.
    unify_line_endings(text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}'))
}

pub fn unify_line_endings(text: &str) -> String {
    // A CRLF file that was converted a second time has two CRs.
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_way_of_saving_reads_alike() {
        let windows = "\u{feff}# Zoë\r\nx = 1\r\n";
        let little = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for saved in [Vec::from(windows), little, big, b"# Zo\xeb\rx = 1\r".into()] {
            assert_eq!(super::decode(&saved), "# Zoë\nx = 1\n", "{saved:?}");
        }
    }
}

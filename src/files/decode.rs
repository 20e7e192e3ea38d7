//! Turns a file's bytes into text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// Gives the one encoding of a file that has no byte order mark, for reading it as a stream or for
/// writing it back.
pub fn encoding(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }
}

/// Decodes UTF-8, or UTF-16 by its byte order mark. Any byte that is not UTF-8 is Windows-1252.
pub fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    match UTF_8.decode(bytes) {
        (_, encoding, true) if encoding == UTF_8 => {
            let stray = |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0;
            String::from_iter(
                bytes.utf8_chunks().flat_map(|it| [it.valid().into(), stray(it.invalid())]),
            )
            .into()
        }
        (text, ..) => text,
    }
}

/// Decodes a file, and turns every line ending into `\n`.
pub fn decode(bytes: &[u8]) -> String {
    // Some Windows tools add a second byte order mark, and some end a file with Ctrl-Z.
    unify_line_endings(text_of(bytes).trim_start_matches('\u{feff}').trim_end_matches('\u{1a}'))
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
        assert_eq!(super::decode(b"# Zo\xeb\n'\xc3\xa9'"), "# Zoë\n'é'");
    }
}

//! The lines of a file of any length, however it was saved.

use std::io::{self, Read};

use encoding_rs::Decoder;

use crate::files;

const BLOCK: usize = 64 << 10;
pub const LONGEST_LINE_MB: usize = 16;

pub struct Lines {
    source: Box<dyn Read + Send>,
    decoder: Option<Decoder>,
    bytes: Vec<u8>,
    /// Decoded text, of which `used` bytes have been given out and `searched` hold no line ending.
    text: String,
    used: usize,
    searched: usize,
    /// The last line ended in this many CRs, and a LF may yet follow.
    returns: usize,
    ended: bool,
}

impl Lines {
    pub fn new(source: Box<dyn Read + Send>) -> Self {
        let (bytes, text) = (vec![0; BLOCK], String::new());
        Self { source, decoder: None, bytes, text, used: 0, searched: 0, returns: 0, ended: false }
    }

    /// Whether the next line may have to be waited for.
    pub fn is_drained(&self) -> bool {
        self.used + self.returns >= self.text.len()
    }

    pub fn next(&mut self) -> io::Result<Option<&str>> {
        loop {
            // A CRLF file that was converted a second time has two CRs.
            for ending in ["\n", "\r\n"] {
                if self.returns > 0 && self.text[self.used..].starts_with(ending) {
                    (self.used, self.returns) = (self.used + ending.len(), 0);
                }
            }
            let (start, from) = (self.used, self.searched.max(self.used));
            let end =
                memchr::memchr2(b'\n', b'\r', &self.text.as_bytes()[from..]).map(|at| from + at);
            let end = match end {
                Some(end) => end,
                None if self.ended && start < self.text.len() => self.text.len(),
                None if self.ended => return Ok(None),
                None => {
                    self.fill()?;
                    continue;
                }
            };
            self.returns = usize::from(self.text[end..].starts_with('\r'));
            self.used = self.text.len().min(end + 1);
            // Joined files keep their BOMs, and some Windows tools end a file with Ctrl-Z.
            let line = &self.text[start..end];
            return Ok(Some(line.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}')));
        }
    }

    fn fill(&mut self) -> io::Result<()> {
        self.text.drain(..std::mem::take(&mut self.used));
        self.searched = self.text.len();
        if self.text.len() > LONGEST_LINE_MB << 20 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let count = self.source.read(&mut self.bytes)?;
        let bytes = &self.bytes[..count];
        let decoder = self.decoder.get_or_insert_with(|| {
            // The block may end in the middle of a character.
            let whole = bytes.iter().rposition(u8::is_ascii).map_or(count, |last| last + 1);
            files::encoding(&bytes[..whole]).new_decoder()
        });
        self.ended = count == 0;
        self.text.reserve(decoder.max_utf8_buffer_length(count).unwrap_or(3 * BLOCK));
        let _ = decoder.decode_to_string(bytes, &mut self.text, self.ended);
        Ok(())
    }
}

//! Reads the lines of a file of any length, however it was saved.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::files;

const BLOCK: usize = 64 << 10;
pub const LONGEST_LINE_MB: usize = 16;

pub type Source = Box<dyn Read + Send>;

/// Reads nothing after the first end of input. The decoder asks again, which on a terminal would
/// take a second Ctrl-D.
struct Fused(Source);

impl Read for Fused {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        if count == 0 {
            self.0 = Box::new(io::empty());
        }
        Ok(count)
    }
}

pub struct Lines {
    text: BufReader<Source>,
    line: Vec<u8>,
    /// The last line ended in a CR, and a LF may yet follow.
    after_cr: bool,
}

impl Lines {
    /// Takes the encoding from a byte order mark, or else from the first block.
    pub fn new(source: Source) -> io::Result<Self> {
        let mut bytes = BufReader::with_capacity(BLOCK, Fused(source));
        let block = bytes.fill_buf()?;
        // The block may end in the middle of a character.
        let whole = block.iter().rposition(u8::is_ascii).map_or(block.len(), |last| last + 1);
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(Some(files::encoding(&block[..whole]))).bom_override(true);
        let text: Source = Box::new(builder.build_with_buffer(bytes, vec![0; BLOCK])?);
        Ok(Self { text: BufReader::with_capacity(BLOCK, text), line: Vec::new(), after_cr: false })
    }

    /// Tells whether the next line may have to be waited for.
    pub fn is_drained(&self) -> bool {
        self.text.buffer().len() <= usize::from(self.after_cr)
    }

    pub fn next(&mut self) -> io::Result<Option<&str>> {
        if self.after_cr {
            // A CRLF file that was converted a second time has two CRs.
            let second_cr = self.skip(b'\r')?;
            if !self.skip(b'\n')? && second_cr {
                return Ok(Some(""));
            }
        }
        self.line.clear();
        let ending = loop {
            let block = self.text.fill_buf()?;
            let length = memchr::memchr2(b'\n', b'\r', block).unwrap_or(block.len());
            let ending = block.get(length).copied();
            self.line.extend_from_slice(&block[..length]);
            self.text.consume(length + usize::from(ending.is_some()));
            if ending.is_some() || length == 0 {
                break ending;
            } else if self.line.len() > LONGEST_LINE_MB << 20 {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
        };
        self.after_cr = ending == Some(b'\r');
        let line = str::from_utf8(&self.line).map_err(io::Error::other)?;
        // Joined files keep their BOMs, and some Windows tools end a file with Ctrl-Z.
        let trimmed = line.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        Ok((ending.is_some() || !line.is_empty()).then_some(trimmed))
    }

    /// Passes over `byte` if it comes next, and tells whether it did.
    fn skip(&mut self, byte: u8) -> io::Result<bool> {
        let is_next = self.text.fill_buf()?.first() == Some(&byte);
        self.text.consume(is_next.into());
        Ok(is_next)
    }
}

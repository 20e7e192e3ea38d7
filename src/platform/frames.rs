//! Carries messages between ninehole's processes. Each is a frame: its length, and then its bytes.

use std::io::{self, Read, Write};

use serde::{Serialize, de::DeserializeOwned};

pub fn frame(body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32).to_le_bytes(), body].concat()
}

/// Reads one frame into `body`. The sender must be trusted, as the length is not bounded.
pub fn read_frame(mut source: impl Read, body: &mut Vec<u8>) -> io::Result<()> {
    let mut length = [0; 4];
    source.read_exact(&mut length)?;
    body.resize(u32::from_le_bytes(length) as usize, 0);
    source.read_exact(body)
}

pub fn send(mut sink: impl Write, message: &impl Serialize) -> io::Result<()> {
    sink.write_all(&frame(&serde_json::to_vec(message)?))
}

pub fn receive<T: DeserializeOwned>(source: impl Read) -> io::Result<T> {
    let mut body = Vec::new();
    read_frame(source, &mut body)?;
    Ok(serde_json::from_slice(&body)?)
}

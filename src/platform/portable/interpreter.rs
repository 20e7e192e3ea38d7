//! Starts one interpreter, and talks to it without ever being blocked by it.
//!
//! Windows cannot wait on a pipe for a limited time, so each of the two has a thread.

use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};

use serde::{Serialize, de::DeserializeOwned};

use super::messages::READY;
use crate::platform::process::REPLY_TIMEOUT;
use crate::platform::{frames, system};

/// Dropping this closes its input, and so ends an interpreter that has no job yet.
pub struct Interpreter {
    pub process: std::process::Child,
    outgoing: Sender<Vec<u8>>,
    /// This gives the two replies of the opening exchange, and then single bytes.
    pub incoming: Receiver<Vec<u8>>,
}

impl Interpreter {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        let spawned = system::spawn(command);
        // The command holds the interpreter's end of the pipe, which would hide its death.
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let ((outgoing, unsent), (heard, incoming)) = (channel::<Vec<u8>>(), sync_channel(1));
        let mut interpreter = Self { process: spawned?, outgoing, incoming };
        let mut input = interpreter.process.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let thread = || std::thread::Builder::new().stack_size(256 << 10);
        thread().spawn(move || unsent.iter().try_for_each(|bytes| input.write_all(&bytes)))?;
        thread().spawn(move || listen(reader, heard))?;
        Ok(interpreter)
    }

    /// If the interpreter has stopped reading, listening to it says why.
    pub fn write(&self, bytes: Vec<u8>) {
        let _ = self.outgoing.send(bytes);
    }

    pub fn send(&self, message: &impl Serialize) -> io::Result<()> {
        serde_json::to_vec(message).map(|json| self.write(frames::frame(&json))).map_err(Into::into)
    }

    pub fn receive<T: DeserializeOwned>(&self) -> Result<T, String> {
        let reply = self.incoming.recv_timeout(REPLY_TIMEOUT).ok();
        let reply = reply.and_then(|json| serde_json::from_slice(&json).ok());
        reply.unwrap_or_else(|| Err("it was killed or stopped answering".into()))
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        system::dismiss(&mut self.process);
    }
}

/// Passes on what the interpreter says, until either side hangs up.
fn listen(pipe: PipeReader, heard: SyncSender<Vec<u8>>) -> Option<()> {
    let (mut pipe, mut printed) = (BufReader::new(pipe), Vec::new());
    pipe.read_until(READY, &mut printed).ok()?;
    if printed.last() != Some(&READY) {
        let printed = String::from_utf8_lossy(&printed);
        let last_words = Err::<(), _>(printed.trim().lines().last()?);
        return heard.send(serde_json::to_vec(&last_words).ok()?).ok();
    }
    for _ in 0..2 {
        let mut reply = Vec::new();
        frames::read_frame(&mut pipe, &mut reply).ok()?;
        heard.send(reply).ok()?;
    }
    pipe.bytes().try_for_each(|byte| heard.send(vec![byte.ok()?]).ok())
}

//! Measures a draft by the hole's own rule, while its golfer types.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use super::holes::Hole;
use crate::grade::measure;
use crate::problems::Context;
use crate::runner::Interpreter;
use crate::submissions;

/// Few drafts may wait, and not for long, so that one which stalls the parser ties up no other request.
const MOST_WAITING: usize = 6;
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Draft {
    hole: Arc<Hole>,
    source: String,
    lengths: SyncSender<Vec<usize>>,
}

/// Starts the thread that measures drafts, and gives the way to it.
pub fn start(interpreter: Interpreter) -> std::io::Result<SyncSender<Draft>> {
    let (sender, drafts): (_, Receiver<Draft>) = mpsc::sync_channel(MOST_WAITING);
    std::thread::Builder::new().spawn(move || {
        let context = Context::new(&interpreter);
        for Draft { hole, source, lengths } in drafts {
            let question = &hole.suite().question;
            let files =
                submissions::open_text(question.file().unwrap_or("entry.py"), source.into_bytes());
            let measured = |file| {
                context
                    .retrying(|| measure(&context, file, &question.asked(), question.length))
                    .ok()
            };
            let _ = lengths.send(files.documents.first().and_then(measured).unwrap_or_default());
        }
    })?;
    Ok(sender)
}

/// Gives the length in each of the hole's units, or none if the draft cannot be measured just now.
pub fn lengths(counter: &SyncSender<Draft>, hole: Arc<Hole>, source: String) -> Vec<usize> {
    let (lengths, reply) = mpsc::sync_channel(1);
    let sent = counter.try_send(Draft { hole, source, lengths }).ok();
    sent.and_then(|()| reply.recv_timeout(PATIENCE).ok()).unwrap_or_default()
}

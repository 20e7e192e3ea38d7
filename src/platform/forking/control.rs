//! Says what the coordinator asks of a worker, and how descriptors cross between them.

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::{Deserialize, Serialize};

use crate::platform::process::{Confines, Modules};

/// A worker is sent this first. The reply is a `Result` of its `Host`.
#[derive(Deserialize, Serialize)]
pub struct Preparation {
    pub modules: Modules,
    /// This holds the children's scratch folders, and the worker removes it if the coordinator dies.
    pub folder: OsString,
}

#[derive(Deserialize, Serialize)]
pub enum Request {
    /// Starts a child. Its socket and shared memory follow, and then any standard input and output.
    /// The reply is a `Result` of its pid, and of whether it gets less memory than was asked for.
    Fork(Confines),
    /// Kills the child if it still runs. The reply is a `Result` of its `Exit`.
    Reap { pid: i32 },
}

/// A child sends this byte once its guards are in force. It can be trusted, as no student code has
/// run yet. Any other bytes say why the guards could not be installed.
pub const GUARDED: u8 = 0xA1;

pub fn send_descriptors(socket: &UnixStream, descriptors: &[BorrowedFd]) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(4))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(descriptors));
    sendmsg(socket, &[IoSlice::new(&[0])], &mut control, SendFlags::empty())?;
    Ok(())
}

pub fn receive_descriptors(socket: &UnixStream) -> io::Result<Vec<OwnedFd>> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(4))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::empty())?;
    match control.drain().next() {
        Some(RecvAncillaryMessage::ScmRights(descriptors)) => Ok(descriptors.collect()),
        _ => Err(io::Error::other("no descriptors arrived")),
    }
}

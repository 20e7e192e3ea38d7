//! Says what the coordinator asks of a worker, and how descriptors cross between them.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::{Deserialize, Serialize};

use crate::model::Limits;

#[derive(Deserialize, Serialize)]
pub enum Request {
    /// Imports these packages, and has no reply.
    Preload(Vec<String>),
    /// Starts a child, whose socket and shared memory follow. The reply is a `Result` of its pid,
    /// and of whether it gets less memory than was asked for.
    Fork(Limits),
    /// Kills the child if it still runs. The reply is a `Result` of its `Exit`.
    Reap { pid: i32 },
}

/// A child sends this byte once its guards are in force. It can be trusted, as no student code has
/// run yet. Any other bytes say why the guards could not be installed.
pub const GUARDED: u8 = 0xA1;

/// A child's socket is moved to this descriptor, so that the system call filter can name it.
pub const CHILD_SOCKET: i32 = 40;

pub fn send_descriptors(socket: &UnixStream, descriptors: [BorrowedFd; 2]) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&descriptors));
    sendmsg(socket, &[IoSlice::new(&[0])], &mut control, SendFlags::empty())?;
    Ok(())
}

pub fn receive_descriptors(socket: &UnixStream) -> io::Result<[OwnedFd; 2]> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::empty())?;
    let descriptors: Vec<OwnedFd> = match control.drain().next() {
        Some(RecvAncillaryMessage::ScmRights(descriptors)) => descriptors.collect(),
        _ => Vec::new(),
    };
    descriptors.try_into().map_err(|_| io::Error::other("no descriptors arrived"))
}

//! Runs the marking desk: a local page over a graded class and the course's files of marks.
//!
//! ```text
//! routes     maps each path to a file or a handler
//! server     holds what the handlers share, and does the slow work outside the lock
//! pages      renders the tabs for cases, late work and finishing; `view` renders the one for marking
//! commands   carries out what a marker asks for, and undoes it
//! draft      turns a change to some answers into an `edit` of the marker's own file
//! proposals  holds the cases that `grow` proposes
//! state      holds the class and its marks, and reads the files again when they change
//! queue      lists what needs a person
//! names      hides who a student is
//! ```
//!
//! The files are the only record. Each change is written to one of them and then read back, so the
//! page shows what `grade` would find.

mod commands;
mod draft;
mod edit;
mod names;
mod pages;
mod proposals;
mod queue;
mod routes;
mod server;
mod state;
mod view;

pub use server::{Grader, Server};

impl Server {
    /// Serves until the process is ended.
    pub fn run(self, listener: std::net::TcpListener) -> std::io::Result<()> {
        crate::web::run(listener, routes::all(self.into()))
    }
}

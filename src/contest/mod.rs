//! Runs a live contest: a web server and some judges in one process, around one SQLite file.
//!
//! ```text
//! routes    maps each path to a file or a handler
//! actions   handles what golfers can see and do; `teacher` handles the rest
//! judges    takes work from the queue, and runs it as `grade` and `hunt` do
//! server    holds what those share, and tells who is calling
//! state     holds the contest, behind one lock, and writes it through to the store
//! queue     chooses which work comes next
//! holes     makes the rubric's questions ready to judge
//! store     reads and writes the database
//! ```

mod actions;
pub mod export;
mod holes;
mod judges;
mod queue;
mod routes;
mod server;
mod state;
mod store;
mod teacher;

pub use holes::Holes;
pub use server::Server;
pub use store::Store;

impl Server {
    /// Serves until the process is ended.
    pub fn run(self, listener: std::net::TcpListener, jobs: usize) -> std::io::Result<()> {
        let server = std::sync::Arc::new(self);
        for _ in 0..jobs {
            let server = server.clone();
            std::thread::Builder::new().spawn(move || judges::judge(&server, jobs))?;
        }
        crate::web::run(listener, routes::all(server))
    }
}

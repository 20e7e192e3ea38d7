//! Runs a live contest: a web server and some judges in one process, around one SQLite file.
//!
//! ```text
//! routes    maps each path to a file or a handler
//! actions   handles what golfers can see and do, with their `tries` and the `counting` of drafts
//! teacher   handles links and settings; `oversight` shows and removes entries
//! judges    takes tasks from the queue; `work` carries them out as `grade` and `hunt` do
//! server    holds what those share, and tells who is calling
//! state     holds the contest, behind one lock, and writes it through to the store
//! queue     chooses which work comes next
//! holes     makes the rubric's questions ready to judge
//! store     reads and writes the database
//! ```

mod actions;
mod counting;
pub mod export;
mod holes;
mod judges;
mod oversight;
mod queue;
mod routes;
mod server;
mod state;
mod store;
mod teacher;
mod tries;
mod work;

pub use holes::Holes;
use queue::Lane;
pub use server::Server;
pub use store::Store;

/// There are more quick judges than cores, since an entry that sleeps holds one and uses none.
const SPARE_JUDGES: usize = 6;

impl Server {
    /// Serves until the process is ended.
    pub fn run(self, listener: std::net::TcpListener, jobs: usize) -> std::io::Result<()> {
        let server = std::sync::Arc::new(self);
        let quick = std::iter::repeat_n(Lane::Quick, jobs + SPARE_JUDGES);
        for lane in quick.chain(std::iter::repeat_n(Lane::Background(jobs.max(2)), jobs.max(2))) {
            let server = server.clone();
            std::thread::Builder::new().spawn(move || judges::judge(&server, lane))?;
        }
        crate::web::run(listener, routes::all(server))
    }
}

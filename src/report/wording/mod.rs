//! Holds the words for every cause, diagnosis and flag. No other code writes them, and none reads
//! them.

mod causes;
mod departures;
mod flags;

pub use causes::{diagnosis, reason, summary};
pub use departures::{GROWN_CASE, departure, short_name};
pub use flags::flag;

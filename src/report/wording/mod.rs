//! Holds the words for every cause, diagnosis, flag and proof. No other code writes them, and none reads
//! them.

mod causes;
mod departures;
mod flags;
mod golfers;
mod proofs;

pub use causes::{diagnosis, reason, summary};
pub use departures::{GROWN_CASE, departure, short_name};
pub use flags::flag;
pub use golfers::{DEMOTED, for_a_golfer};
pub use proofs::{proof, proof_tag, proofs_in_class};

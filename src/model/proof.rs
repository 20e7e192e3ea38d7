//! Says how far an answer that passes its suite has been proved right.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Proof {
    pub status: ProofStatus,
    /// The proof is about every input whose numbers are from the one to the other.
    pub values: [i32; 2],
    /// These words say what stopped the proof, in a clause of their own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ProofStatus {
    Proved,
    Tested,
}

impl Proof {
    pub fn proved(values: [i32; 2]) -> Self {
        Self { status: ProofStatus::Proved, values, reason: None }
    }

    pub fn tested(values: [i32; 2], reason: impl Into<String>) -> Self {
        Self { status: ProofStatus::Tested, values, reason: Some(reason.into()) }
    }

    pub fn holds(&self) -> bool {
        self.status == ProofStatus::Proved
    }
}

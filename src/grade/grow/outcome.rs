//! Defines what growing one question's cases comes to.

use super::proposal::Proposal;
use crate::suite::growth::Losses;

pub struct Growth {
    /// This many students pass today. If none does, mutants stand in for them.
    pub passing: usize,
    /// This many were left out, as one case took them too long.
    pub too_slow: usize,
    pub mutants: Option<MutantCount>,
    pub inputs: usize,
    pub losses: Losses,
    /// The cases that keep to the examples come first.
    pub proposals: Vec<Proposal>,
}

#[derive(Clone, Copy, serde::Serialize)]
pub struct MutantCount {
    pub total: usize,
    pub killed: usize,
    /// A grown case within the question would kill this many more. The rest may well be right.
    pub killable: usize,
}

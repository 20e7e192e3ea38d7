//! Lists the techniques that a person uses, and how hard each is.

/// The techniques are tried in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Technique {
    Elimination,
    #[strum(to_string = "cage combinations")]
    CageCombinations,
    #[strum(to_string = "only choice")]
    OnlyChoice,
    #[strum(to_string = "naked twins")]
    NakedTwins,
    #[strum(to_string = "hidden pair")]
    HiddenPair,
    Pointing,
    #[strum(to_string = "rule of 45")]
    RuleOf45,
    #[strum(to_string = "X-wing")]
    XWing,
    Guess,
}

/// A puzzle's difficulty is that of the hardest technique that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Difficulty {
    /// Elimination and cage combinations
    Easy,
    /// Only choice
    Medium,
    /// Naked twins, hidden pairs, pointing or the rule of 45
    Hard,
    /// X-wing
    Expert,
    /// A guess
    Fiendish,
}

impl Technique {
    pub fn difficulty(self) -> Difficulty {
        use Technique::*;
        match self {
            Elimination | CageCombinations => Difficulty::Easy,
            OnlyChoice => Difficulty::Medium,
            NakedTwins | HiddenPair | Pointing | RuleOf45 => Difficulty::Hard,
            XWing => Difficulty::Expert,
            Guess => Difficulty::Fiendish,
        }
    }
}

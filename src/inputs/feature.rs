//! Lists the ways in which an input can differ from the examples. `report::wording` words them.

/// A feature is something that a question might rule out.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Feature {
    /// The value is of this type.
    Type(String),

    Negative,
    Zero,
    Positive,
    Fraction,
    /// The number is further from 0 than in any example, or nearer. It is far off if it also passes
    /// this limit, at which a question might well stop.
    Larger(Option<u64>),
    Smaller(Option<u64>),
    /// It is 100, and the examples have two digits. They may be marks or percentages.
    Hundred,

    Empty,
    /// It is longer or shorter than any example. It is far longer if it also passes this length.
    Longer(Option<usize>),
    Shorter,
    /// Every example has this length, and it has another.
    Length(usize),

    /// These are about the items of a container, or about this field of each.
    Repeat(Option<usize>),
    Rise(Option<usize>),
    Fall(Option<usize>),
    /// The same value is in two of its rows, or twice in one.
    RepeatInRows,
    Ragged,
    Oblong,

    /// The examples draw on a few words, and this is none of them.
    Word,
    /// The examples look like codes, whose rules cannot be learnt, and this is a new one.
    Code,
    /// The text has a character of the class for which this one stands.
    Character(char),
    /// It has a letter from outside the examples' small alphabet.
    Alphabet,
    /// Characters of these two classes are side by side. `^` and `$` stand for its ends.
    Neighbours(char, char),
    /// The examples all have one layout, as dates do, and this has another.
    Layout,
    Unbalanced,
    LeadingZero,

    /// This is about two fields of a record, which are given by their positions.
    Related(usize, Relation, usize),
    /// The reference ends in a way that it does for no example, such as "return None".
    Result(String),
}

/// A relation says how one field stands to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    Below,
    Equals,
    Above,
    BelowLength,
    EqualsLength,
    AboveLength,
    Shorter,
    AsLong,
    Longer,
    /// It holds a number that is no index of the other, or is none into as many items as that says.
    NoIndex,
    /// It holds a number that is larger than the other.
    HoldsAbove,
    /// Its rows are not as long as the other is, or says.
    Misfits,
    In,
    NotIn,
}

/// A turn leads from a value to one within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Turn {
    Field(usize),
    Item,
}

/// A weight says how likely a departure is to leave the question. The least likely comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// A few examples could hardly be expected to show it.
    Slight,
    /// It only makes the input smaller, as a counterexample should be.
    Smaller,
    /// It makes the input zero or empty, or changes a fixed length.
    Least,
    Real,
}

/// A departure is a feature that no example has at this place.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Departure {
    pub place: Vec<Turn>,
    pub feature: Feature,
    pub weight: Weight,
}

impl Departure {
    /// Tells whether a right answer could need longer for such an input than for any example.
    pub fn is_harder(&self) -> bool {
        matches!(self.feature, Feature::Larger(_) | Feature::Longer(_) | Feature::Length(_))
    }
}

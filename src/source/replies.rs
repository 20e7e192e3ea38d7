//! Says what the parser says about some source.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::model::{Absence, Breach, Flag, Line, Place};

/// A slice is the part of a student's file that answers one question.
#[derive(Deserialize)]
pub struct Slice {
    /// This is the text of a script that has a coding line.
    pub decoded: Option<String>,
    pub notes: Vec<String>,
    pub found: Found,
    /// An answer from this file gets these flags unless it is correct.
    pub doubts: Vec<Flag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Found {
    Answer {
        /// This plan decides, unless it fails and a further one passes.
        plan: Box<Plan>,
        definition: Vec<Line>,
        /// This is the syntax tree without the student's names.
        shape: String,
        breach: Option<Breach>,
        /// The file seems to define nothing that the teacher's tests use.
        absence: Option<Missing>,
        /// This syntax error is in a statement that would define a name which the answer uses.
        broken_helper: Option<(Place, String)>,
        /// The first IPython command that was skipped is here.
        command: Option<Place>,
        /// The answer gets these flags too unless it is correct.
        doubts: Vec<Flag>,
        /// It gets these if it is correct.
        flags: Vec<Flag>,
    },
    /// The last definition does not compile. `earlier` runs the one before it.
    Broken {
        message: String,
        place: Place,
        text: String,
        seems_pasted: bool,
        earlier: Option<Plan>,
    },
    Missing(Missing),
    /// The file crashes or stalls the parser.
    Unparsable,
}

/// The function of this name is not defined, though those in `functions` are.
#[derive(Deserialize)]
pub struct Missing {
    pub name: String,
    pub elsewhere: Option<Absence>,
    pub functions: Vec<String>,
    /// No other function uses these.
    pub unused: Vec<String>,
}

/// A plan is one choice of statements to run and to count.
#[derive(Clone, Deserialize)]
pub struct Plan {
    pub kind: PlanKind,
    pub counted: Vec<Line>,
    pub source: String,
    /// Each line of the source came from this place in the student's file.
    pub places: Vec<Place>,
    /// These features of it, such as `exec`, hide what it needs.
    pub unseen: Vec<String>,
    pub packages: Vec<String>,
    /// The notebook writes these modules with `%%writefile`. Their lines are counted too.
    pub modules: BTreeMap<String, String>,
    /// It imports these other files of the student's, by these names.
    pub helpers: BTreeMap<String, Helper>,
}

/// All of a helper's statements run, and are counted.
#[derive(Clone, Deserialize)]
pub struct Helper {
    pub source: String,
    pub counted: Vec<Line>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlanKind {
    /// It runs every statement that compiles.
    Whole,
    /// It runs the definition and what that evidently needs.
    Needed,
    /// It also runs whatever handles the same names.
    Related,
    /// It runs everything but plain tests.
    Everything,
    /// It runs the tests too, as `import` would.
    Imported,
    /// It runs the tests too, as `python3 answer.py` would.
    Script,
    /// It takes names as they stood at the definition. That can raise a flag, but earns no mark.
    EarlierNames,
    /// It runs the previous definition, which also can only raise a flag.
    EarlierDefinition,
}

impl PlanKind {
    /// Tells whether `__name__` is `"__main__"`.
    pub fn is_main(self) -> bool {
        !matches!(self, Self::Whole | Self::Imported)
    }

    /// Tells whether loading goes on past a statement that raises.
    pub fn is_tolerant(self) -> bool {
        matches!(self, Self::Related | Self::Everything | Self::Imported | Self::Script)
    }
}

/// Presence is how surely a file holds a function. The surest comes last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Absent,
    /// The file calls `exec`, which could define anything.
    Packed,
    /// The file only uses or imports the name, or has it in a comment or in prose.
    Mentioned,
    /// The file defines it or sets out to, whether or not that compiles.
    Defined,
    /// The file has the name that the question asks for, or a cell that is marked as its answer.
    Named,
}

#[derive(Deserialize)]
pub struct Outline {
    /// The code may import these top-level packages.
    pub packages: Vec<String>,
    /// Each top-level function is listed by its name and its docstring.
    pub functions: Vec<(String, String)>,
    /// The top level binds these names.
    pub names: Vec<String>,
    /// This says where and why the code does not compile.
    pub error: Option<String>,
}

/// An edit puts other text in the place of one line, which is counted from 1.
#[derive(Deserialize)]
pub struct Edit {
    pub line: usize,
    pub text: String,
    /// This is set if it also stands for a slip that a student might make.
    pub is_slip: bool,
}

impl Edit {
    pub fn applied_to(&self, source: &str) -> String {
        let numbered = source.split('\n').zip(1..);
        let lines =
            numbered.map(|(old, number)| if number == self.line { &*self.text } else { old });
        Vec::from_iter(lines).join("\n")
    }
}

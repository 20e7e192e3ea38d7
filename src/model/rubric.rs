//! What the teacher asks and what it is worth.

use std::collections::BTreeMap;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    BoardAs, Bonus, Feedback, LengthRule, Limits, Points, ProblemKind, Returns, Skill,
    SpecialPuzzle, Speed, Values, Variant,
};

/// A checked rubric with the files that it refers to.
#[derive(Clone)]
pub struct Course {
    pub rubric: Rubric,
    /// The rubric's file, unless it is the built-in one.
    pub path: Option<PathBuf>,
    /// Where `cases/`, the roster and the overrides are looked for.
    pub folder: PathBuf,
    /// The source of each course module, by its import name.
    pub modules: BTreeMap<String, String>,
    /// The source of each custom question's reference, by the question's id.
    pub references: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a rubric, with `seed` and `questions`")]
pub struct Rubric {
    #[serde(default = "first_format")]
    pub format: u32,
    #[serde(default)]
    pub title: String,
    /// Picks the cases. Required, except for practice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// Whether the cases are the public ones.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub practice: bool,
    #[serde(default)]
    pub feedback: Feedback,
    /// Python files that every answer may import.
    #[serde(default)]
    pub modules: Vec<PathBuf>,
    #[schemars(length(min = 1))]
    pub questions: Vec<Question>,
}

impl Rubric {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }
}

fn first_format() -> u32 {
    1
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a question, with `id`, `problem` and `points`")]
pub struct Question {
    /// Unique, and usable as a folder's name.
    #[schemars(extend("type" = ["string", "integer"]))]
    pub id: String,
    pub problem: ProblemKind,
    /// The name that is called. Each problem but `custom` has a default.
    function: Option<String>,
    /// For a correct answer.
    pub points: Points,
    /// For correct answers that are short.
    #[serde(default)]
    pub bonus: Vec<Bonus>,
    /// Points for the parts of a checker or solver that are right.
    #[serde(default)]
    pub partial: BTreeMap<Skill, Points>,
    #[serde(default)]
    pub length: LengthRule,
    #[serde(default)]
    pub values: Values,
    #[serde(default)]
    pub returns: Returns,
    #[serde(default)]
    pub limits: Limits,
    /// The only modules that an answer may import, besides the course's own.
    pub imports: Option<Vec<String>>,
    #[serde(default)]
    pub variant: Variant,
    /// 4, 6, 9 or 16.
    #[serde(default = "nine")]
    #[schemars(extend("enum" = [4, 6, 9, 16]))]
    pub size: usize,
    /// For a solver: how the board is passed.
    #[serde(default)]
    pub board: BoardAs,
    /// For a solver: the kinds of board to leave out.
    #[serde(default)]
    pub omit: Vec<SpecialPuzzle>,
    /// For a solver: bonuses for speed.
    #[serde(default)]
    pub speed: Vec<Speed>,
    /// For a generator: whether each puzzle must have one solution.
    #[serde(default)]
    pub unique: bool,
    /// For a generator: the numbers of holes to ask for.
    pub holes: Option<Vec<usize>>,
    /// For a custom question: the teacher's Python file.
    pub reference: Option<PathBuf>,
    /// For a custom question: how near a float must be.
    pub tolerance: Option<f64>,
    /// The length to aim for, which the leaderboard shows.
    pub par: Option<usize>,
}

fn nine() -> usize {
    9
}

impl Question {
    /// Without the further runs that only marks need.
    pub fn for_golf(&self) -> Self {
        Self { partial: BTreeMap::new(), speed: Vec::new(), ..self.clone() }
    }

    /// All that can change a verdict. Points are given afterwards.
    pub fn without_points(&self) -> Self {
        let mut rules = self.clone();
        (rules.points, rules.bonus, rules.par) = Default::default();
        rules.partial.retain(|skill, _| Skill::TIERS.contains(skill));
        let speed = rules.speed.iter_mut().map(|bonus| &mut bonus.points);
        rules.partial.values_mut().chain(speed).for_each(|points| *points = Points::ZERO);
        rules
    }

    /// "Points: 2. Bonus: 1 for under 200 characters."
    pub fn worth(&self) -> String {
        let unit = self.length.unit.singular();
        let short =
            self.bonus.iter().map(|b| format!("{} for under {} {unit}s", b.points, b.under));
        let fast = self
            .speed
            .iter()
            .map(|b| format!("{} for {} times the baseline's time", b.points, b.within));
        let bonuses = super::text::list(short.chain(fast));
        let bonuses = if bonuses.is_empty() { bonuses } else { format!(" Bonus: {bonuses}.") };
        format!("Points: {}.{bonuses}", self.points)
    }

    pub fn function(&self) -> &str {
        self.function.as_deref().unwrap_or(match self.problem {
            ProblemKind::Checker => "sudoku",
            ProblemKind::Solver => "solve",
            ProblemKind::Generator => "generate",
            ProblemKind::Cages => "cages",
            ProblemKind::Eliminate => "eliminate",
            ProblemKind::OnlyChoice => "only_choice",
            ProblemKind::NakedTwins => "naked_twins",
            ProblemKind::Reduce => "reduce_puzzle",
            ProblemKind::Custom => "",
        })
    }
}

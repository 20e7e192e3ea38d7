//! Defines one question of a rubric: the keys that all questions share, and what its problem made
//! of the rest.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_yaml::{Mapping, Value};

use crate::model::{Bonus, LengthRule, Limits, Points, text};
use crate::problems::{Checked, RubricError, is_identifier};
use crate::problems::{Definition, Keys, Kind, PrivateFile, Problem, Target};

#[derive(Deserialize, Serialize, schemars::JsonSchema)]
pub struct CommonKeys {
    /// The id must be unique, and usable as a folder's name.
    #[schemars(extend("type" = ["string", "integer"]))]
    pub id: String,
    pub problem: String,
    /// A correct answer earns these.
    points: Points,
    /// A correct answer that is short can earn these too.
    #[serde(default)]
    bonus: Vec<Bonus>,
    /// An answer that is not correct earns these for the parts that it gets right.
    #[serde(default)]
    partial: BTreeMap<String, Points>,
    #[serde(default)]
    length: LengthRule,
    #[serde(default)]
    limits: Limits,
    /// An answer may import only these modules, besides the course's own.
    imports: Option<Vec<String>>,
    /// The leaderboard shows this as the length to aim for.
    par: Option<usize>,
}

impl CommonKeys {
    /// Checks the rules that types cannot state. The question is of this `kind`, with these `parts`.
    fn check(&self, kind: &str, parts: &[String]) -> Checked<()> {
        let Self { points, bonus, partial, limits, imports, .. } = self;
        let unless = |holds, key: &str, cause: &str| RubricError::unless(holds, key, cause);
        for (index, &Bonus { under, .. }) in bonus.iter().enumerate() {
            let key = format!("bonus.{index}.under");
            unless(under > 0, &key, "no answer is shorter than 0. Raise `under`.")?;
            let is_new = bonus[..index].iter().all(|other| other.under != under);
            unless(is_new, &key, &format!("duplicate bonus under {under}. Merge the two."))?;
        }
        if let Some(part) = partial.keys().find(|part| !parts.contains(part)) {
            let likely = text::closest(part, parts.iter().map(String::as_str));
            let hint = likely.map_or("Remove it.".into(), |name| format!("Did you mean `{name}`?"));
            let cause = format!("this {kind} question has no part `{part}`. {hint}");
            return Err(RubricError::at(&format!("partial.{part}"), cause));
        }
        let sum: Points = partial.values().copied().sum();
        let cause = format!("partial credit adds up to {sum}, more than the question. Lower it.");
        unless(sum <= *points, "partial", &cause)?;
        let is_sound = limits.cpu_seconds > 0.0 && limits.cpu_seconds <= 3600.0;
        unless(is_sound, "limits.cpu_seconds", "`cpu_seconds` must be above 0 and at most 3600.")?;
        unless(limits.memory_mb > 0, "limits.memory_mb", "`memory_mb` must be above 0.")?;
        for (index, name) in imports.iter().flatten().enumerate() {
            let cause = "name a top-level module here, such as `collections`.";
            unless(is_identifier(name), &format!("imports.{index}"), cause)?;
        }
        Ok(())
    }
}

/// The fields from `id` to `par` are those of `CommonKeys`.
#[derive(Clone)]
pub struct Question {
    pub id: String,
    pub points: Points,
    pub bonus: Vec<Bonus>,
    pub partial: BTreeMap<String, Points>,
    pub length: LengthRule,
    pub limits: Limits,
    pub imports: Option<Vec<String>>,
    pub par: Option<usize>,
    pub kind: &'static Kind,
    pub definition: Definition,
    pub private_files: Vec<PrivateFile>,
    /// These are all its keys as they were read, with the defaults filled in.
    pub(super) keys: Mapping,
}

impl Question {
    /// Has the kind read the rest of the keys, and checks them all.
    pub(super) fn new(common: CommonKeys, kind: &'static Kind, mut keys: Keys) -> Checked<Self> {
        let is_odd = |c: char| c.is_control() || c == '/';
        let id = &common.id;
        let is_name = !(id.trim().is_empty() || id.starts_with('.') || id.contains(is_odd));
        let cause = "an id must do as a folder's name. Choose one such as q1.";
        RubricError::unless(is_name, "id", cause)?;
        (keys.kind_name, keys.limits) = (kind.name, common.limits);
        let definition = (kind.read)(&mut keys)?;
        common.check(kind.name, &definition.parts)?;
        let CommonKeys { id, points, bonus, partial, length, limits, imports, par, .. } = common;
        let Keys { values: keys, private_files, .. } = keys;
        Ok(Self {
            id,
            points,
            bonus,
            partial,
            length,
            limits,
            imports,
            par,
            kind,
            definition,
            private_files,
            keys,
        })
    }

    pub fn problem(&self) -> &dyn Problem {
        &*self.definition.problem
    }

    /// Gives the name of the function that is asked for.
    pub fn function(&self) -> &str {
        let Target::Function { name, .. } = &self.definition.target;
        name
    }

    /// Drops the further runs that only marks need.
    pub fn strip_for_golf(&mut self) {
        self.partial.clear();
        self.definition.speed.clear();
    }

    /// Gives the keys that can change a verdict. Points are given afterwards, and so count as 0.
    pub fn keys_without_points(&self) -> Mapping {
        let parts = self.partial.keys().map(|part| (part.as_str().into(), 0.into()));
        let unpaid = |within: f64| [("within".into(), within.into()), ("points".into(), 0.into())];
        let speed = self.definition.speed.iter().map(|bonus| unpaid(bonus.within));
        let without = [
            ("points", 0.into()),
            ("bonus", Value::Sequence(Vec::new())),
            ("partial", Value::Mapping(parts.collect())),
            ("speed", speed.map(Mapping::from_iter).collect()),
            ("par", Value::Null),
        ];
        let without = without.map(|(key, value)| (key.into(), value));
        self.keys.clone().into_iter().chain(without).collect()
    }
}

//! Defines one question of a rubric: the keys that all questions share, and what its problem made
//! of the rest.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_yaml::{Mapping, Value};

use crate::files::is_legal_everywhere;
use crate::files::yaml;
use crate::model::{Bonus, Count, LengthRule, Limits, Points, text};
use crate::platform::HAS_STRICT_NAMES;
use crate::problems::{Checked, RubricError, is_identifier};
use crate::problems::{CodeKeys, Definition, Handout, Keys, Kind, PrivateFile, Problem};
use crate::problems::{PublicFile, Target};
use crate::runner::Job;
use crate::source::Asked;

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
    /// Checks the rules that types cannot state.
    fn check(&self) -> Checked<()> {
        let Self { points, bonus, partial, limits, imports, .. } = self;
        let unless = |holds, key: &str, cause: &str| RubricError::unless(holds, key, cause);
        for (index, &Bonus { under, .. }) in bonus.iter().enumerate() {
            let key = format!("bonus.{index}.under");
            unless(under > 0, &key, "no answer is shorter than 0. Raise `under`.")?;
            let is_new = bonus[..index].iter().all(|other| other.under != under);
            unless(is_new, &key, &format!("duplicate bonus under {under}. Merge the two."))?;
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

    /// The question is of this `kind`, and has these `parts`.
    fn check_parts(&self, kind: &str, parts: &[String]) -> Checked<()> {
        if let Some(part) = self.partial.keys().find(|part| !parts.contains(part)) {
            let likely = text::closest(part, parts.iter().map(String::as_str));
            let hint = likely.map_or("Remove it.".into(), |name| format!("Did you mean `{name}`?"));
            let cause = format!("this {kind} question has no part `{part}`. {hint}");
            return Err(RubricError::at(&format!("partial.{part}"), cause));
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
    pub par: Option<usize>,
    pub kind: &'static Kind,
    pub definition: Definition,
    pub forbid: Vec<String>,
    pub require: Vec<String>,
    pub private_files: Vec<PrivateFile>,
    pub public_files: Vec<PublicFile>,
    /// These are all its keys as they were read, with the defaults filled in.
    pub(super) keys: Mapping,
}

impl Question {
    /// Has the kind read the rest of the keys, and checks them all.
    pub(super) fn new(
        mut common: CommonKeys,
        kind: &'static Kind,
        mut keys: Keys,
    ) -> Checked<Self> {
        let is_odd = |c: char| c.is_control() || c == '/';
        let id = &common.id;
        let is_name = !(id.trim().is_empty() || id.starts_with('.') || id.contains(is_odd));
        let is_name = is_name && (!HAS_STRICT_NAMES || is_legal_everywhere(id));
        let cause = "an id must do as a folder's name. Choose one such as q1.";
        RubricError::unless(is_name, "id", cause)?;
        common.check()?;
        (keys.kind_name, keys.limits) = (kind.name, common.limits);
        (keys.id, keys.parts) = (id.clone(), common.partial.keys().cloned().collect());
        let CodeKeys { forbid, require, .. } = CodeKeys::read(&mut keys)?;
        let mut definition = (kind.read)(&mut keys)?;
        definition.job =
            Job { allowed_imports: common.imports.clone(), ..keys.surround(definition.job) };
        if let Target::Program { .. } = definition.target {
            let count = yaml::read_at(keys.yaml, &format!("{}.length.count", keys.path));
            let cause = "a program is counted as a whole file. Remove `count`.";
            RubricError::unless(
                count.unwrap_or(Count::File) == Count::File,
                "length.count",
                cause,
            )?;
            common.length.count = Count::File;
            keys.values.insert(
                "length".into(),
                serde_yaml::to_value(common.length).map_err(RubricError::Yaml)?,
            );
        }
        common.check_parts(kind.name, &definition.parts)?;
        let CommonKeys { id, points, bonus, partial, length, limits, par, .. } = common;
        let Keys { values: keys, private_files, public_files, .. } = keys;
        Ok(Self {
            id,
            points,
            bonus,
            partial,
            length,
            limits,
            par,
            kind,
            definition,
            forbid,
            require,
            private_files,
            public_files,
            keys,
        })
    }

    pub fn problem(&self) -> &dyn Problem {
        &*self.definition.problem
    }

    /// Gives the name of the function that is asked for, which is empty if none is.
    pub fn function(&self) -> &str {
        if let Target::Function { name, .. } = &self.definition.target { name } else { "" }
    }

    /// Gives the name of the file that is asked for, if one is.
    pub fn file(&self) -> Option<&str> {
        match &self.definition.target {
            Target::Function { .. } => None,
            Target::Program { file, .. } | Target::Tested { file, .. } => Some(file),
            Target::Prose { file, .. } => file.as_deref(),
        }
    }

    pub fn is_marked_by_hand(&self) -> bool {
        matches!(self.definition.target, Target::Prose { .. })
    }

    /// Tells whether the course has a file of this name for the question, so that a student's is a copy.
    pub fn supplies(&self, name: &str) -> bool {
        let Job { modules, files, .. } = &self.definition.job;
        let mut tests = self.private_files.iter().filter_map(|file| file.name.as_deref());
        name.strip_suffix(".py").is_some_and(|module| modules.contains_key(module))
            || files.iter().any(|file| file.name == name)
            || tests.any(|test| test.rsplit('/').next() == Some(name))
    }

    /// Says what the question wants of a student's file.
    pub fn asked(&self) -> Asked {
        let Job { modules, prelude, adapter, .. } = &self.definition.job;
        let mut asked = Asked {
            function: self.function().into(),
            prelude: prelude.clone(),
            is_whole: self.length.count == Count::File,
            modules: modules.clone(),
            forbid: self.forbid.clone(),
            require: self.require.clone(),
            ..Asked::default()
        };
        if let Target::Tested { module, tests, .. } = &self.definition.target {
            (asked.module, asked.users) = (module.clone(), tests.clone());
        }
        if !matches!(self.definition.target, Target::Program { .. }) {
            asked.users.extend(adapter.clone());
        }
        asked
    }

    /// Tells whether further cases can be grown from its examples.
    pub fn can_grow(&self) -> bool {
        self.problem().growth().is_some_and(|growth| growth.reference().is_some())
    }

    /// Gives the contents of the public files, which can change a verdict as the private ones can.
    pub fn public_contents(&self) -> impl Iterator<Item = &[u8]> {
        self.public_files.iter().flat_map(|file| &file.contents).map(|file| &file.bytes[..])
    }

    /// Replaces the keys and the files with those that students get. Only `portable` can use it then.
    pub fn make_public(&mut self, handout: &Handout) {
        self.private_files
            .iter()
            .for_each(|file| drop(self.keys.insert(file.key.into(), Value::Null)));
        let stand_in =
            |(key, name, source)| PrivateFile { key, path: Default::default(), name, source };
        self.private_files = handout.stand_ins.iter().cloned().map(stand_in).collect();
        if let Some(kept) = handout.only_keeps {
            self.keys.retain(|key, _| kept.iter().any(|name| key == name));
        }
        self.keys.extend(handout.edits.clone());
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

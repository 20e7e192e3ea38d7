//! Takes each mistake out of a copy of a rubric, so that reading it again finds the next.

use serde_yaml::Value;

use crate::model::text;

/// A mistake is at a dotted path, such as `questions.0.points`.
pub struct Mistake {
    pub path: String,
    /// This is set if the path leads to a key that should be there and is not.
    pub is_missing: bool,
    pub line: usize,
    pub cause: String,
}

pub struct Mended {
    tree: Value,
    /// Each of these paths is as it was when its value was taken out.
    removed: Vec<String>,
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('.').unwrap_or(("", path))
}

impl Mended {
    pub fn new(source: &str) -> Option<Self> {
        Some(Self { tree: serde_yaml::from_str(source).ok()?, removed: Vec::new() })
    }

    /// Gives the path in the teacher's file of the key at fault, or of what should hold it.
    pub fn original_path(&self, mistake: &Mistake) -> String {
        let path = if mistake.is_missing { split(&mistake.path).0 } else { &mistake.path };
        let mut steps = Vec::from_iter(path.split('.').map(String::from));
        for (list, gone) in self.removed.iter().rev().map(|path| split(path)) {
            let depth = list.split('.').count();
            if let (Ok(gone), Some(Ok(own))) =
                (gone.parse::<usize>(), steps.get(depth).map(|it| it.parse::<usize>()))
                && steps[..depth].join(".") == list
                && own >= gone
            {
                steps[depth] = (own + 1).to_string();
            }
        }
        steps.join(".")
    }

    /// Tells whether a key is missing only because it, or a misspelling of it, was taken out.
    pub fn has_caused(&self, mistake: &Mistake) -> bool {
        let (holder, key) = split(&mistake.path);
        // What was taken out of an earlier item of a list has no bearing on the one now in its place.
        let mut since = self.removed.iter().rev().take_while(|gone| **gone != holder);
        mistake.is_missing
            && since.any(|gone| {
                let (place, name) = split(gone);
                place == mistake.path || place == holder && text::closest(name, [key]).is_some()
            })
    }

    /// Gives the text of the copy without this mistake, or None if nothing is left to read.
    pub fn without(&mut self, mistake: &Mistake) -> Option<String> {
        let (holder, key) = split(&mistake.path);
        let stand_in: Option<Value> = match key {
            "id" => Some(format!("unnamed-{}-{holder}", self.removed.len()).into()),
            "points" | "seed" => Some(1_000_000.into()),
            _ => None,
        };
        match stand_in.filter(|_| mistake.is_missing) {
            Some(value) => drop(self.at(holder)?.as_mapping_mut()?.insert(key.into(), value)),
            None => self.remove(if mistake.is_missing { holder } else { &mistake.path })?,
        }
        serde_yaml::to_string(&self.tree).ok()
    }

    fn remove(&mut self, path: &str) -> Option<()> {
        // A part's name may hold dots, and a key that takes a list may have one item by itself.
        let (holder, key) = split(path);
        let is_gone = match self.at(holder) {
            Some(Value::Mapping(keys)) => keys.shift_remove(key).is_some(),
            Some(Value::Sequence(items)) => {
                key.parse().ok().filter(|&at| at < items.len()).map(|at| items.remove(at)).is_some()
            }
            _ => false,
        };
        if !is_gone {
            return self.remove(Some(holder).filter(|holder| !holder.is_empty())?);
        }
        self.removed.push(path.into());
        Some(())
    }

    fn at(&mut self, path: &str) -> Option<&mut Value> {
        path.split('.').filter(|step| !step.is_empty()).try_fold(&mut self.tree, |value, step| {
            match value {
                Value::Sequence(items) => items.get_mut(step.parse::<usize>().ok()?),
                other => other.get_mut(step),
            }
        })
    }
}

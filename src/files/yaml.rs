//! Reads one value of a YAML document, or finds its line.
//!
//! Both walk the text again, since only the parser itself knows lines and reads `007` as text.

use std::fmt;

use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IgnoredAny, Visitor};

/// Reads the value at a dotted `path`, such as `questions.1`. An error carries its line.
pub fn read_at<T: DeserializeOwned>(yaml: &str, path: &str) -> Result<T, serde_yaml::Error> {
    let (steps, mut found) = (Vec::from_iter(path.split('.')), None);
    let walk = Walk { steps: &steps, found: Some(&mut found) };
    walk.deserialize(serde_yaml::Deserializer::from_str(yaml))?;
    found.ok_or_else(|| de::Error::custom(format!("`{path}` is missing")))
}

/// Gives the line of the key or list item at a dotted `path`, or 1 if there is none.
pub fn line(yaml: &str, path: &str) -> usize {
    let walk = Walk::<()> { steps: &Vec::from_iter(path.split('.')), found: None };
    let stopped = walk.deserialize(serde_yaml::Deserializer::from_str(yaml)).err();
    stopped.and_then(|error| error.location()).map_or(1, |location| location.line())
}

struct Walk<'a, T> {
    steps: &'a [&'a str],
    /// With nowhere to put the value, the walk fails at its goal, since only errors have lines.
    found: Option<&'a mut Option<T>>,
}

impl<'de, T: DeserializeOwned> DeserializeSeed<'de> for Walk<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self {
            Self { steps: [], found: Some(found) } => *found = Some(T::deserialize(deserializer)?),
            Self { steps: [], .. } => drop(FailAt(|_: &str| true).deserialize(deserializer)?),
            _ => deserializer.deserialize_any(self)?,
        }
        Ok(())
    }
}

impl<'de, T: DeserializeOwned> Visitor<'de> for Walk<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list, or a set of keys and values")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        let (step, steps) = (self.steps[0], &self.steps[1..]);
        let fails = steps.is_empty() && self.found.is_none();
        while let Some(key) = map.next_key_seed(FailAt(|key: &str| fails && key == step))? {
            match key == step {
                true => map.next_value_seed(Walk { steps, found: self.found.as_deref_mut() })?,
                false => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        for _ in 0..self.steps[0].parse().unwrap_or(0) {
            items.next_element::<IgnoredAny>()?;
        }
        items.next_element_seed(Walk { steps: &self.steps[1..], ..self })?;
        IgnoredAny.visit_seq(items).map(drop)
    }
}

/// This reads text, and fails on the text for which its function is true.
struct FailAt<F>(F);

impl<'de, F: Fn(&str) -> bool> DeserializeSeed<'de> for FailAt<F> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<F: Fn(&str) -> bool> Visitor<'_> for FailAt<F> {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<String, E> {
        if self.0(text) { Err(E::custom("here")) } else { Ok(text.into()) }
    }
}

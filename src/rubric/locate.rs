//! Finds the line of a value in a YAML document.
//!
//! The parser gives positions only with errors, so this walks to the value and fails there.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// The line of the value at a dotted `path` such as `questions.1.id`, or 1 if there is none.
pub fn line(source: &str, path: &str) -> usize {
    let steps: Vec<&str> = path.split('.').collect();
    let walked = Walk(&steps).deserialize(serde_yaml::Deserializer::from_str(source));
    walked.err().and_then(|error| error.location()).map_or(1, |location| location.line())
}

struct Walk<'a>(&'a [&'a str]);

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

// A scalar is an error already, since no method accepts one.
impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("more of the path")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match self.0.split_first() {
                Some((step, rest)) if *step == key => map.next_value_seed(Walk(rest))?,
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Err(serde::de::Error::custom("here"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        if let Some((step, rest)) = self.0.split_first() {
            for _ in 0..step.parse().unwrap_or(0) {
                items.next_element::<IgnoredAny>()?;
            }
            items.next_element_seed(Walk(rest))?;
        }
        Err(serde::de::Error::custom("here"))
    }
}

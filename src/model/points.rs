//! Defines exact marks.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A mark is kept in hundredths of a point, and is never negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, schemars::JsonSchema)]
#[schemars(description = "Points, with at most two decimal places.")]
pub struct Points(#[schemars(with = "f64", range(min = 0))] u64);

const MOST: f64 = 1e9;

impl Points {
    pub const ZERO: Self = Self(0);

    pub fn from_number(number: f64) -> Result<Self, String> {
        let hundredths = (number * 100.0).round();
        if number < 0.0 {
            Err(format!("points cannot be negative, but this is {number}"))
        } else if number.is_nan() || number > MOST {
            Err(format!("points must be a number from 0 to {MOST}, but this is {number}"))
        } else if hundredths / 100.0 != number {
            Err(format!("points have at most two decimal places, but this is {number}"))
        } else {
            Ok(Self(hundredths as u64))
        }
    }

    /// Gives a share of what is left after `taken`, to the nearest hundredth.
    pub fn share_of_rest(self, taken: Self, share: f64) -> Self {
        Self((self.0.saturating_sub(taken.0) as f64 * share.clamp(0.0, 1.0)).round() as u64)
    }

    /// Takes `other` away, and stops at zero.
    pub fn less(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// Gives a percentage of this, to the nearest hundredth.
    pub fn percent(self, percent: f64) -> Self {
        Self((self.0 as f64 * percent / 100.0).round() as u64)
    }

    pub fn as_f64(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl std::ops::Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl std::iter::Sum for Points {
    fn sum<I: Iterator<Item = Self>>(items: I) -> Self {
        items.fold(Self::ZERO, |sum, points| sum + points)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_f64().fmt(f)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => serializer.serialize_u64(self.0 / 100),
            _ => serializer.serialize_f64(self.as_f64()),
        }
    }
}

impl<'de> Deserialize<'de> for Points {
    // The checks sit in a visitor so that YAML reports the line of the number itself.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Number;
        impl de::Visitor<'_> for Number {
            type Value = Points;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a number of points, such as 2 or 0.5")
            }

            fn visit_f64<E: de::Error>(self, number: f64) -> Result<Points, E> {
                Points::from_number(number).map_err(E::custom)
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Points, E> {
                self.visit_f64(number as f64)
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Points, E> {
                self.visit_f64(number as f64)
            }
        }
        deserializer.deserialize_any(Number)
    }
}

#[cfg(test)]
mod tests {
    use super::Points;

    #[test]
    fn tenths_add_up_exactly() {
        let sum: Points = [0.1, 0.2].into_iter().map(|n| Points::from_number(n).unwrap()).sum();
        assert_eq!(sum.to_string(), "0.3");
        assert_eq!(serde_json::to_string(&sum).unwrap(), "0.3");
    }

    #[test]
    fn every_hundredth_is_accepted_and_nothing_finer() {
        for hundredths in 0..2000 {
            let text = format!("{}.{:02}", hundredths / 100, hundredths % 100);
            assert_eq!(Points::from_number(text.parse().unwrap()), Ok(Points(hundredths)));
        }
        for bad in [0.125, -1.0, f64::NAN, f64::INFINITY] {
            assert!(Points::from_number(bad).is_err(), "{bad}");
        }
    }
}

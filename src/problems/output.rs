//! Compares printed text, and shows where it first differs.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::{Passage, text};

/// A passage shows at most this many lines, of this many characters each.
const SHOWN: (usize, usize) = (30, 200);

/// This says which differences in output matter.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Match {
    /// Spaces at the end of a line, and empty lines at the end, do not count.
    #[default]
    Lines,
    Exact,
    /// Any white space is alike, and numbers need only be within the tolerance.
    Tokens,
}

/// A piece is a line or a token, with the number of its line from 0.
type Piece<'a> = (usize, &'a str);

/// A difference holds the first pieces that disagree. One is None where its text has ended.
pub struct Difference<'a> {
    expected: Option<Piece<'a>>,
    got: Option<Piece<'a>>,
}

impl Match {
    fn pieces(self, text: &str) -> Box<dyn Iterator<Item = Piece<'_>> + '_> {
        let spaces = [' ', '\t', '\r'];
        match self {
            Self::Exact => Box::new(text.split_inclusive('\n').enumerate()),
            Self::Lines => {
                let lines = text.trim_end_matches([' ', '\t', '\r', '\n']).lines();
                Box::new(lines.map(move |line| line.trim_end_matches(spaces)).enumerate())
            }
            Self::Tokens => Box::new(text.lines().enumerate().flat_map(|(number, line)| {
                line.split_whitespace().map(move |token| (number, token))
            })),
        }
    }

    pub fn difference<'a>(
        self,
        tolerance: f64,
        expected: &'a str,
        got: &'a str,
    ) -> Option<Difference<'a>> {
        let (mut wanted, mut given) = (self.pieces(expected), self.pieces(got));
        loop {
            match (wanted.next(), given.next()) {
                (None, None) => return None,
                (Some((_, a)), Some((_, b))) if a == b => {}
                (Some((_, a)), Some((_, b)))
                    if self == Self::Tokens && is_near(a, b, tolerance) => {}
                (expected, got) => return Some(Difference { expected, got }),
            }
        }
    }
}

/// The tolerance is relative to the expected number, or to 1 if that is more or the number is whole.
fn is_near(expected: &str, got: &str, tolerance: f64) -> bool {
    let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
    let is_whole =
        |text: &str| text.trim_start_matches(['-', '+']).bytes().all(|b| b.is_ascii_digit());
    match number(expected).zip(number(got)) {
        None => false,
        // Beyond this, two whole numbers can differ and still be read as one float.
        Some((a, b)) if is_whole(expected) && (is_whole(got) || a.abs() > 1e15) => {
            a == b && a.abs() <= 1e15
        }
        Some((a, b)) if is_whole(expected) => (a - b).abs() <= tolerance,
        Some((a, b)) => (a - b).abs() <= tolerance * a.abs().max(1.0),
    }
}

impl Difference<'_> {
    /// Gives words to follow "prints", such as `"3" at line 2, not "4"`.
    pub fn words(&self) -> String {
        let common = self.expected.zip(self.got).map_or(0, |((_, a), (_, b))| {
            a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count()
        });
        let quoted = |text| quoted(text, if common > 50 { common - 20 } else { 0 });
        match (self.expected, self.got) {
            (Some((_, wanted)), Some((line, got))) => {
                format!("{} at line {}, not {}", quoted(got), line + 1, quoted(wanted))
            }
            (Some((line, wanted)), None) => {
                format!("nothing where line {} should have {}", line + 1, quoted(wanted))
            }
            (None, Some((line, got))) => {
                format!("{} at line {}, after all that is expected", quoted(got), line + 1)
            }
            (None, None) => String::new(),
        }
    }

    /// Shows both texts, from a little before the difference. `what` names them, such as "output".
    pub fn passages(&self, what: &str, expected: &str, got: &str) -> Vec<Passage> {
        let line = self.got.or(self.expected).map_or(0, |(line, _)| line);
        let first = if line < SHOWN.0 { 0 } else { line - SHOWN.0 / 2 };
        vec![
            passage(&format!("Expected {what}"), expected, first),
            passage(&format!("Its {what}"), got, first),
        ]
    }
}

/// Quotes a piece from its character `start`. All that is not plainly visible is spelt out.
fn quoted(piece: &str, start: usize) -> String {
    let spell = |c: char| if c == '\'' { c.to_string() } else { c.escape_debug().to_string() };
    let shown: String = piece.chars().skip(start).take(70).map(spell).collect();
    let dots = |is_cut| if is_cut { "…" } else { "" };
    format!("\"{}{shown}{}\"", dots(start > 0), dots(piece.chars().nth(start + 70).is_some()))
}

/// Shows some lines of a text, from the line `first`.
pub fn passage(label: &str, text: &str, first: usize) -> Passage {
    let (most_lines, most_characters) = SHOWN;
    let lines = text.split_terminator('\n').skip(first);
    let shorten = |line: &str| match line.char_indices().nth(most_characters) {
        Some((end, _)) => format!("{}…\n", text::printable(&line[..end])),
        None => format!("{}\n", text::printable(line)),
    };
    let mut text: String = lines.clone().take(most_lines).map(shorten).collect();
    text.extend(lines.clone().nth(most_lines).map(|_| "…\n"));
    let label = if first == 0 { label.into() } else { format!("{label}, from line {}", first + 1) };
    Passage { label, text }
}

/// Gives the teacher a reason to look, if the output is wrong in a way that may not matter.
pub fn excuse(expected: &str, got: &str) -> Option<&'static str> {
    let letters = |text: &str| {
        let kept = text.chars().filter(|c| c.is_alphanumeric() || *c == '-');
        String::from_iter(kept.flat_map(char::to_lowercase))
    };
    let mut words = got.split_whitespace();
    if expected.trim().is_empty() {
        None
    } else if letters(expected) == letters(got)
        || Match::Tokens.difference(1e-4, expected, got).is_none()
    {
        Some("prints what is expected, but for spacing, capitals, punctuation or rounding")
    } else if expected.split_whitespace().all(|wanted| words.any(|word| word.ends_with(wanted))) {
        Some("prints all that is expected, and other text too")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::Match::{Exact, Lines, Tokens};

    #[test]
    fn each_way_of_matching_forgives_only_its_own_differences() {
        for (expected, got, wanted) in [
            ("a\n", "a\n", [true, true, true]),
            ("a\nb\n", "a \t\nb\n\n\n", [false, true, true]),
            ("a\n", "a", [false, true, true]),
            ("a b\n", " a\nb", [false, false, true]),
            ("a\n", "\na\n", [false, false, true]),
            ("0.3\n", "0.30000000000000004\n", [false, false, true]),
            ("2\n", "2.0\n", [false, false, true]),
            ("1000000000000\n", "1000000000001\n", [false; 3]),
            ("12345678901234567890\n", "12345678901234567891\n", [false; 3]),
            ("1.5\n", "nan\n", [false; 3]),
            ("a\n", "a\nb\n", [false; 3]),
            ("a\n", "", [false; 3]),
        ] {
            let agrees =
                [Exact, Lines, Tokens].map(|it| it.difference(1e-9, expected, got).is_none());
            assert_eq!(agrees, wanted, "{expected:?} and {got:?}");
        }
    }

    #[test]
    fn invisible_characters_are_spelt_out() {
        let words =
            Lines.difference(0.0, "ok\na b\n", "ok\na\u{a0}b\u{200b}\tc\n").unwrap().words();
        assert_eq!(words, r#""a\u{a0}b\u{200b}\tc" at line 2, not "a b""#);
    }
}

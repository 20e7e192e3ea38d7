//! Hides who somebody is, as far as their names and ids are known.

use std::collections::BTreeSet;

use super::html::highlight::{self, Token};
use crate::model::{Answer, Student};

const MASK: &str = "•••";
/// Names are at most this many characters long.
const LONGEST_NAME: usize = 40;
/// In code these words are Python's, even if somebody has one as a name.
const PYTHONS: &str = "abs all any bin chr dict eval exec hex int iter len list map math max min next oct \
    open ord pop pow print range round set sort str sum zip";

/// A mask knows the words of some names and ids, in lower case.
pub struct Mask(Vec<String>);

impl Mask {
    pub fn of(student: &Student) -> Self {
        let all = [&student.id].into_iter().chain(&student.aliases).chain(&student.name);
        Self(all.flat_map(|name| words_of(name)).map(str::to_lowercase).collect())
    }

    /// Canvas runs a student's names together, so a capitalised word may also be one end of a name.
    fn hides(&self, word: &str) -> bool {
        let (lower, is_capitalised) = (word.to_lowercase(), word.starts_with(char::is_uppercase));
        let is_an_end = |name: &String| name.starts_with(&lower) || name.ends_with(&lower);
        word.len() > if is_capitalised { 1 } else { 2 }
            && (self.0.contains(&lower)
                || is_capitalised && word.len() > 2 && self.0.iter().any(is_an_end))
    }

    pub fn text(&self, text: &str) -> String {
        let piece = |piece: &str| {
            let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
            if self.hides(word) { piece.replacen(word, MASK, 1) } else { piece.into() }
        };
        text.split_inclusive(|c: char| !c.is_alphanumeric()).map(piece).collect()
    }

    /// Code keeps its own words, or a student called Max would seem never to call `max`.
    pub fn answer(&self, answer: &mut Answer) {
        for excerpt in &mut answer.code {
            let piece = |(token, text): (Token, &str)| match token {
                Token::Comment | Token::Quoted => self.text(text),
                _ => text.into(),
            };
            excerpt.text = match excerpt.prose {
                true => self.text(&excerpt.text),
                false => highlight::tokens(&excerpt.text).into_iter().map(piece).collect(),
            };
        }
        let edit = answer.fix.iter_mut().flat_map(|fix| [&mut fix.from, &mut fix.to]);
        let sentences =
            answer.flags.iter_mut().chain(&mut answer.notes).chain(&mut answer.file).chain(edit);
        for words in sentences.chain([&mut answer.reason, &mut answer.output]) {
            *words = self.text(words);
        }
    }
}

/// Of an address, only the part before the `@` is somebody's own.
fn words_of(name: &str) -> impl Iterator<Item = &str> {
    name.split('@').take(1).flat_map(|name| name.split(|c: char| !c.is_alphanumeric()))
}

/// Spells a text in small ASCII letters and digits, so that accents and scripts make no difference.
fn folded(text: &str) -> String {
    deunicode::deunicode(text).to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "")
}

/// This hides a whole class's names in code that all of them will see, the names of its variables too.
pub struct ClassMask(BTreeSet<String>);

impl ClassMask {
    pub fn new(names: &[String]) -> Self {
        let spellings =
            |name| words_of(name).map(folded).chain([folded(&String::from_iter(words_of(name)))]);
        Self(names.iter().map(String::as_str).flat_map(spellings).collect())
    }

    pub fn code(&self, code: &str) -> String {
        let piece = |(token, text): (Token, &str)| match token {
            Token::Keyword => text.into(),
            // A short number is seldom meant as an id.
            Token::Numeral if text.len() < 5 => text.into(),
            _ => self.piece(
                &Vec::from_iter(text.chars()),
                matches!(token, Token::Comment | Token::Quoted),
            ),
        };
        highlight::tokens(code).into_iter().map(piece).collect()
    }

    /// A name starts and ends where a word could: beside a digit, a capital or an escape too.
    fn piece(&self, chars: &[char], is_prose: bool) -> String {
        let is_inside = |at: usize| {
            let (Some(&before), Some(&after)) = (chars.get(at.wrapping_sub(1)), chars.get(at))
            else {
                return false;
            };
            let is_escape = at > 1 && chars[at - 2] == '\\';
            before.is_numeric() && after.is_numeric()
                || !is_escape && before.is_alphabetic() && after.is_lowercase()
                || before.is_uppercase() && after.is_uppercase()
        };
        let is_name = |word: &[char]| {
            let (text, is_capitalised) = (String::from_iter(word), word[0].is_uppercase());
            let is_pythons = !is_prose && PYTHONS.split(' ').any(|it| it == text);
            text.len() > if is_capitalised { 1 } else { 2 }
                && !is_pythons
                && self.0.contains(&folded(&text))
        };
        let (mut masked, mut at) = (String::new(), 0);
        while at < chars.len() {
            let most = if is_inside(at) { 0 } else { LONGEST_NAME };
            let run = chars[at..].iter().take(most).take_while(|c| c.is_alphanumeric()).count();
            match (at + 1..=at + run).rev().find(|&end| !is_inside(end) && is_name(&chars[at..end]))
            {
                Some(end) => (masked, at) = (masked + MASK, end),
                None => {
                    masked.push(chars[at]);
                    at += 1;
                }
            }
        }
        masked
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_masked_however_they_are_run_into_code() {
        let mask = ClassMask::new(&["Ada Max Núñez", "王小明", "123456"].map(String::from));
        for (code, wanted) in [
            (r#""by\nAda\tnunez""#, r#""by\n•••\t•••""#),
            ("ada99=NunezA=max(adamaxnunez)#max", "•••99=•••A=max(•••)#•••"),
            ("# 作者王小明 123456", "# 作者••• •••"),
            ("canada=adapt+1234567", "canada=adapt+1234567"),
        ] {
            assert_eq!(mask.code(code), wanted);
        }
    }
}

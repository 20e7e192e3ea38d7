//! Hides who somebody is, as far as their names and ids are known.

use super::html::highlight::{self, Token};
use crate::model::{Answer, Student};

const MASK: &str = "•••";
/// In code these words are Python's, even if somebody has one as a name.
const PYTHONS: &str = "abs all any bin chr dict eval exec hex int iter len list map math max min next oct \
    open ord pop pow print range round set sort str sum zip";

/// A mask knows the words of some names and ids, in lower case.
pub struct Mask(Vec<String>);

impl Mask {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a String>) -> Self {
        let mut words = Vec::new();
        for name in names.into_iter().filter_map(|name| name.split('@').next()) {
            let own =
                Vec::from_iter(name.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase));
            words.push(own.concat());
            words.extend(own);
        }
        Self(words)
    }

    pub fn of(student: &Student) -> Self {
        Self::new([&student.id].into_iter().chain(&student.aliases).chain(&student.name))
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

    /// Masks code that a whole class will see, the names of its variables too.
    pub fn public_code(&self, code: &str) -> String {
        let word = |piece: &str| {
            let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
            if PYTHONS.split(' ').any(|it| it == word) { piece.into() } else { self.text(piece) }
        };
        let piece = |(token, text): (Token, &str)| match token {
            Token::Comment | Token::Quoted => self.text(text),
            Token::Keyword => text.into(),
            // A short number is seldom meant as an id.
            Token::Numeral if text.len() < 5 => text.into(),
            _ => text.split_inclusive(|c: char| !c.is_alphanumeric()).map(word).collect(),
        };
        highlight::tokens(code).into_iter().map(piece).collect()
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

//! Hides who a student is, as far as their name and ids are known.

use crate::model::{Answer, Student, fingerprint, text};
use crate::report::html::highlight::{self, Token};

const MASK: &str = "•••";

/// Gives each student a number that says nothing of their place in the alphabet.
pub fn numbers(students: &[Student], seed: u64) -> Vec<usize> {
    let mut order = Vec::from_iter(0..students.len());
    order.sort_by_cached_key(|&at| fingerprint(&[&seed.to_le_bytes(), students[at].id.as_bytes()]));
    let mut numbers = vec![0; students.len()];
    order.into_iter().zip(1..).for_each(|(at, number)| numbers[at] = number);
    numbers
}

pub fn label(student: &Student) -> String {
    let name = student.name.as_ref().map(|name| format!("{name} ({})", student.id));
    text::one_line(name.as_ref().unwrap_or(&student.id), 80)
}

/// A mask knows the words of one student's name and ids, in lower case.
pub struct Mask(Vec<String>);

impl Mask {
    pub fn of(student: &Student) -> Self {
        let all = [&student.id].into_iter().chain(&student.aliases).chain(&student.name);
        let own_parts = all.filter_map(|name| name.split('@').next());
        Self(
            own_parts
                .flat_map(|name| name.split(|c: char| !c.is_alphanumeric()))
                .map(str::to_lowercase)
                .collect(),
        )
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

//! Labels the students, by name or by a number that hides it.

use crate::model::{Student, fingerprint, text};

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

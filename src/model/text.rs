//! Holds helpers that make text fit to show to people.

use std::borrow::Cow;
use std::fmt::Display;

/// Spells out control and direction characters, so that the text cannot steer a terminal.
/// Tabs and newlines stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        c.is_control() && c != '\n' && c != '\t'
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(steers) {
        return text.into();
    }
    text.chars()
        .map(|c| if steers(c) { c.escape_unicode().collect() } else { c.to_string() })
        .collect()
}

/// Makes the text printable, on one line, and at most `most` characters.
pub fn one_line(text: &str, most: usize) -> String {
    let line = printable(text).replace(['\n', '\t'], " ");
    match line.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

/// Gives "1 case" or "2 cases".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Gives "a", "a and b" or "a, b and c".
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// Lists at most `most` of the items, as in "a, b and 3 more".
pub fn some_of(items: &[String], most: usize) -> String {
    let rest = (items.len() > most).then(|| format!("{} more", items.len() - most));
    list(items.iter().take(most).chain(&rest))
}

/// Finds the option that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, options: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let scored =
        options.into_iter().map(|option| (strsim::jaro(&word, &option.to_lowercase()), option));
    scored.filter(|(score, _)| *score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_spelt_out() {
        assert_eq!(one_line("a\x1b[2J\nb\u{202e}", 40), "a\\u{1b}[2J b\\u{202e}");
    }
}

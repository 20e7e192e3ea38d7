//! Colours Python code, whether or not it compiles, and the code that sentences quote.

use std::sync::LazyLock;

use askama::filters::{Html, escape};
use regex_lite::Regex;

use crate::problems::is_keyword;

/// This finds each comment, string and word. A string that never closes ends with its line.
static TOKEN: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let strings = r#""""(?s:\\.|.)*?(?:"""|$)|'''(?s:\\.|.)*?(?:'''|$)|"(?:\\.|[^"\n])*"?|'(?:\\.|[^'\n])*'?"#;
    Regex::new(&format!(r"#.*|{strings}|\d[\w.]*|[\w\x{{80}}-\x{{10ffff}}]+")).ok()
});

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Token {
    Plain,
    Comment,
    Quoted,
    Numeral,
    Keyword,
    /// This is the name after `def` or `class`.
    Defined,
}

pub fn escaped(text: &str) -> String {
    escape(text, Html).map(|safe| safe.to_string()).unwrap_or_default()
}

/// Splits code into pieces which, joined, are the code again.
pub fn tokens(code: &str) -> Vec<(Token, &str)> {
    let (mut pieces, mut done, mut before) = (Vec::new(), 0, "");
    for found in TOKEN.iter().flat_map(|pattern| pattern.find_iter(code)) {
        let token = match found.as_str() {
            text if text.starts_with('#') => Token::Comment,
            text if text.starts_with(['"', '\'']) => Token::Quoted,
            text if text.starts_with(|c: char| c.is_ascii_digit()) => Token::Numeral,
            text if is_keyword(text) => Token::Keyword,
            _ if ["def", "class"].contains(&before) => Token::Defined,
            _ => Token::Plain,
        };
        before = found.as_str();
        if token != Token::Plain {
            pieces.extend([(Token::Plain, &code[done..found.start()]), (token, found.as_str())]);
            done = found.end();
        }
    }
    pieces.push((Token::Plain, &code[done..]));
    pieces
}

/// Gives the code as HTML in which no element runs over the end of a line.
pub fn code(code: &str) -> String {
    let piece = |(token, text): (Token, &str)| match token {
        Token::Plain => escaped(text),
        _ => {
            let line = |line: &str| {
                if line.is_empty() {
                    String::new()
                } else {
                    format!("<i class=\"{token}\">{}</i>", escaped(line))
                }
            };
            Vec::from_iter(text.split('\n').map(line)).join("\n")
        }
    };
    tokens(code).into_iter().map(piece).collect()
}

/// Gives a sentence as HTML, with what it has between backticks set as code.
pub fn words(sentence: &str) -> String {
    let (mut html, mut rest) = (String::new(), sentence);
    while let Some((before, (code, after))) =
        rest.split_once('`').and_then(|(before, tail)| Some((before, tail.split_once('`')?)))
    {
        html += &format!("{}<code>{}</code>", escaped(before), escaped(code));
        rest = after;
    }
    html + &escaped(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_token_is_told_apart() {
        let found = tokens("def f(x1): # it's\n  return '#\\'' if éif else 1.5 or \"\"\"a\nb");
        let found = found.iter().filter(|(token, _)| *token != Token::Plain);
        let found = Vec::from_iter(found.map(|(token, text)| format!("{token} {text}"))).join("|");
        let wanted = "keyword def|defined f|comment # it's|keyword return|quoted '#\\''|keyword if|keyword else|numeral 1.5|keyword or|quoted \"\"\"a\nb";
        assert_eq!(found, wanted);
    }

    #[test]
    fn markup_stays_text() {
        assert_eq!(code("a<b#<\n"), "a&#60;b<i class=\"comment\">#&#60;</i>\n");
        assert_eq!(words("has `<b>` and a ` alone"), "has <code>&#60;b&#62;</code> and a ` alone");
    }
}

//! Puts the YAML parser's errors into a teacher's words. The parser gives them only as text.

use super::mending::Mistake;
use crate::model::text;

const SYNTAX_ADVICE: &str =
    "Check the indentation and brackets, and put quotes around text that holds a colon.";

/// Gives the place at fault, and the cause with a next step.
pub fn explain(source: &str, error: &serde_yaml::Error) -> Mistake {
    // The typed parser can trip over what precedes a syntax error, which is then the real cause.
    let syntax = serde_yaml::from_str::<serde::de::IgnoredAny>(source).err();
    let error = syntax.as_ref().unwrap_or(error);
    let line = error.location().map_or(1, |location| location.line());
    let full = error.to_string();
    let message = full.split_once(" at line ").map_or(&*full, |(message, _)| message);
    if syntax.is_some() {
        let text = source.lines().nth(line - 1).unwrap_or("");
        let has_tab = text.trim_start_matches(' ').starts_with('\t');
        let advice = if has_tab { "Indent with spaces, not tabs." } else { SYNTAX_ADVICE };
        let cause = format!("this is not valid YAML: {message}. {advice}");
        return Mistake { path: String::new(), is_missing: false, line, cause };
    }

    let (path, message) = match message.split_once(": ") {
        Some((path, rest)) if !path.contains(' ') => (path, rest),
        _ => ("", message),
    };
    let key = path.rsplit_once('.').map_or(path, |(_, key)| key);
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    let kind = message.split_once(" `").map_or(message, |(kind, _)| kind);
    let field = quoted.first().filter(|_| kind.ends_with(" field")).copied();
    let steps = path.split(['.', '[', ']']).chain(field).filter(|step| !step.is_empty());
    let (path, is_missing) = (Vec::from_iter(steps).join("."), kind == "missing field");
    let cause = match (kind, &quoted[..]) {
        ("unknown field", [word, known @ ..]) => unknown_key(word, known),
        ("unknown variant", [word, known @ ..]) => unknown_choice(word, key, known),
        ("missing field", [word]) => format!("`{word}` is missing. Add it."),
        ("duplicate field", [word]) => {
            let start = format!("{word}:");
            let has_key = |text: &str| text.trim_start_matches([' ', '-']).starts_with(&start);
            let lines = source.lines().zip(1..).skip(line - 1);
            let line = lines.filter(|(text, _)| has_key(text)).nth(1).map_or(line, |(_, at)| at);
            return Mistake {
                path,
                is_missing,
                line,
                cause: format!("duplicate key `{word}`. Remove one."),
            };
        }
        _ => match message.split_once(", expected ") {
            Some((found, expected)) => {
                let found = found.split_once(": ").map_or(found, |(_, found)| found);
                let subject = if key.is_empty() { "the file".into() } else { format!("`{key}`") };
                format!("{subject} must be {}, but it is {}.", plain(expected), plain(found))
            }
            None => format!("{message}."),
        },
    };
    Mistake { path, is_missing, line, cause }
}

pub fn unknown_key(key: &str, known: &[&str]) -> String {
    format!("unknown key `{key}`. {}", suggest(key, known))
}

pub fn unknown_choice(choice: &str, key: &str, known: &[&str]) -> String {
    format!("`{choice}` is not a choice for `{key}`. {}", suggest(choice, known))
}

fn suggest(word: &str, known: &[&str]) -> String {
    match text::closest(word, known.iter().copied()) {
        Some(likely) => format!("Did you mean `{likely}`?"),
        None => format!("Use one of: {}.", known.join(", ")),
    }
}

/// Names a type as a teacher would.
fn plain(kind: &str) -> String {
    let renamed = [("string ", "the text "), ("floating point ", ""), ("integer ", "")];
    match kind {
        "u32" | "u64" | "usize" => "a whole number, 0 or more".into(),
        "f64" => "a number".into(),
        "a sequence" | "sequence" => "a list".into(),
        "a map" | "map" => "a set of keys and values".into(),
        "a string" | "path string" => "text".into(),
        "unit value" => "empty".into(),
        _ => renamed.iter().fold(kind.into(), |kind, (from, to)| kind.replace(from, to)),
    }
}

//! Reads the cells' text from Jupyter notebooks, nbformat 3 and 4. Outputs and ids are skipped.

use serde::Deserialize;

use super::decode;
use crate::model::{Cell, Document, text};

#[derive(Deserialize)]
struct Notebook {
    cells: Option<Vec<RawCell>>,
    /// nbformat 3 keeps its cells in these.
    #[serde(default)]
    worksheets: Vec<Notebook>,
    #[serde(default)]
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
struct RawCell {
    #[serde(default)]
    cell_type: String,
    source: Option<Text>,
    input: Option<Text>,
    #[serde(default)]
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Text {
    Whole(String),
    Lines(Vec<String>),
}

/// `json` is the text of the `bytes`. Reading the bytes first skips whatever is not wanted, so that a
/// stray byte in an output cannot garble the code.
pub(super) fn parse<T: serde::de::DeserializeOwned>(
    bytes: &[u8],
    json: &str,
) -> serde_json::Result<T> {
    serde_json::from_slice(bytes).or_else(|_| serde_json::from_str(&as_strict_json(json)))
}

pub fn read(name: String, bytes: &[u8], json: &str) -> Result<Document, String> {
    let notebook: Notebook = parse(bytes, json).map_err(|error| match error.is_eof() {
        true => "is cut off, so the notebook cannot be opened".to_owned(),
        false => format!("is a damaged notebook ({})", text::one_line(&error.to_string(), 120)),
    })?;
    if notebook.cells.is_none() && notebook.worksheets.is_empty() {
        return Err("is JSON, but not a notebook".into());
    }
    let python = notebook.metadata["language_info"]["version"].as_str().map(String::from);
    let older = notebook.worksheets.into_iter().filter_map(|sheet| sheet.cells);
    // An nbgrader task, or one of otter's written questions, lends its label to the cells after it.
    let (mut lent, mut written) = (None, 0);
    let cell = |(raw, number): (RawCell, usize)| {
        let text = match raw.input.or(raw.source) {
            Some(Text::Whole(text)) => text,
            // Old notebooks leave out the newlines.
            Some(Text::Lines(lines)) if !lines.iter().any(|line| line.contains('\n')) => {
                lines.join("\n")
            }
            Some(Text::Lines(lines)) => lines.concat(),
            None => String::new(),
        };
        let text = decode::unify_line_endings(text.trim_start_matches('\u{feff}'));
        let tags = raw.metadata["tags"].as_array().into_iter().flatten();
        let nbgrader = &raw.metadata["nbgrader"];
        let is_test = nbgrader["grade"] == true && nbgrader["solution"] != true;
        let graded_as = nbgrader["grade_id"].as_str().filter(|_| is_test).map(String::from);
        let labels = tags.chain([&nbgrader["grade_id"]]);
        let mut labels =
            Vec::from_iter(labels.filter_map(|label| label.as_str().map(String::from)));
        if text.contains("<!-- BEGIN QUESTION -->") {
            written += 1;
            lent = Some(written_label(written));
        } else if nbgrader["task"] == true {
            lent = labels.pop();
        } else if text.contains("<!-- END QUESTION -->") || nbgrader["grade_id"].is_string() {
            lent = None;
        }
        labels.extend(lent.clone());
        Cell { number: Some(number), text, code: raw.cell_type == "code", labels, graded_as }
    };
    let cells = notebook.cells.into_iter().chain(older).flatten().zip(1..).map(cell).collect();
    Ok(Document { name, cells, coding: None, python })
}

/// Labels one of otter's written questions, which have no names in a student's notebook.
pub fn written_label(number: usize) -> String {
    format!("written-{number}")
}

/// Replaces what Python writes but strict JSON readers refuse: NaN, Infinity and halves of an emoji.
fn as_strict_json(json: &str) -> String {
    let pattern = r#"(?i:\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..))|\\.|"|(NaN|-?Infinity)"#;
    let mut is_in_string = false;
    let replace = |found: &regex_lite::Captures| {
        is_in_string ^= &found[0] == "\"";
        match (found.get(1), found.get(2).filter(|_| !is_in_string)) {
            (Some(_), _) => "?".into(),
            (_, Some(_)) => "null".into(),
            _ => found[0].to_owned(),
        }
    };
    regex_lite::Regex::new(pattern).map_or(json.into(), |it| it.replace_all(json, replace).into())
}

//! Reads the pictures and text that a notebook has saved with its cells. Nothing active is taken.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::{notebook, text_of};
use crate::model::text;

const LARGEST_PICTURE: usize = 8 << 20;
const LONGEST_TEXT: usize = 4000;
const PICTURES: [&str; 4] = ["png", "jpeg", "gif", "svg+xml"];

#[derive(Debug)]
pub enum SavedOutput {
    /// This is a `data:` URL. In an `img` element, even SVG runs no script and fetches nothing.
    Picture(String),
    Text(String),
    /// This is Markdown, or a formula as Markdown has it.
    Prose(String),
}

/// Gives each output with its cell's position, from 1.
pub fn read(bytes: &[u8]) -> Vec<(usize, SavedOutput)> {
    let notebook: Value = notebook::parse(bytes, &text_of(bytes)).unwrap_or_default();
    let sheets = [&notebook].into_iter().chain(items(&notebook["worksheets"]));
    let mut found = Vec::new();
    for (cell, number) in sheets.flat_map(|sheet| items(&sheet["cells"])).zip(1..) {
        let attached = cell["attachments"].as_object().into_iter().flat_map(|all| all.values());
        // nbformat 3 has an output's data in the output itself.
        let outputs = items(&cell["outputs"]).map(|output| output.get("data").unwrap_or(output));
        let all = pasted(cell).into_iter().chain(attached.chain(outputs).filter_map(richest));
        found.extend(all.map(|output| (number, output)));
    }
    found
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// A notebook keeps a text whole, or as a list of its lines.
fn joined(value: &Value) -> String {
    value.as_str().into_iter().chain(items(value).filter_map(Value::as_str)).collect()
}

fn richest(data: &Value) -> Option<SavedOutput> {
    let of_kind = |kind: &str| {
        let content = joined(data.get(format!("image/{kind}")).or(data.get(kind))?);
        let is_xml = content.trim_start().starts_with('<');
        Some(picture(kind, &if is_xml { BASE64_STANDARD.encode(content) } else { content }))
    };
    let prose = ["text/latex", "text/markdown"].iter().find_map(|kind| data.get(kind)).map(joined);
    let prose = prose
        .filter(|it| it.len() <= LONGEST_TEXT)
        .map(|it| SavedOutput::Prose(text::printable(&it).into()));
    PICTURES.into_iter().find_map(of_kind).or(prose).or_else(|| {
        let error =
            data.get("ename").map(|name| format!("{}: {}", joined(name), joined(&data["evalue"])));
        let whole =
            ["text/plain", "text"].iter().find_map(|key| data.get(key)).map(joined).or(error)?;
        let start = &whole[..whole.floor_char_boundary(LONGEST_TEXT)];
        Some(SavedOutput::Text(
            text::printable(start).into_owned()
                + if start.len() < whole.len() { "…" } else { "" },
        ))
    })
}

/// Finds the pictures that are in a Markdown cell's own text.
fn pasted(cell: &Value) -> Vec<SavedOutput> {
    let source =
        if cell["cell_type"] == "markdown" { joined(&cell["source"]) } else { String::new() };
    let of_one = |rest: &str| {
        let (kind, data) =
            rest.split_once(";base64,").filter(|(kind, _)| PICTURES.contains(kind))?;
        Some(picture(kind, data.split([')', '"', '\'', ' ', '\n']).next()?))
    };
    source.split("data:image/").skip(1).filter_map(of_one).collect()
}

fn picture(kind: &str, base64: &str) -> SavedOutput {
    match base64.len() > LARGEST_PICTURE {
        true => SavedOutput::Text(
            "A picture here is too large to show. Open the notebook to see it.".into(),
        ),
        false => SavedOutput::Picture(format!(
            "data:image/{kind};base64,{}",
            base64.replace(['\r', '\n'], "")
        )),
    }
}

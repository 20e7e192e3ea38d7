//! Makes feedback that opens under the name of a student's own file, since Canvas shows it so.

use serde_json::json;

use crate::files::{ending, zipped};
use crate::model::Result;
use crate::report::feedback::StudentFeedback;
use crate::report::{html, letter};

/// Feedback can be a file with any of these endings. The earlier ones are the easier to read.
const ENDINGS: [&str; 9] = ["html", "htm", "txt", "py", "pyw", "md", "ipynb", "zip", ""];

/// Picks the name, of those of a student's files, under which feedback reads best.
pub fn best_name(names: &[String]) -> Option<String> {
    ENDINGS
        .iter()
        .find_map(|wanted| names.iter().rfind(|name| ending(name.as_ref()) == *wanted))
        .cloned()
}

pub fn in_disguise(name: &str, feedback: StudentFeedback) -> Result<Vec<u8>> {
    let text = letter::in_full(&feedback);
    let behind =
        |start: &str| String::from_iter(text.lines().map(|line| format!("{start}{line}\n")));
    let page = html::FeedbackPage { feedback };
    Ok(match &*ending(name.as_ref()) {
        "html" | "htm" => page.to_string().into(),
        "zip" => zipped(&[("feedback.html".into(), page.to_string().into())])?,
        "py" | "pyw" => behind("# ").into(),
        // In Markdown, indented text is shown as it is.
        "md" => behind("    ").into(),
        "ipynb" => {
            let cell = json!({"cell_type": "markdown", "metadata": {}, "source": behind("    ")});
            format!(
                "{:#}\n",
                json!({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]})
            )
            .into()
        }
        _ => text.into(),
    })
}

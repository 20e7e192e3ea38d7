//! Lets a golfer run code on the examples or on an input of their own, without entering it.

use askama::Template;
use axum::body::Bytes;
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::Deserialize;
use serde_json::json;

use super::server::{Golfer, Server, Shared};
use super::state::Try;
use super::work::Work;
use crate::grade::trying::{self, Tried};
use crate::grade::{Cache, grade_question, scored};
use crate::model::{Feedback, Result, Status, Verdict, text};
use crate::problems::{Context, Target};
use crate::report::html::{self, words};
use crate::report::{feedback, stored, wording};
use crate::suite::Suite;
use crate::web::{Received, Reply, parse_json, refuse};

const MAX_PER_MINUTE: usize = 30;
const MAX_INPUT_BYTES: usize = 20_000;
/// A try has this many CPU seconds, or the rubric's limit if that is less.
const CPU_SECONDS: f64 = 1.0;
const MOST_SHOWN: usize = 10_000;

pub async fn start(
    server: Shared,
    Golfer(golfer): Golfer,
    now: Extension<Received>,
    body: Bytes,
) -> Reply {
    #[derive(Deserialize)]
    struct Sent {
        question: String,
        source: String,
        input: Option<String>,
    }
    let Sent { question, source, input } = parse_json(&body)?;
    if input.as_ref().is_some_and(|input| input.len() > MAX_INPUT_BYTES) {
        return refuse(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("An input may have at most {MAX_INPUT_BYTES} bytes. Shorten it."),
        );
    }
    let mut contest = server.lock();
    contest.admit(&question, &source)?;
    let last = contest.tries.get(&golfer);
    let mut times = last.map_or(Vec::new(), |last| last.times.clone());
    times.retain(|&time| time > now.millis - 60_000);
    if last.is_some_and(|last| last.html.is_none() && contest.holes.get(&last.question).is_some()) {
        return refuse(
            StatusCode::TOO_MANY_REQUESTS,
            "Your last try is still running. Wait for it.",
        );
    } else if times.len() >= MAX_PER_MINUTE {
        return refuse(
            StatusCode::TOO_MANY_REQUESTS,
            format!("You may try {MAX_PER_MINUTE} times a minute. Wait a little."),
        );
    }
    times.push(now.millis);
    contest.tries.insert(golfer, Try { question, source, input, times, html: None });
    server.work.notify_all();
    Ok(Json(json!({})))
}

pub fn run(server: &Server, context: &Context, work: &Work) -> Result<()> {
    let input = server.lock().tries.get(&work.golfer).and_then(|it| it.input.clone());
    let shown = match &input {
        Some(input) => on_input(context, work, input),
        None => on_examples(context, work),
    };
    let mut contest = server.lock();
    contest.queue.finish(&work.golfer, work.task, false);
    if let Some(own) = contest.tries.get_mut(&work.golfer) {
        let failed = || Shown::saying("It could not be tried, through no fault of yours.");
        own.html = Some(shown.as_ref().map_or_else(|_| failed().to_string(), Shown::to_string));
    }
    shown.map(drop)
}

#[derive(Default, Template)]
#[template(path = "tried.html")]
struct Shown {
    status: Option<Status>,
    sentence: String,
    /// This is HTML.
    verdict: String,
    texts: Vec<(&'static str, String)>,
}

impl Shown {
    fn saying(sentence: impl Into<String>) -> Self {
        Self { sentence: sentence.into(), ..Self::default() }
    }

    fn add(&mut self, label: &'static str, text: &str) {
        let cut = &text[..text.floor_char_boundary(MOST_SHOWN)];
        let ellipsis = if cut.len() < text.len() { "…" } else { "" };
        self.texts.push((label, format!("{}{ellipsis}", text::printable(cut))));
    }
}

fn hurried(suite: &Suite) -> Suite {
    let mut suite = suite.clone();
    suite.question.limits.cpu_seconds = suite.question.limits.cpu_seconds.min(CPU_SECONDS);
    suite
}

fn on_examples(context: &Context, work: &Work) -> Result<Shown> {
    let suite = hurried(work.hole.examples(context, &work.holes.course)?);
    if suite.cases.is_empty() {
        return Ok(Shown::saying("This hole has no public examples."));
    }
    let verdict = grade_question(context, &suite, &Cache::default(), &work.files());
    let sentence = match verdict.status() {
        Status::Correct => format!(
            "It passes {}. It is not entered until you submit it.",
            text::count(suite.cases.len(), "example")
        ),
        Status::Timeout => format!(
            "A try has {} CPU seconds, and an entry has {}.",
            suite.question.limits.cpu_seconds,
            work.hole.suite().question.limits.cpu_seconds
        ),
        _ => wording::for_a_golfer(&verdict.cause).unwrap_or_default(),
    };
    let mut shown = Shown { status: Some(verdict.status()), ..Shown::saying(sentence) };
    if !verdict.is_correct() {
        // The process of a test holds the hidden tests too, so there the rubric's level stands.
        let is_tested = matches!(suite.question.definition.target, Target::Tested { .. });
        let level =
            if is_tested { work.holes.course.rubric.feedback } else { Feedback::Counterexample };
        let answer = scored(&suite.question, verdict);
        shown.verdict =
            html::Verdict { answer: feedback::redact(&work.hole.record, &answer, level) }
                .to_string();
        if !is_tested && !answer.output.is_empty() {
            shown.add("It printed", &answer.output);
        }
    }
    Ok(shown)
}

fn on_input(context: &Context, work: &Work, input: &str) -> Result<Shown> {
    let suite = hurried(work.hole.suite());
    let Some(Tried { printed, returned, failure }) =
        trying::on_input(context, &suite, &work.source, input)?
    else {
        return Ok(Shown::saying("This hole takes no input."));
    };
    let words = |failure: &Verdict| {
        wording::for_a_golfer(&failure.cause)
            .unwrap_or_else(|| feedback::sentence(&stored::reason(failure)))
    };
    let mut shown = Shown::saying(
        failure.as_ref().map_or("It ran on your input, and was not judged.".into(), words),
    );
    returned.iter().for_each(|returned| shown.add("It returned", returned));
    if !printed.is_empty() || returned.is_none() && failure.is_none() {
        shown.add("It printed", &printed);
    }
    Ok(shown)
}

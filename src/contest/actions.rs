//! What a golfer can see and do.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Server;
use super::holes::Hole;
use super::state::Contest;
use super::store::ContestEntry;
use crate::model::{Error, Status};
use crate::report::{feedback, html};

const SOURCE_BYTES: usize = 20_000;
const WAITING: usize = 3;
const IN_A_MINUTE: usize = 12;
/// As many as `rank` reads from one golfer's folder.
const IN_ALL: usize = 200;
/// How many of a golfer's latest entries for a hole their page lists, besides their best.
const LISTED: usize = 5;

pub enum Who {
    Teacher,
    Golfer(String),
}

pub struct Call<'a> {
    pub who: Who,
    pub body: &'a [u8],
    /// When the whole request had arrived.
    pub received: i64,
    /// The tag of the leaderboard that the caller already has.
    pub seen: Option<String>,
}

pub struct Refusal(StatusCode, String);
pub type Reply = Result<Response, Refusal>;

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self(status, message.into())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}

impl Call<'_> {
    pub fn read<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Refusal> {
        serde_json::from_slice(self.body).map_err(|cause| {
            Refusal::new(StatusCode::BAD_REQUEST, format!("The request is malformed: {cause}."))
        })
    }
}

pub fn leaderboard(server: &Server, call: Call) -> Reply {
    let standings = server.lock().standings();
    Ok(match call.seen.as_ref() == Some(&standings.tag) {
        true => StatusCode::NOT_MODIFIED.into_response(),
        false => (
            [(header::CONTENT_TYPE, "application/json"), (header::ETAG, &standings.tag)],
            standings.json.clone(),
        )
            .into_response(),
    })
}

pub fn contest(server: &Server, call: Call) -> Reply {
    let mut contest = server.lock();
    let standings = contest.standings();
    let me = if let Who::Golfer(id) = &call.who { Some(id.as_str()) } else { None };
    let (settings, accepting) = (&contest.settings, contest.accepts_at(call.received));
    // The questions stay secret until the contest opens.
    let has_begun =
        settings.open || settings.revealed || me.is_none() || !contest.entries.is_empty();
    let holes = contest.holes.list.iter().zip(&standings.board.questions).filter(|_| has_begun).map(|(hole, ranked)| {
        let best = ranked.entries.iter().find(|entry| Some(entry.standing.golfer.id.as_str()) == me);
        let question = &hole.task().question;
        json!({
            "id": question.id, "text": hole.text, "length": question.length, "par": question.par,
            "rank": best.map(|best| best.rank), "best": best.map(|best| best.standing.length),
            "entries": me.map_or(Vec::new(), |me| own_entries(&contest, hole, me)),
        })
    });
    Ok(Json(json!({
        "title": contest.holes.course.rubric.title,
        "teacher": me.is_none(),
        "golfer": me.map(|id| contest.openness().label(&contest.golfer(id))),
        "now": call.received, "open": settings.open, "deadline": settings.deadline, "accepting": accepting,
        "revealed": settings.revealed, "pseudonyms": settings.pseudonyms,
        "golfers": contest.members.len(),
        "waiting": contest.entries.iter().filter(|entry| entry.due && contest.holes.get(&entry.question).is_some()).count(),
        "ungraded": contest.entries.iter().filter(|entry| entry.answer.as_ref().is_some_and(|a| a.status == Status::Ungraded)).count(),
        "holes": holes.collect::<Vec<_>>(),
    }))
    .into_response())
}

/// The latest first.
fn own_entries(contest: &Contest, hole: &Hole, me: &str) -> Vec<Value> {
    let own: Vec<&ContestEntry> = contest
        .entries
        .iter()
        .filter(|entry| entry.golfer == me && entry.question == hole.record.id)
        .collect();
    let best = own.iter().filter_map(|entry| Some((entry.score()?, entry.number))).min();
    let listed = own
        .iter()
        .rev()
        .enumerate()
        .filter(|(at, entry)| *at < LISTED || Some(entry.number) == best.map(|best| best.1));
    let shown = |(_, entry): (usize, &&ContestEntry)| {
        let answer = entry.answer.as_ref().map(|answer| {
            feedback::redact(&hole.record, answer, contest.holes.course.rubric.feedback)
        });
        json!({
            "number": entry.number, "source": entry.source, "received": entry.received,
            "status": answer.as_ref().map(|answer| answer.status),
            "length": answer.as_ref().and_then(|answer| answer.length),
            "html": answer.map(|answer| html::Verdict { answer }.to_string()),
        })
    };
    listed.map(shown).collect()
}

pub fn enter(server: &Server, call: Call) -> Reply {
    #[derive(Deserialize)]
    struct Sent {
        question: String,
        source: String,
    }
    let refuse = |status, message: &str| Err(Refusal::new(status, message));
    let Who::Golfer(golfer) = &call.who else {
        return refuse(StatusCode::FORBIDDEN, "Only golfers can enter. Make yourself a link.");
    };
    let (Sent { question, source }, received) = (call.read()?, call.received);
    if source.len() > SOURCE_BYTES {
        return refuse(
            StatusCode::PAYLOAD_TOO_LARGE,
            &format!("An entry may have at most {SOURCE_BYTES} bytes. Shorten it."),
        );
    }
    let mut contest = server.lock();
    let own = || contest.entries.iter().filter(|entry| entry.golfer == *golfer);
    let over = if !contest.accepts_at(received) {
        return refuse(StatusCode::FORBIDDEN, "The contest is closed, so this was not entered.");
    } else if contest.holes.get(&question).is_none() {
        return refuse(StatusCode::NOT_FOUND, "There is no such hole. Reload the page.");
    } else if own()
        .filter(|entry| entry.answer.is_none() && contest.holes.get(&entry.question).is_some())
        .count()
        >= WAITING
    {
        Some(format!(
            "You have {WAITING} entries waiting. Send this one when one of them has been judged."
        ))
    } else if own().filter(|entry| entry.received > received - 60_000).count() >= IN_A_MINUTE {
        Some(format!("You may send {IN_A_MINUTE} entries a minute. Wait a little."))
    } else {
        (own().count() >= IN_ALL).then(|| format!("You have used all of your {IN_ALL} entries."))
    };
    if let Some(message) = over {
        return refuse(StatusCode::TOO_MANY_REQUESTS, &message);
    }
    let mut entry = ContestEntry {
        number: 0,
        golfer: golfer.clone(),
        question,
        source,
        received,
        due: true,
        answer: None,
        hunted: false,
    };
    contest.store.add_entry(&mut entry).map_err(|error: Error| {
        eprintln!("warning: {error}");
        Refusal::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "The entry could not be stored. Tell your teacher, and send it again.",
        )
    })?;
    let reply = (StatusCode::ACCEPTED, Json(json!({ "number": entry.number })));
    contest.entries.push(entry);
    server.work.notify_all();
    Ok(reply.into_response())
}

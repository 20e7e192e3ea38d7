//! Handles what a golfer can see and do.

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Deserialize;
use serde_json::{Value, json};

use super::holes::Hole;
use super::server::{Caller, Shared};
use super::state::Contest;
use super::store::ContestEntry;
use crate::model::Status;
use crate::report::{feedback, html};
use crate::web::{Received, Reply, parse_json, refuse};

const MAX_BYTES: usize = 20_000;
const MAX_WAITING: usize = 3;
const MAX_PER_MINUTE: usize = 12;
/// A golfer may send as many entries as `rank` reads from one golfer's folder.
const MAX_ENTRIES: usize = 200;
/// A golfer's page lists this many of their latest entries for a hole, besides their best.
const LISTED: usize = 5;

pub async fn leaderboard(server: Shared, _: Caller, headers: HeaderMap) -> Response {
    let standings = server.lock().standings();
    if headers.get(header::IF_NONE_MATCH).is_some_and(|seen| *seen == standings.tag) {
        return StatusCode::NOT_MODIFIED.into_response();
    }
    let headers = [(header::CONTENT_TYPE, "application/json"), (header::ETAG, &standings.tag)];
    (headers, standings.json.clone()).into_response()
}

pub async fn contest(server: Shared, caller: Caller, now: Extension<Received>) -> Reply {
    let mut contest = server.lock();
    let standings = contest.standings();
    let me = if let Caller::Golfer(id) = &caller { Some(id.as_str()) } else { None };
    let (settings, accepting) = (&contest.settings, contest.accepts_at(now.millis));
    // The questions stay secret until the contest opens.
    let has_begun =
        settings.open || settings.revealed || me.is_none() || !contest.entries.is_empty();
    let holes = contest.holes.list.iter().zip(&standings.board.questions).filter(|_| has_begun).map(|(hole, ranked)| {
        let best = ranked.entries.iter().find(|entry| Some(entry.standing.golfer.id.as_str()) == me);
        let question = &hole.suite().question;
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
        "now": now.millis, "open": settings.open, "deadline": settings.deadline, "accepting": accepting,
        "revealed": settings.revealed, "pseudonyms": settings.pseudonyms,
        "golfers": contest.members.len(),
        "waiting": contest.entries.iter().filter(|entry| entry.due && contest.holes.get(&entry.question).is_some()).count(),
        "ungraded": contest.entries.iter().filter(|entry| entry.answer.as_ref().is_some_and(|a| a.status == Status::Ungraded)).count(),
        "holes": holes.collect::<Vec<_>>(),
        "flags": me.is_none().then(|| flags(&contest)),
    })))
}

/// Words the flags of the entries that have been proved, refuted or searched, for the teacher.
fn flags(contest: &Contest) -> Vec<String> {
    let searched = contest.entries.iter().filter(|entry| entry.hunted);
    let of_one = |entry: &ContestEntry| {
        let (number, golfer) =
            (entry.number, contest.openness().label(&contest.golfer(&entry.golfer)));
        let flags = entry.answer.iter().flat_map(|answer| &answer.flags);
        Vec::from_iter(flags.map(|flag| format!("Entry {number}, of {golfer}: {flag}.")))
    };
    searched.flat_map(of_one).collect()
}

/// Describes a golfer's latest entries for a hole and their best one, the newest first.
fn own_entries(contest: &Contest, hole: &Hole, me: &str) -> Vec<Value> {
    let own = || contest.entries_of(me).filter(|entry| entry.question == hole.record.id);
    let best = own().filter_map(|entry| Some((entry.score()?, entry.number))).min();
    let is_best = |entry: &ContestEntry| best.is_some_and(|(_, number)| number == entry.number);
    let listed = own().rev().enumerate().filter(|(at, entry)| *at < LISTED || is_best(entry));
    let shown = |(_, entry): (usize, &ContestEntry)| {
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

pub async fn enter(
    server: Shared,
    caller: Caller,
    now: Extension<Received>,
    body: Bytes,
) -> Reply<impl IntoResponse> {
    #[derive(Deserialize)]
    struct Sent {
        question: String,
        source: String,
    }
    let Caller::Golfer(golfer) = caller else {
        return refuse(StatusCode::FORBIDDEN, "Only golfers can enter. Make yourself a link.");
    };
    let Sent { question, source } = parse_json(&body)?;
    if source.len() > MAX_BYTES {
        let message = format!("An entry may have at most {MAX_BYTES} bytes. Shorten it.");
        return refuse(StatusCode::PAYLOAD_TOO_LARGE, message);
    }
    let (mut contest, received) = (server.lock(), now.millis);
    if !contest.accepts_at(received) {
        return refuse(StatusCode::FORBIDDEN, "The contest is closed, so this was not entered.");
    } else if contest.holes.get(&question).is_none() {
        return refuse(StatusCode::NOT_FOUND, "There is no such hole. Reload the page.");
    } else if let Some(message) = limit_reached(&contest, &golfer, received) {
        return refuse(StatusCode::TOO_MANY_REQUESTS, message);
    }
    let mut entry =
        ContestEntry { golfer, question, source, received, due: true, ..Default::default() };
    if let Err(error) = contest.store.add_entry(&mut entry) {
        eprintln!("warning: {error}");
        let message = "The entry could not be stored. Tell your teacher, and send it again.";
        return refuse(StatusCode::SERVICE_UNAVAILABLE, message);
    }
    let reply = (StatusCode::ACCEPTED, Json(json!({ "number": entry.number })));
    contest.entries.push(entry);
    server.work.notify_all();
    Ok(reply)
}

/// Says why a golfer may not send another entry now, if that is so.
fn limit_reached(contest: &Contest, golfer: &str, now: i64) -> Option<String> {
    let own = || contest.entries_of(golfer);
    let unjudged = own().filter(|entry| entry.answer.is_none());
    if unjudged.filter(|entry| contest.holes.get(&entry.question).is_some()).count() >= MAX_WAITING
    {
        let advice = "Send this one when one of them has been judged.";
        Some(format!("You have {MAX_WAITING} entries waiting. {advice}"))
    } else if own().filter(|entry| entry.received > now - 60_000).count() >= MAX_PER_MINUTE {
        Some(format!("You may send {MAX_PER_MINUTE} entries a minute. Wait a little."))
    } else if own().count() >= MAX_ENTRIES {
        Some(format!("You have used all of your {MAX_ENTRIES} entries."))
    } else {
        None
    }
}

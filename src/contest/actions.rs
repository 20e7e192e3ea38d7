//! Handles what a golfer can see and do.

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Deserialize;
use serde_json::{Value, json};

use super::counting;
use super::holes::Hole;
use super::queue::Task;
use super::server::{Caller, Golfer, Shared};
use super::state::Contest;
use super::store::ContestEntry;
use crate::model::{Status, text};
use crate::problems::Target;
use crate::report::feedback;
use crate::report::html::{self, highlight};
use crate::report::leaderboard::{public::Openness, reveal::Reveal};
use crate::web::{Received, Reply, parse_json, refuse};

const MAX_WAITING: usize = 3;
const MAX_PER_MINUTE: usize = 12;
/// A golfer may send as many entries as `rank` reads from one golfer's folder.
const MAX_ENTRIES: usize = 200;
/// A golfer's page lists this many of their latest entries for a hole, besides their best.
const LISTED: usize = 5;
/// A golfer is told when a first run has taken this long.
const SECONDS_UNTIL_A_WORD: f64 = 1.0;

pub async fn leaderboard(server: Shared, _: Caller, headers: HeaderMap) -> Response {
    let standings = server.lock().standings();
    if headers.get(header::IF_NONE_MATCH).is_some_and(|seen| *seen == standings.tag) {
        return StatusCode::NOT_MODIFIED.into_response();
    }
    let headers = [(header::CONTENT_TYPE, "application/json"), (header::ETAG, &standings.tag)];
    (headers, standings.json.clone()).into_response()
}

/// The teacher may see the reveal at any time.
pub async fn reveal(server: Shared, caller: Caller) -> Reply {
    let mut contest = server.lock();
    let (standings, openness) = (contest.standings(), contest.openness());
    drop(contest);
    let code = openness.code || matches!(caller, Caller::Teacher);
    Ok(Json(
        json!({ "html": Reveal::of(&standings.board, Openness { code, ..openness }).to_string() }),
    ))
}

pub async fn contest(server: Shared, caller: Caller, now: Extension<Received>) -> Reply {
    let mut contest = server.lock();
    let standings = contest.standings();
    let (me, role) = match &caller {
        Caller::Golfer(id) => (Some(id.as_str()), "golfer"),
        Caller::Teacher => (None, "teacher"),
        Caller::Spectator => (None, "spectator"),
    };
    let (settings, accepting) = (&contest.settings, contest.accepts_at(now.millis));
    let is_teacher = matches!(caller, Caller::Teacher);
    let sees_holes = is_teacher || me.is_some() && contest.has_begun();
    let holes = contest.holes.list.iter().filter(|_| sees_holes).map(|hole| {
        let question = &hole.suite().question;
        let rankings = standings.board.questions.iter().filter(|ranked| ranked.id == question.id);
        let places = Vec::from_iter(rankings.map(|ranked| {
            let best = ranked.entries.iter().find(|entry| Some(entry.standing.golfer.id.as_str()) == me);
            json!({ "unit": ranked.unit, "rank": best.map(|it| it.rank), "best": best.map(|it| it.standing.length) })
        }));
        let first = |key: &str| places.first().map(|place| &place[key]);
        let input = match question.definition.target {
            Target::Function { .. } => Some(format!("Arguments of {}(…)", question.function())),
            Target::Program { .. } => Some("Standard input".into()),
            _ => None,
        };
        json!({
            "id": question.id, "text": hole.text, "html": hole.html, "length": question.length, "par": question.par,
            "rank": first("rank"), "best": first("best"), "places": places, "input": input,
            "entries": me.map_or(Vec::new(), |me| own_entries(&contest, hole, me)),
        })
    });
    let golfer = me.map(|id| contest.golfer(id));
    Ok(Json(json!({
        "title": contest.holes.course.rubric.title,
        "teacher": is_teacher, "role": role,
        "golfer": golfer.as_ref().map(|golfer| contest.openness().label(golfer)),
        "id": me,
        "pseudonym": golfer.as_ref().map(|golfer| &golfer.pseudonym),
        "removed": me.and_then(|id| contest.members.get(id)).is_some_and(|member| member.removed),
        "limit": me.and_then(|id| limit_reached(&contest, id, now.millis)),
        "try": me.and_then(|id| contest.tries.get(id)).map(|it| json!({ "question": it.question, "html": it.html })),
        "now": now.millis, "open": settings.open, "deadline": settings.deadline, "accepting": accepting,
        "revealed": settings.revealed, "was_revealed": settings.was_revealed, "pseudonyms": settings.pseudonyms,
        "golfers": contest.members.len(),
        "waiting": contest.entries.iter().filter(|entry| contest.is_waiting(entry)).count(),
        "ungraded": contest.entries.iter().filter(|entry| !entry.removed && entry.answer.as_ref().is_some_and(|a| a.status == Status::Ungraded)).count(),
        "holes": holes.collect::<Vec<_>>(),
        "flags": is_teacher.then(|| flags(&contest)),
    })))
}

/// Words the flags of the entries that have been proved, refuted or searched, for the teacher.
fn flags(contest: &Contest) -> Vec<String> {
    let searched =
        contest.entries.iter().filter(|entry| entry.hunted && !contest.is_removed(entry));
    let of_one = |entry: &ContestEntry| {
        let (number, golfer) =
            (entry.number, contest.openness().label(&contest.golfer(&entry.golfer)));
        let flags = entry.answer.iter().flat_map(|answer| &answer.flags);
        Vec::from_iter(flags.map(|flag| format!("Entry {number}, of {golfer}: {flag}.")))
    };
    searched.flat_map(of_one).collect()
}

/// Describes a golfer's latest entries for a hole, their best, and any with a notice, the newest first.
fn own_entries(contest: &Contest, hole: &Hole, me: &str) -> Vec<Value> {
    let own = contest
        .entries
        .iter()
        .enumerate()
        .filter(|(_, it)| it.golfer == me && it.question == hole.record.id);
    let own = Vec::from_iter(own);
    let best_in = |unit| {
        own.iter()
            .filter(|(_, it)| !it.removed)
            .filter_map(|(at, it)| Some((it.score(unit)?, *at)))
            .min()
    };
    let best = [0, 1].map(|unit| best_in(unit).map(|(_, at)| at));
    let is_listed = |(age, (at, entry)): &(usize, &(usize, &ContestEntry))| {
        *age < LISTED || best.contains(&Some(*at)) || entry.notice.is_some() && *age < 4 * LISTED
    };
    let shown = |(_, &(at, entry)): (usize, &(usize, &ContestEntry))| {
        let answer = entry.answer.as_ref().map(|answer| {
            feedback::redact(&hole.record, answer, contest.holes.course.rubric.feedback)
        });
        json!({
            "number": entry.number, "source": entry.source, "received": entry.received,
            "status": answer.as_ref().map(|answer| answer.status),
            "length": answer.as_ref().and_then(|answer| answer.length),
            "html": answer.map(|answer| html::Verdict { answer }.to_string()),
            "code": highlight::code(&text::printable(&entry.source)),
            "removed": entry.removed,
            "notice": if entry.removed { Some("Your teacher has removed it.") } else { entry.notice.as_deref() },
            "note": progress(contest, hole, at),
        })
    };
    own.iter().rev().enumerate().filter(is_listed).map(shown).collect()
}

/// Says what is still being done with the entry at this position.
fn progress(contest: &Contest, hole: &Hole, at: usize) -> Option<String> {
    let entry = Some(&contest.entries[at]).filter(|entry| !entry.removed)?;
    if entry.answer.is_some() {
        return hole
            .awaits_proof(entry)
            .then(|| "A proof follows, which may yet find a board that it fails.".into());
    }
    let is_long = contest
        .queue
        .running_for(Task::Trial(at))
        .is_some_and(|seconds| seconds > SECONDS_UNTIL_A_WORD);
    let so_far = entry
        .progress
        .or(is_long.then_some("It is still running, and may be stuck on one case."))?;
    let limit = hole.suite().question.limits.cpu_seconds;
    Some(format!(
        "{so_far} It will get its full {limit} seconds when there is room. You can try and send other code meanwhile."
    ))
}

#[derive(Deserialize)]
struct Sent {
    question: String,
    source: String,
}

pub async fn count(server: Shared, _: Golfer, body: Bytes) -> Reply {
    let Sent { question, source } = parse_json(&body)?;
    let hole = server.lock().admit(&question, &source)?;
    Ok(Json(json!({ "lengths": counting::lengths(&server.counter, hole, source) })))
}

pub async fn enter(
    server: Shared,
    Golfer(golfer): Golfer,
    now: Extension<Received>,
    body: Bytes,
) -> Reply<impl IntoResponse> {
    let Sent { question, source } = parse_json(&body)?;
    let (mut contest, received) = (server.lock(), now.millis);
    if !contest.accepts_at(received) {
        return refuse(StatusCode::FORBIDDEN, "The contest is closed, so this was not entered.");
    }
    contest.admit(&question, &source)?;
    if let Some(message) = limit_reached(&contest, &golfer, received) {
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
    if unjudged.filter(|entry| contest.is_waiting(entry)).count() >= MAX_WAITING {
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

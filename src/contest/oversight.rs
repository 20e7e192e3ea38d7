//! Lets the teacher see every entry and golfer, and remove or restore them.

use axum::Json;
use axum::body::Bytes;
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};

use super::server::{Shared, Teacher};
use super::state::Contest;
use super::store::{ContestEntry, Member};
use crate::model::{Feedback, text};
use crate::report::html::{self, highlight};
use crate::report::leaderboard::public::Openness;
use crate::report::{feedback, grades};
use crate::web::{Reply, parse_json, refuse};

const BY_NAME: Openness = Openness { pseudonyms: false, code: false, demotions: false };

/// Lists all golfers, and so many of the latest entries that hold each word of a search.
pub async fn overview(server: Shared, _: Teacher, body: Bytes) -> Reply {
    #[derive(Deserialize)]
    struct Asked {
        search: String,
        most: usize,
    }
    let (Asked { search, most }, contest) = (parse_json(&body)?, server.lock());
    let search = search.to_lowercase();
    let is_found = |entry: &&ContestEntry| {
        let (golfer, status) = (contest.golfer(&entry.golfer), status(&contest, entry));
        let words = [
            &golfer.id,
            &BY_NAME.label(&golfer),
            &golfer.pseudonym,
            &entry.question,
            &status,
            &entry.source,
        ];
        search
            .split_whitespace()
            .all(|wanted| words.iter().any(|it| it.to_lowercase().contains(wanted)))
    };
    let mut found =
        contest.entries.iter().rev().filter(|entry| search.is_empty() || is_found(entry));
    let entries =
        Vec::from_iter(found.by_ref().take(most).map(|entry| shown_entry(&contest, entry)));
    Ok(Json(json!({
        "golfers": Vec::from_iter(contest.members.values().map(|member| shown_golfer(&contest, member))),
        "entries": entries,
        "has_more": found.next().is_some(),
        "spectator": server.link("board", &contest.settings.spectator),
    })))
}

fn status(contest: &Contest, entry: &ContestEntry) -> String {
    match &entry.answer {
        _ if contest.is_removed(entry) => "removed".into(),
        Some(answer) => answer.status.to_string(),
        None => "waiting".into(),
    }
}

fn shown_entry(contest: &Contest, entry: &ContestEntry) -> Value {
    let hole = contest.holes.get(&entry.question);
    let verdict = entry.answer.as_ref().zip(hole).map(|(answer, hole)| {
        html::Verdict { answer: feedback::redact(&hole.record, answer, Feedback::Counterexample) }
            .to_string()
    });
    let answer = entry.answer.as_ref();
    let unjudged = answer.filter(|it| it.mark().is_none()).map(|it| &it.reason);
    json!({
        "number": entry.number, "golfer": BY_NAME.label(&contest.golfer(&entry.golfer)), "question": entry.question,
        "received": entry.received, "status": status(contest, entry), "removed": entry.removed,
        "length": answer.and_then(|it| it.length), "html": verdict,
        "note": Vec::from_iter(unjudged.into_iter().chain(answer.into_iter().flat_map(|it| &it.flags)).map(|it| feedback::sentence(it))).join(" "),
        "code": highlight::code(&text::printable(&entry.source)),
    })
}

pub fn shown_golfer(contest: &Contest, Member { id, name, link, removed, .. }: &Member) -> Value {
    let golfer = contest.golfer(id);
    let cells = [
        id,
        name.as_deref().unwrap_or_default(),
        &golfer.pseudonym,
        link.as_deref().unwrap_or_default(),
    ];
    let csv =
        cells.map(|cell| format!("\"{}\"", grades::as_text(cell).replace('"', "\"\""))).join(",");
    json!({
        "id": id, "name": name, "label": BY_NAME.label(&golfer), "pseudonym": golfer.pseudonym,
        "link": link, "csv": csv, "removed": removed,
    })
}

/// Removes or restores an entry or a golfer. Nothing is deleted.
pub async fn remove(server: Shared, _: Teacher, body: Bytes) -> Reply {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Asked {
        entry: Option<i64>,
        golfer: Option<String>,
        removed: bool,
    }
    let (Asked { entry, golfer, removed }, mut contest) = (parse_json(&body)?, server.lock());
    if let Some(at) = contest.entries.iter().position(|it| Some(it.number) == entry) {
        let before = std::mem::replace(&mut contest.entries[at].removed, removed);
        contest.save_entry(at).inspect_err(|_| contest.entries[at].removed = before)?;
    } else if let Some(member) = golfer.and_then(|id| contest.members.get(&id)) {
        let member = Member { removed, ..member.clone() };
        contest.save_members(vec![member])?;
    } else {
        return refuse(StatusCode::NOT_FOUND, "There is no such entry or golfer.");
    }
    server.work.notify_all();
    Ok(Json(json!({})))
}

//! Handles what only the teacher can do.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use axum::body::Bytes;
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::Deserialize;
use serde_json::json;

use super::holes::Hole;
use super::oversight;
use super::server::{Server, Shared, Teacher};
use super::store::{Member, Settings};
use crate::model::identity::id_key;
use crate::model::{Status, text};
use crate::problems::Context;
use crate::submissions::{Class, Roster};
use crate::web::{Received, Reply, parse_json, refuse, token};

const MOST_GOLFERS: usize = 5000;
/// A deadline that is no further in the past than this means now, as clocks differ.
const CLOCK_SLACK_MILLIS: i64 = 30_000;

/// Reads a roster as CSV, in any encoding. Only the hash of a link is stored.
fn make_links(server: &Server, roster: &[u8], renew: bool) -> Reply {
    let mut class = Class::default();
    Roster::parse(Path::new("the roster"), roster)?.apply(&mut class);
    let mut contest = server.lock();
    let known: BTreeMap<String, &Member> =
        contest.members.values().map(|member| (id_key(&member.id), member)).collect();
    let (mut members, mut linked, mut added) = (Vec::new(), Vec::new(), 0);
    for student in class.submissions {
        let old =
            [&student.id].into_iter().chain(&student.aliases).find_map(|id| known.get(&id_key(id)));
        let id = old.map_or(student.id, |old| old.id.clone());
        let name = student.name.or_else(|| old?.name.clone());
        added += usize::from(old.is_none());
        let removed = old.is_some_and(|old| old.removed);
        members.push(match old.filter(|_| !renew) {
            Some(&old) => Member { name, ..old.clone() },
            None => {
                let (token, token_hash) = token::new()?;
                linked.push(id.clone());
                Member { id, name, token_hash, removed, link: Some(server.link("", &token)) }
            }
        });
    }
    if contest.members.len() + added > MOST_GOLFERS {
        let message = format!("A contest has at most {MOST_GOLFERS} golfers.");
        return refuse(StatusCode::PAYLOAD_TOO_LARGE, message);
    }
    let (replaced, kept) = (linked.len() - added, members.len() - linked.len());
    let summary = format!("New golfers: {added}. Links replaced: {replaced}. Links kept: {kept}.");
    class.notes.insert(0, summary);
    contest.save_members(members)?;
    let linked = linked.iter().filter_map(|id| contest.members.get(id));
    let links = Vec::from_iter(linked.map(|member| oversight::shown_golfer(&contest, member)));
    Ok(Json(json!({ "links": links, "notes": class.notes })))
}

pub async fn links(server: Shared, _: Teacher, roster: Bytes) -> Reply {
    make_links(&server, &roster, false)
}

/// Gives everybody on the roster a new link. Their old ones stop working.
pub async fn new_links(server: Shared, _: Teacher, roster: Bytes) -> Reply {
    make_links(&server, &roster, true)
}

pub async fn settings(server: Shared, _: Teacher, now: Extension<Received>, body: Bytes) -> Reply {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Changes {
        open: Option<bool>,
        /// A deadline of 0 removes the deadline.
        deadline: Option<i64>,
        revealed: Option<bool>,
        pseudonyms: Option<bool>,
    }
    let (changes, mut contest): (Changes, _) = (parse_json(&body)?, server.lock());
    let old = contest.settings.clone();
    let new = Settings {
        open: changes.open.unwrap_or(old.open),
        deadline: changes.deadline.or(old.deadline).filter(|&deadline| deadline != 0),
        revealed: changes.revealed.unwrap_or(old.revealed),
        pseudonyms: changes.pseudonyms.unwrap_or(old.pseudonyms),
        was_revealed: old.was_revealed || changes.revealed == Some(true),
        ..old
    };
    if changes
        .deadline
        .is_some_and(|deadline| deadline != 0 && deadline < now.millis - CLOCK_SLACK_MILLIS)
    {
        return refuse(
            StatusCode::BAD_REQUEST,
            "That deadline has passed already, so it was not set. Choose a later one.",
        );
    }
    if new.revealed && new.is_open_at(now.millis) {
        let message = "The code cannot be on show while entries are taken. Close the contest, or hide the code.";
        return refuse(StatusCode::CONFLICT, message);
    }
    contest.store.save(Some(&new), &[], [])?;
    contest.settings = new;
    contest.changed();
    Ok(Json(json!({})))
}

/// Reads the rubric and the cases again, and judges again the holes that have changed. If none has,
/// the machine may have, so the entries that met a limit or were not judged are tried again.
pub async fn rejudge(server: Shared, _: Teacher) -> Reply {
    let _one_at_a_time = server.rereading.lock();
    let old = server.lock().holes.clone();
    let holes = old.reread(&Context::new(&server.interpreter))?;
    let (mut notes, mut contest) = (holes.warnings.clone(), server.lock());
    let is_changed = |hole: &&Arc<Hole>| hole.changes_since(&contest.settings) != [false; 2];
    let changed = Vec::from_iter(holes.list.iter().filter(is_changed).map(|hole| &hole.record.id));
    notes.insert(0, match changed.is_empty() {
        true => "No hole's rules or cases have changed. Only entries that met a limit or were not judged are tried again.".into(),
        false => format!("The entries for {} are being judged again.", text::list(&changed)),
    });
    let could_differ: fn(Status) -> bool = match changed.is_empty() {
        true => |status| matches!(status, Status::Ungraded | Status::Timeout | Status::Memory),
        false => |status| status == Status::Ungraded,
    };
    contest.adopt(Arc::new(holes), could_differ)?;
    server.work.notify_all();
    Ok(Json(json!({ "notes": notes })))
}

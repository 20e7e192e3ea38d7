//! Handles what only the teacher can do.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use axum::body::Bytes;
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::Deserialize;
use serde_json::json;

use super::server::{Server, Shared, Teacher};
use super::store::{Member, Settings};
use crate::model::Status;
use crate::model::identity::id_key;
use crate::problems::Context;
use crate::report::grades::as_text;
use crate::submissions::{Class, Roster};
use crate::web::{Received, Reply, parse_json, refuse, token};

const MOST_GOLFERS: usize = 5000;

/// Reads a roster as CSV, in any encoding. A link is given once, as only its hash is kept.
fn make_links(server: &Server, roster: &[u8], renew: bool) -> Reply {
    let mut class = Class::default();
    Roster::parse(Path::new("the roster"), roster)?.apply(&mut class);
    let mut contest = server.lock();
    let known: BTreeMap<String, &Member> =
        contest.members.values().map(|member| (id_key(&member.id), member)).collect();
    let (mut members, mut links, mut added) = (Vec::new(), Vec::new(), 0);
    for student in class.submissions {
        let old =
            [&student.id].into_iter().chain(&student.aliases).find_map(|id| known.get(&id_key(id)));
        let id = old.map_or(student.id, |old| old.id.clone());
        let name = student.name.or_else(|| old?.name.clone());
        added += usize::from(old.is_none());
        let token_hash = match old.filter(|_| !renew) {
            Some(old) => old.token_hash.clone(),
            None => {
                let (token, token_hash) = token::new()?;
                let (link, pseudonym) = (server.link(&token), contest.golfer(&id).pseudonym);
                let cells = [&id, name.as_deref().unwrap_or_default(), &pseudonym, &link];
                let quoted =
                    cells.map(|cell| format!("\"{}\"", as_text(cell).replace('"', "\"\"")));
                links.push(json!({ "id": id, "name": name, "pseudonym": pseudonym, "link": link, "csv": quoted.join(",") }));
                token_hash
            }
        };
        members.push(Member { id, name, token_hash });
    }
    if contest.members.len() + added > MOST_GOLFERS {
        let message = format!("A contest has at most {MOST_GOLFERS} golfers.");
        return refuse(StatusCode::PAYLOAD_TOO_LARGE, message);
    }
    contest.store.save(None, &members, [])?;
    let (replaced, kept) = (links.len() - added, members.len() - links.len());
    let summary = format!("New golfers: {added}. Links replaced: {replaced}. Links kept: {kept}.");
    class.notes.insert(0, summary);
    contest.members.extend(members.into_iter().map(|member| (member.id.clone(), member)));
    contest.changed();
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
        ..old
    };
    if new.revealed && new.is_open_at(now.millis) {
        let message = "The code cannot be on show while entries are taken. Close the contest, or hide the code.";
        return refuse(StatusCode::CONFLICT, message);
    }
    contest.store.save(Some(&new), &[], [])?;
    contest.settings = new;
    contest.changed();
    Ok(Json(json!({})))
}

/// Reads the rubric and the cases again, and judges again every entry whose verdict could differ.
pub async fn rejudge(server: Shared, _: Teacher) -> Reply {
    let _one_at_a_time = server.rereading.lock();
    let old = server.lock().holes.clone();
    let holes = old.reread(&Context::new(&server.interpreter))?;
    let (notes, mut contest) = (holes.warnings.clone(), server.lock());
    let could_differ = |status| !matches!(status, Status::Wrong | Status::Error | Status::Missing);
    contest.adopt(Arc::new(holes), could_differ)?;
    server.work.notify_all();
    Ok(Json(json!({ "notes": notes })))
}

//! What only the teacher can do.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::json;

use super::actions::{Call, Refusal, Reply, Who};
use super::store::{Member, Settings};
use super::{Server, token};
use crate::grade::Pool;
use crate::model::identity::id_key;
use crate::model::{Error, Status};
use crate::report::grades::as_text;
use crate::submissions::{Class, Roster};

const MOST_GOLFERS: usize = 5000;

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let is_theirs = matches!(error, Error::Input(_));
        Self::new(
            if is_theirs { StatusCode::BAD_REQUEST } else { StatusCode::SERVICE_UNAVAILABLE },
            error.to_string(),
        )
    }
}

fn only_the_teacher(call: &Call) -> Result<(), Refusal> {
    match call.who {
        Who::Teacher => Ok(()),
        Who::Golfer(_) => Err(Refusal::new(StatusCode::FORBIDDEN, "Only the teacher can do that.")),
    }
}

/// The body is a roster as CSV, in any encoding. A link is given once, as only its hash is kept.
fn make_links(server: &Server, call: &Call, renew: bool) -> Reply {
    only_the_teacher(call)?;
    let mut class = Class { submissions: Vec::new(), systems: Vec::new(), notes: Vec::new() };
    Roster::parse(Path::new("the roster"), call.body)?.apply(&mut class);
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
                let (token, token_hash) = token()?;
                let (link, pseudonym) = (server.link(&token), contest.golfer(&id).pseudonym);
                let cells = [&id, name.as_deref().unwrap_or_default(), &pseudonym, &link];
                let row = cells
                    .map(|cell| format!("\"{}\"", as_text(cell).replace('"', "\"\"")))
                    .join(",");
                links.push(json!({ "id": id, "name": name, "pseudonym": pseudonym, "link": link, "csv": row }));
                token_hash
            }
        };
        members.push(Member { id, name, token_hash });
    }
    if contest.members.len() + added > MOST_GOLFERS {
        let message = format!("A contest has at most {MOST_GOLFERS} golfers.");
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message));
    }
    contest.store.save(None, &members, [])?;
    let (replaced, kept) = (links.len() - added, members.len() - links.len());
    class.notes.insert(
        0,
        format!("New golfers: {added}. Links replaced: {replaced}. Links kept: {kept}."),
    );
    contest.members.extend(members.into_iter().map(|member| (member.id.clone(), member)));
    contest.changed();
    Ok(Json(json!({ "links": links, "notes": class.notes })).into_response())
}

pub fn links(server: &Server, call: Call) -> Reply {
    make_links(server, &call, false)
}

/// Gives everybody on the roster a new link. Their old ones stop working.
pub fn new_links(server: &Server, call: Call) -> Reply {
    make_links(server, &call, true)
}

pub fn settings(server: &Server, call: Call) -> Reply {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Changes {
        open: Option<bool>,
        /// 0 for none.
        deadline: Option<i64>,
        revealed: Option<bool>,
        pseudonyms: Option<bool>,
    }
    only_the_teacher(&call)?;
    let (changes, mut contest): (Changes, _) = (call.read()?, server.lock());
    let old = contest.settings.clone();
    let new = Settings {
        open: changes.open.unwrap_or(old.open),
        deadline: changes.deadline.or(old.deadline).filter(|&deadline| deadline != 0),
        revealed: changes.revealed.unwrap_or(old.revealed),
        pseudonyms: changes.pseudonyms.unwrap_or(old.pseudonyms),
        ..old
    };
    if new.revealed && new.open && new.deadline.is_none_or(|deadline| call.received < deadline) {
        let message = "The code cannot be on show while entries are taken. Close the contest, or hide the code.";
        return Err(Refusal::new(StatusCode::CONFLICT, message));
    }
    contest.store.save(Some(&new), &[], [])?;
    contest.settings = new;
    contest.changed();
    Ok(Json(json!({})).into_response())
}

/// Reads the rubric and the cases again, and judges again every entry whose verdict could differ.
pub fn rejudge(server: &Server, call: Call) -> Reply {
    only_the_teacher(&call)?;
    let _one_at_a_time = server.rereading.lock();
    let old = server.lock().holes.clone();
    let holes = old.reread(&Pool::new(server.interpreter.clone(), Some(1)))?;
    let (notes, mut contest) = (holes.warnings.clone(), server.lock());
    contest.adopt(Arc::new(holes), |status| {
        !matches!(status, Status::Wrong | Status::Error | Status::Missing)
    })?;
    server.work.notify_all();
    Ok(Json(json!({ "notes": notes })).into_response())
}

//! What only the teacher can do.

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
use crate::model::{Error, Status, text};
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
    let (mut members, mut links, mut csv) =
        (Vec::new(), Vec::new(), csv::Writer::from_writer(Vec::new()));
    let _ = csv.write_record(["id", "name", "link"]);
    let (new, known): (Vec<_>, Vec<_>) =
        class.submissions.into_iter().partition(|s| renew || !contest.members.contains_key(&s.id));
    if contest.members.len() + new.len() > MOST_GOLFERS {
        return Err(Refusal::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("A contest has at most {MOST_GOLFERS} golfers."),
        ));
    }
    for student in new {
        let (token, token_hash) = token()?;
        let name = student.name.or_else(|| contest.members.get(&student.id)?.name.clone());
        let link = server.link(&token);
        let _ = csv
            .write_record([&student.id, name.as_deref().unwrap_or_default(), &link].map(as_text));
        links.push(json!({ "id": student.id, "name": name, "link": link }));
        members.push(Member { id: student.id, name, token_hash });
    }
    contest.store.save(None, &members, [])?;
    contest.members.extend(members.into_iter().map(|member| (member.id.clone(), member)));
    contest.changed();
    class.notes.extend(
        (!known.is_empty())
            .then(|| format!("Kept {} made earlier.", text::count(known.len(), "link"))),
    );
    let csv = String::from_utf8_lossy(&csv.into_inner().unwrap_or_default()).into_owned();
    Ok(Json(json!({ "links": links, "csv": csv, "notes": class.notes })).into_response())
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

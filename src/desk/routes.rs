//! Maps each path to a file of the page or to a handler. The routes are private to the page.

use std::sync::Arc;
use std::time::Instant;

use axum::body::Bytes;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::post;
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::json;

use super::commands::{Command, Outcome};
use super::pages;
use super::queue::Position;
use super::server::{Invited, Server};
use super::view::{self, Step, Viewer};
use crate::report::mask::Mask;
use crate::web::{self, Reply, file, parse_json, refuse};

const STYLE: &str =
    concat!(include_str!("../report/templates/page.css"), include_str!("assets/desk.css"));

pub fn all(server: Arc<Server>) -> Router {
    let api = |route| web::api(route, &server.address);
    let routes = Router::new()
        .route("/", file("html", include_str!("assets/desk.html")))
        .route("/desk.css", file("css", STYLE))
        .route("/desk.js", file("javascript", include_str!("assets/desk.js")))
        .route("/request.js", file("javascript", web::REQUEST_SCRIPT))
        .route("/api/desk", api(post(desk)))
        .route("/api/outputs", api(post(outputs)));
    web::secure(routes.with_state(server))
}

#[derive(Deserialize)]
struct Request {
    #[serde(flatten)]
    viewer: Viewer,
    #[serde(default)]
    tab: pages::Tab,
    at: Option<Position>,
    step: Option<Step>,
    command: Option<Command>,
    /// A page that only asks for news sends the revision that it shows.
    revision: Option<u64>,
}

/// Carries out any command, and renders the page as it is then.
async fn desk(server: State<Arc<Server>>, _: Invited, body: Bytes) -> Reply {
    let Request { viewer, tab, at, step, command, revision } = parse_json(&body)?;
    let outcome = command.map(|command| server.carry_out(&viewer.marker, command)).transpose()?;
    let Outcome { said, at: undone, .. } = outcome.unwrap_or_default();
    let mut session = server.lock();
    session.desk.refresh()?;
    let from = undone.or(at);
    let at = viewer.go(&session.desk, from, step);
    if matches!(step, Some(Step::NextOpen)) && !viewer.has_more_to_do(&session.desk, from) {
        // This is a refusal so that the page drops the keys that were meant for the next answer.
        return refuse(
            StatusCode::NOT_FOUND,
            "No other task needs a person. When you are done, go to Finish.",
        );
    }
    session.desk.presence.extend(at.map(|at| (viewer.marker.clone(), (at, Instant::now()))));
    if revision == Some(session.desk.revision) {
        return Ok(Json(json!({})));
    }
    let page = pages::render(&mut session, &viewer, tab)?;
    let desk = &session.desk;
    Ok(Json(json!({
        "title": desk.results().title,
        "revision": desk.revision,
        "said": said,
        "canUndo": session.can_undo(&viewer.marker),
        "at": at,
        "version": at.map(|at| desk.version(at)),
        "members": at.map_or(0, |at| desk.members(at).len()),
        "progress": view::Progress::new(desk, &viewer).to_string(),
        "queue": view::Queue::new(desk, &viewer, at).to_string(),
        "answer": at.map(|at| view::Shown::new(desk, &viewer, at).to_string()),
        "marks": at.map(|at| view::Marks::new(desk, at).to_string()),
        "page": page,
    })))
}

/// Renders what an answer's notebook has saved. Reading that can be slow, so the page asks afterwards.
async fn outputs(server: State<Arc<Server>>, _: Invited, body: Bytes) -> Reply {
    let Request { viewer, at, .. } = parse_json(&body)?;
    let session = server.lock();
    let Some(at) = at.filter(|&at| session.desk.has(at)) else { return Ok(Json(json!({}))) };
    let (answer, submission) =
        (session.desk.answer(at).clone(), session.desk.class.submissions[at.student].clone());
    let mask = viewer.hides_names.then(|| Mask::of(&session.desk.results().students[at.student]));
    drop(session);
    Ok(Json(json!({ "html": view::Outputs::new(&submission, &answer, mask).to_string() })))
}

//! Maps each path to a file of the page or to a handler.

use std::sync::Arc;

use axum::Router;
use axum::routing::{get, post};

use super::{Server, actions, teacher};
use crate::web::{self, file};

const STYLE: &str = concat!(
    include_str!("../report/templates/page.css"),
    include_str!("../report/templates/standings.css"),
    include_str!("assets/contest.css")
);

pub fn all(server: Arc<Server>) -> Router {
    let api = |route| web::api(route, &server.address);
    let routes = Router::new()
        .route("/", file("html", include_str!("assets/contest.html")))
        .route("/contest.css", file("css", STYLE))
        .route("/contest.js", file("javascript", include_str!("assets/contest.js")))
        .route("/request.js", file("javascript", web::REQUEST_SCRIPT))
        .route("/teacher.js", file("javascript", include_str!("assets/teacher.js")))
        .route("/api/contest", api(get(actions::contest)))
        .route("/api/leaderboard", api(get(actions::leaderboard)))
        .route("/api/entries", api(post(actions::enter)))
        .route("/api/teacher/links", api(post(teacher::links)))
        .route("/api/teacher/new-links", api(post(teacher::new_links)))
        .route("/api/teacher/settings", api(post(teacher::settings)))
        .route("/api/teacher/rejudge", api(post(teacher::rejudge)));
    web::secure(routes.with_state(server))
}

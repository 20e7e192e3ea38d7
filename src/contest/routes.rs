//! Maps each path to a file of the page or to a handler.

use std::sync::Arc;

use axum::Router;
use axum::routing::{get, post};

use super::{Server, actions, oversight, teacher, tries};
use crate::web::{self, file};

const STYLE: &str = concat!(
    include_str!("../report/templates/page.css"),
    include_str!("../report/templates/standings.css"),
    include_str!("assets/contest.css")
);

/// Each page is its own part in the one frame.
macro_rules! page {
    ($part:literal) => {
        file(
            "html",
            concat!(
                include_str!("assets/frame.html"),
                include_str!(concat!("assets/", $part, ".html"))
            ),
        )
    };
}

macro_rules! scripts {
    ($($name:literal)*) => { [$((concat!("/", $name, ".js"), include_str!(concat!("assets/", $name, ".js")))),*] };
}

pub fn all(server: Arc<Server>) -> Router {
    let api = |route| web::api(route, &server.address);
    let mut routes = Router::new()
        .route("/", page!("golfer"))
        .route("/teacher", page!("teacher"))
        .route("/board", page!("board"))
        .route("/reveal", page!("reveal"))
        .route("/contest.css", file("css", STYLE))
        .route("/request.js", file("javascript", web::REQUEST_SCRIPT))
        .route("/codemirror.LICENSE", file("plain", include_str!("assets/codemirror.LICENSE")))
        .route("/api/contest", api(get(actions::contest)))
        .route("/api/leaderboard", api(get(actions::leaderboard)))
        .route("/api/reveal", api(get(actions::reveal)))
        .route("/api/entries", api(post(actions::enter)))
        .route("/api/count", api(post(actions::count)))
        .route("/api/tries", api(post(tries::start)))
        .route("/api/teacher/links", api(post(teacher::links)))
        .route("/api/teacher/new-links", api(post(teacher::new_links)))
        .route("/api/teacher/settings", api(post(teacher::settings)))
        .route("/api/teacher/rejudge", api(post(teacher::rejudge)))
        .route("/api/teacher/overview", api(post(oversight::overview)))
        .route("/api/teacher/remove", api(post(oversight::remove)));
    for (path, script) in
        scripts!("board" "codemirror.min" "editor" "golfer" "page" "reveal" "teacher")
    {
        routes = routes.route(path, file("javascript", script));
    }
    web::secure(routes.with_state(server))
}

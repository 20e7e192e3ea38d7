//! HTTP: the page, and the checks in front of every action.
//!
//! There are no cookies. The page sends its token in a header, which no other site can do.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderMap, HeaderName};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};

use super::actions::{self, Call, Refusal, Reply, Who};
use super::{Server, hash, now, teacher};

/// Room for an entry of the largest size in JSON's longest spelling, or for a roster.
const BODY_LIMIT: usize = 1 << 20;
const STYLE: &str = concat!(
    include_str!("../report/templates/page.css"),
    include_str!("../report/templates/standings.css"),
    include_str!("assets/contest.css")
);
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
                      img-src data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

type Action = fn(&Server, Call) -> Reply;

pub fn all(server: Arc<Server>) -> Router {
    let file = |kind: &'static str, text: &'static str| -> MethodRouter<Arc<Server>> {
        get(move || async move {
            ([(header::CONTENT_TYPE, format!("text/{kind}; charset=utf-8"))], text)
        })
    };
    let act = |action: Action| move |State(server), request| answer(server, request, action);
    Router::new()
        .route("/", file("html", include_str!("assets/contest.html")))
        .route("/contest.css", file("css", STYLE))
        .route("/contest.js", file("javascript", include_str!("assets/contest.js")))
        .route("/teacher.js", file("javascript", include_str!("assets/teacher.js")))
        .route("/api/contest", get(act(actions::contest)))
        .route("/api/leaderboard", get(act(actions::leaderboard)))
        .route("/api/entries", post(act(actions::enter)))
        .route("/api/teacher/links", post(act(teacher::links)))
        .route("/api/teacher/new-links", post(act(teacher::new_links)))
        .route("/api/teacher/settings", post(act(teacher::settings)))
        .route("/api/teacher/rejudge", post(act(teacher::rejudge)))
        .layer(axum::middleware::map_response(guarded))
        .with_state(server)
}

async fn guarded(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

fn is_cross_site(server: &Server, headers: &HeaderMap) -> bool {
    let is_ours = |origin: &str| {
        let host = origin.split_once("://").map(|(_, host)| host);
        host.is_some() && host == text(headers, header::HOST)
            || format!("{}/", server.address).starts_with(&format!("{origin}/"))
    };
    let site = text(headers, HeaderName::from_static("sec-fetch-site"));
    site.is_some_and(|site| !["same-origin", "none"].contains(&site))
        || !text(headers, header::ORIGIN).is_none_or(is_ours)
}

async fn answer(server: Arc<Server>, request: Request, action: Action) -> Response {
    let (parts, body) = request.into_parts();
    let attempt = async {
        if is_cross_site(&server, &parts.headers) {
            return Err(Refusal::new(
                StatusCode::FORBIDDEN,
                "Requests from other sites are refused.",
            ));
        }
        let too_large = |_| {
            Refusal::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                "That is over the limit of 1 MB for a request.",
            )
        };
        let body = axum::body::to_bytes(body, BODY_LIMIT).await.map_err(too_large)?;
        let received = now();
        let token = text(&parts.headers, header::AUTHORIZATION)
            .and_then(|value| value.strip_prefix("Bearer "));
        let (token_hash, seen) = (
            hash(token.unwrap_or_default()),
            text(&parts.headers, header::IF_NONE_MATCH).map(String::from),
        );
        let act = move || {
            let member = server
                .lock()
                .members
                .values()
                .find(|member| member.token_hash == token_hash)
                .map(|member| member.id.clone());
            let who = member
                .map(Who::Golfer)
                .or((token_hash == server.teacher_hash).then_some(Who::Teacher));
            let who = who.ok_or(Refusal::new(
                StatusCode::UNAUTHORIZED,
                "Open your personal link. If it no longer works, ask for a new one.",
            ))?;
            action(&server, Call { who, body: &body, received, seen })
        };
        let stopped =
            |_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "The server failed. Try again.");
        tokio::task::spawn_blocking(act).await.map_err(stopped)?
    };
    attempt.await.into_response()
}

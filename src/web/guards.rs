//! Checks each request before its handler runs, and adds security headers to each response.

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state, map_response};
use axum::response::Response;
use axum::routing::MethodRouter;
use tokio::runtime::Handle;

use super::refusal::{Reply, refuse};

/// Leaves room for an answer of the largest size in JSON's longest spelling, or for a roster.
const BODY_LIMIT: usize = 1 << 20;
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
                      img-src data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

/// Tells a handler when the whole request had arrived, in milliseconds since 1970.
#[derive(Clone, Copy)]
pub struct Received {
    pub millis: i64,
}

/// Gives a whole site its security headers and its limit on bodies.
pub fn secure(site: Router) -> Router {
    site.layer(DefaultBodyLimit::max(BODY_LIMIT)).layer(map_response(add_headers))
}

/// Guards one route of the API of the site at `address`. Its handler and its extractors run on a
/// thread of their own, so they may wait for a lock or for the disk.
pub fn api<S: Clone + Send + Sync + 'static>(
    route: MethodRouter<S>,
    address: &str,
) -> MethodRouter<S> {
    route.route_layer(from_fn_with_state(address.to_owned(), admit))
}

async fn add_headers(mut response: Response) -> Response {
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

async fn admit(State(address): State<String>, request: Request, next: Next) -> Reply<Response> {
    if is_cross_site(&address, request.headers()) {
        return refuse(StatusCode::FORBIDDEN, "Requests from other sites are refused.");
    }
    // The body is read here, so that neither a slow sender nor a busy server can shift the time.
    let (mut head, body) = request.into_parts();
    let Ok(body) = Bytes::from_request(Request::from_parts(head.clone(), body), &()).await else {
        let message = "That is over the limit of 1 MB for a request.";
        return refuse(StatusCode::PAYLOAD_TOO_LARGE, message);
    };
    let millis = std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as i64);
    head.extensions.insert(Received { millis });
    let handler = next.run(Request::from_parts(head, body.into()));
    let reply = tokio::task::spawn_blocking(|| Handle::current().block_on(handler)).await;
    reply.or_else(|_| refuse(StatusCode::INTERNAL_SERVER_ERROR, "The server failed. Try again."))
}

fn is_cross_site(address: &str, headers: &HeaderMap) -> bool {
    let host = headers.get(header::HOST);
    let is_ours = |origin: &str| {
        origin.split_once("://").zip(host).is_some_and(|((_, theirs), ours)| ours == theirs)
            || format!("{address}/").starts_with(&format!("{origin}/"))
    };
    headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none")
        || headers.get(header::ORIGIN).is_some_and(|origin| !origin.to_str().is_ok_and(is_ours))
}

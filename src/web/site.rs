//! Serves a site's own files, and runs it.

use std::net::TcpListener;

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::{MethodRouter, get};

/// Serves a text of a `kind` such as "css".
pub fn file<S: Clone + Send + Sync + 'static>(kind: &str, text: &'static str) -> MethodRouter<S> {
    get(([(CONTENT_TYPE, format!("text/{kind}; charset=utf-8"))], text))
}

/// Serves until the process is ended.
pub fn run(listener: TcpListener, site: Router) -> std::io::Result<()> {
    listener.set_nonblocking(true)?;
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime.max_blocking_threads(16).enable_all().build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, site).await })
}

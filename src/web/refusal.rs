//! Turns a request down with a status and `{"error": "..."}`, whose text the page shows.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::model::Error;

pub struct Refusal(pub StatusCode, pub String);
pub type Reply<T = Json<serde_json::Value>> = Result<T, Refusal>;

pub fn refuse<T>(status: StatusCode, message: impl Into<String>) -> Reply<T> {
    Err(Refusal(status, message.into()))
}

/// Parses a body. Unlike axum's `Json`, it needs no Content-Type and refuses any mistake with 400.
pub fn parse_json<T: serde::de::DeserializeOwned>(body: &[u8]) -> Reply<T> {
    serde_json::from_slice(body).or_else(|cause| {
        refuse(StatusCode::BAD_REQUEST, format!("The request is malformed: {cause}."))
    })
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(message) => Self(StatusCode::BAD_REQUEST, message),
            Error::Grader(message) => Self(StatusCode::SERVICE_UNAVAILABLE, message),
        }
    }
}

//! Makes the secrets in personal links. A server keeps only their hashes.
//!
//! There are no cookies. A page sends its token in a header, which no other site can do.

use axum::http::{HeaderMap, header};

use crate::model::{Error, Result, fingerprint};

/// Returns a new token and its hash.
pub fn new() -> Result<(String, String)> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes)
        .map_err(|cause| Error::Grader(format!("no random token could be had: {cause}")))?;
    let token = fingerprint(&[&bytes]);
    Ok((token.clone(), hash(&token)))
}

/// Returns the hash of the token that a request carries.
pub fn hash_in(headers: &HeaderMap) -> Option<String> {
    headers.get(header::AUTHORIZATION)?.to_str().ok()?.strip_prefix("Bearer ").map(hash)
}

pub fn hash(token: &str) -> String {
    fingerprint(&[token.as_bytes()])
}

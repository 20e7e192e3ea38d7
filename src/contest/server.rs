//! Holds what the handlers and the judges share, and tells who is calling.

use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use axum::extract::{FromRequestParts, State};
use axum::http::{StatusCode, request::Parts};

use super::counting::{self, Draft};
use super::holes::Holes;
use super::state::Contest;
use super::store::Store;
use crate::grade::Pool;
use crate::model::{Error, Result};
use crate::runner::Interpreter;
use crate::web::{Refusal, Reply, refuse, token};

pub struct Server {
    contest: Mutex<Contest>,
    /// This is signalled when there may be work for a judge.
    pub(super) work: Condvar,
    /// This is held from reading the course's files until they are in force, so that an older
    /// reading never wins.
    pub(super) rereading: Mutex<()>,
    pub(super) interpreter: Interpreter,
    pub(super) counter: SyncSender<Draft>,
    teacher_hash: String,
    /// People reach the server at this URL, which has no final slash.
    pub(super) address: String,
}

impl Server {
    /// Returns the server and the teacher's link, which is new at every start.
    pub fn new(store: Store, holes: Holes, pool: Pool, address: String) -> Result<(Self, String)> {
        let (token, teacher_hash) = token::new()?;
        let contest = Mutex::new(Contest::open(store, holes)?);
        let ((work, rereading), interpreter) = (Default::default(), pool.interpreter);
        let counter = counting::start(interpreter.clone())
            .map_err(|cause| Error::Grader(cause.to_string()))?;
        let server = Self { contest, work, rereading, interpreter, counter, teacher_hash, address };
        let link = server.link("", &token);
        Ok((server, link))
    }

    /// Puts the token in the link's fragment, which reaches no log and no other site.
    pub(super) fn link(&self, page: &str, token: &str) -> String {
        format!("{}/{page}#{token}", self.address)
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Contest> {
        self.contest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub type Shared = State<Arc<Server>>;

/// Admits anybody with a valid token to a handler.
pub enum Caller {
    Teacher,
    Golfer(String),
    Spectator,
}

/// Admits to a handler only a golfer who has not been removed.
pub struct Golfer(pub String);

/// Admits only the teacher to a handler.
pub struct Teacher;

impl FromRequestParts<Arc<Server>> for Caller {
    type Rejection = Refusal;

    async fn from_request_parts(request: &mut Parts, server: &Arc<Server>) -> Reply<Self> {
        if let Some(hash) = token::hash_in(&request.headers) {
            if hash == server.teacher_hash {
                return Ok(Self::Teacher);
            }
            let contest = server.lock();
            if hash == token::hash(&contest.settings.spectator) {
                return Ok(Self::Spectator);
            } else if let Some(golfer) = contest.members.values().find(|it| it.token_hash == hash) {
                return Ok(Self::Golfer(golfer.id.clone()));
            }
        }
        let message = "Open your personal link. If it no longer works, ask for a new one.";
        refuse(StatusCode::UNAUTHORIZED, message)
    }
}

impl FromRequestParts<Arc<Server>> for Teacher {
    type Rejection = Refusal;

    async fn from_request_parts(request: &mut Parts, server: &Arc<Server>) -> Reply<Self> {
        match Caller::from_request_parts(request, server).await? {
            Caller::Teacher => Ok(Self),
            _ => refuse(StatusCode::FORBIDDEN, "Only the teacher can do that."),
        }
    }
}

impl FromRequestParts<Arc<Server>> for Golfer {
    type Rejection = Refusal;

    async fn from_request_parts(request: &mut Parts, server: &Arc<Server>) -> Reply<Self> {
        let Caller::Golfer(id) = Caller::from_request_parts(request, server).await? else {
            return refuse(StatusCode::FORBIDDEN, "Only golfers can enter. Make yourself a link.");
        };
        match server.lock().members.get(&id).is_some_and(|member| member.removed) {
            true => refuse(StatusCode::FORBIDDEN, "Your teacher has removed you from the contest."),
            false => Ok(Self(id)),
        }
    }
}

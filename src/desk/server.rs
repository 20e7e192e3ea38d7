//! Holds what the handlers share, and does the slow work while other markers go on.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::FromRequestParts;
use axum::http::{StatusCode, request::Parts};

use super::commands::{Command, Outcome, Session, SlowWork};
use super::proposals::Proposals;
use super::state::Desk;
use crate::grade::{GradedClass, Pool};
use crate::model::Result;
use crate::web::{Refusal, Reply, refuse, token};

/// A grader reads the course and the submissions afresh, as `grade` does.
pub trait Grader: Send + Sync {
    fn grade_class(&self, writes_reports: bool) -> Result<GradedClass>;
    fn pool(&self) -> Result<Pool>;
}

pub struct Server {
    session: Mutex<Session>,
    /// This is held for the whole of a slow piece of work, so that an older one never wins.
    working: Mutex<()>,
    grader: Box<dyn Grader>,
    token_hash: String,
    pub(super) address: String,
}

impl Server {
    /// Grades the class. Returns the server and its link, which is new at every start.
    pub fn new(grader: Box<dyn Grader>, address: String) -> Result<(Self, String)> {
        let session = Mutex::new(Session::new(Desk::new(grader.grade_class(false)?, 0)?));
        let (token, token_hash) = token::new()?;
        let link = format!("{address}/#{token}");
        Ok((Self { session, working: Mutex::default(), grader, token_hash, address }, link))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Session> {
        self.session.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn carry_out(&self, marker: &str, command: Command) -> Reply<Outcome> {
        let outcome = self.lock().carry_out(marker, command)?;
        let _one_at_a_time = outcome.slow_work.map(|_| self.working.lock());
        match outcome.slow_work {
            Some(SlowWork::Grade { writes_reports }) => {
                let class = self.grader.grade_class(writes_reports)?;
                let mut session = self.lock();
                let desk = Desk::new(class, session.desk.revision)?;
                session.adopt(desk);
            }
            Some(SlowWork::Grow) => {
                let (course, class) = {
                    let GradedClass { course, submissions, .. } = &self.lock().desk.class;
                    (course.clone(), submissions.clone())
                };
                let mut found = Proposals::grow(&self.grader.pool()?, &course, &class)?;
                let mut session = self.lock();
                // A case that was accepted stays listed, so that it can be taken back.
                let earlier = session.proposals.take().into_iter().flat_map(|earlier| earlier.list);
                found.list.splice(..0, earlier.filter(|proposal| proposal.saved.is_some()));
                session.proposals = Some(found);
            }
            None => {}
        }
        Ok(outcome)
    }
}

/// Admits anybody who has the link to a handler.
pub struct Invited;

impl FromRequestParts<Arc<Server>> for Invited {
    type Rejection = Refusal;

    async fn from_request_parts(request: &mut Parts, server: &Arc<Server>) -> Reply<Self> {
        match token::hash_in(&request.headers).is_some_and(|hash| hash == server.token_hash) {
            true => Ok(Self),
            false => refuse(
                StatusCode::UNAUTHORIZED,
                "Open the link that `ninehole review` printed. It is new at every start.",
            ),
        }
    }
}

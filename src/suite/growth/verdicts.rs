//! Judges what a screening saw, as the suite would.

use regex_lite::Regex;

use crate::model::{Case, GraderError, Observation};
use crate::problems::{Check, Context, Problem, Run};
use crate::runner::Screened;

/// A miss is a way of failing a case.
#[derive(Clone, PartialEq)]
pub enum Miss {
    /// The problem may have a name for the mistake.
    Wrong(Option<&'static str>),
    /// It is wrong only in rounding, types or spacing, or perhaps through no fault of its own.
    Excusable,
    Raised(String),
    Stopped,
}

impl Miss {
    /// Gives None for a check that passed.
    pub fn of(run: Run, check: &Check) -> Option<Self> {
        Some(match (check, run.raised()) {
            (Check::Pass, _) => return None,
            (Check::Wrong(it), _) if it.excuse.or(it.doubt).is_some() => Self::Excusable,
            (Check::Wrong(_), _) if is_rounded_otherwise(run) => Self::Excusable,
            (Check::Wrong(it), _) => Self::Wrong(it.mistake),
            (Check::Raised, Some(it)) if !it.was_refused && !it.may_be_local => {
                Self::Raised(it.class.clone())
            }
            (Check::Raised, _) => Self::Excusable,
        })
    }
}

/// Tells whether the only differences are of 1 in the last decimal place. Two right answers can
/// round a half in opposite ways.
fn is_rounded_otherwise(run: Run) -> bool {
    let spell = |seen: &Observation| Some(format!("{} {}", seen.returned()?, seen.printed));
    let [Some(wanted), Some(got)] =
        [&run.case.expected[..], run.observations].map(|it| spell(it.first()?))
    else {
        return false;
    };
    if wanted == got || !wanted.contains('.') {
        return false;
    }
    thread_local!(static DECIMAL: Option<Regex> = Regex::new(r"\d+\.(\d+)").ok());
    DECIMAL.with(|decimal| {
        let Some(decimal) = decimal else { return false };
        let is_near = |(a, b): (regex_lite::Captures, regex_lite::Captures)| {
            let unit = 10_f64.powi(-(a[1].len().max(b[1].len()) as i32));
            let [a, b] = [a, b].map(|it| it[0].parse().unwrap_or(f64::NAN));
            (a - b).abs() < 1.5 * unit
        };
        decimal.replace_all(&wanted, "") == decimal.replace_all(&got, "")
            && decimal.captures_iter(&wanted).zip(decimal.captures_iter(&got)).all(is_near)
    })
}

/// Says for each case that was screened how it was missed, if it was.
pub fn misses(
    context: &Context,
    problem: &dyn Problem,
    cases: &[&Case],
    screened: &[Screened],
) -> Result<Vec<Option<Miss>>, GraderError> {
    let runs = cases.iter().zip(screened).filter_map(|(case, screened)| {
        Some(Run { case, observations: std::slice::from_ref(screened.observation()?) })
    });
    let mut judged = judge(context, problem, &Vec::from_iter(runs))?.into_iter();
    let miss = |screened: &Screened| match screened.observation() {
        Some(_) => judged.next().flatten(),
        None => Some(Miss::Stopped),
    };
    Ok(screened.iter().map(miss).collect())
}

/// The teacher's judge may trip over an input that it was not written for, which spoils only that one.
pub(super) fn judge(
    context: &Context,
    problem: &dyn Problem,
    runs: &[Run],
) -> Result<Vec<Option<Miss>>, GraderError> {
    match (problem.judge(context, runs), runs.split_at(runs.len() / 2)) {
        (Ok(checks), _) => {
            Ok(runs.iter().zip(&checks).map(|(&run, it)| Miss::of(run, it)).collect())
        }
        (Err(error), _) if error.is_transient => Err(error),
        (Err(_), ([], rest)) => Ok(vec![Some(Miss::Excusable); rest.len()]),
        (Err(_), (first, rest)) => {
            Ok([judge(context, problem, first)?, judge(context, problem, rest)?].concat())
        }
    }
}

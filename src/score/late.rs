//! Works out how late each student's work is. Where that cannot be known, nothing is taken.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::extensions::{Extension, Granted};
use crate::model::identity::Lms;
use crate::model::moment::Moment;
use crate::model::{Lateness, Results, Student, text};
use crate::rubric::LatePolicy;

const SECONDS_IN_A_DAY: u64 = 24 * 60 * 60;
/// A warning names this many of the students whom it is about.
const MOST_NAMED: usize = 5;

const NO_MARKS: &str = "the download does not say which work is late, so no penalty was taken. Give `late` a `due`, or the days late in `ninehole review` or extensions.csv";
const NO_TIMES: &str = "the download has no time of handing in, so no late penalty was taken. Give the days late in `ninehole review` or extensions.csv";
const NO_ZONE: &str = "the download's times have no clear time zone, and the penalty depends on it, so none was taken. Give `late` a `zone`, or give the days late";
const EARLIER_ATTEMPT: &str =
    "the late attempt was graded and penalised, but an earlier one was on time";
const BY_CANVAS: &str = "a Canvas download has no times, so work counts as late if Canvas marks it so, whatever `due` says";
const ANY_ZONE: &str = "the download's times have no time zone, so a late penalty is taken only where it is the same in every zone";

/// Judges one student's work. Gives None if there is nothing to say of it.
pub fn of(
    policy: &LatePolicy,
    student: &Student,
    extension: Option<&Extension>,
) -> Option<Lateness> {
    let late = |days, how: String| {
        Some(Lateness { percent: policy.percent_after(days), reason: how, doubt: None })
    };
    let unsure = |why: &str| Some(Lateness { doubt: Some(why.into()), ..Lateness::default() });
    let (due, whose) = match extension {
        _ if student.absent => return None,
        Some(Extension::Excused) => return late(0, "Any lateness is excused.".into()),
        Some(Extension::DaysLate(0)) => return late(0, "The work counts as on time.".into()),
        Some(&Extension::DaysLate(days)) => {
            return late(days, format!("The work was {} late.", text::count(days as usize, "day")));
        }
        Some(Extension::Until(due)) => (Some(due), "your extended deadline"),
        None => (policy.due.as_ref(), "the deadline"),
    };
    let deadline = due.and_then(|due| policy.deadline(due).ok());
    let days = |time: &String| {
        let bounds = bounds(time, policy)?;
        deadline.map(|deadline| bounds.map(|time| days_begun(deadline, time)))
    };
    let timed = student.times.last().and_then(|time| Some((time, days(time)?, due?)));
    let Some((time, [fewest, most], due)) = timed else {
        return match (student.lms == Some(Lms::Canvas), student.late) {
            (true, false) => None,
            (true, true) if policy.per.is_none() && extension.is_none() => {
                late(1, "The work was handed in late.".into())
            }
            _ => unsure(if due.is_some() { NO_TIMES } else { NO_MARKS }),
        };
    };
    if policy.percent_after(fewest) != policy.percent_after(most) {
        return unsure(NO_ZONE);
    } else if fewest == 0 {
        let reason = format!("The work was handed in by {whose} of {due}.");
        return late(0, reason).filter(|_| extension.is_some() || student.late);
    }
    let mut reason = format!("The work was handed in at {time}, after {whose} of {due}.");
    if policy.per.is_some() && fewest == most {
        reason += &format!(" That counts as {} late.", text::count(fewest as usize, "day"));
    }
    let was_on_time = student.times.iter().filter_map(days).any(|[fewest, _]| fewest == 0);
    late(fewest, reason)
        .map(|it| Lateness { doubt: was_on_time.then(|| EARLIER_ATTEMPT.into()), ..it })
}

/// Gives the earliest and the latest that a download's time can be. A zone such as `CST` could be any of
/// several, and is known only if the policy's zone goes by that name then.
fn bounds(time: &str, policy: &LatePolicy) -> Option<[Timestamp; 2]> {
    if let Some(moment) = Moment::parse(time) {
        return moment.bounds(policy.zone().as_ref());
    }
    let (rest, name) = time.rsplit_once(' ')?;
    let is_abbreviation = name.len() > 2 && name.bytes().all(|byte| byte.is_ascii_uppercase());
    let moment = Moment::parse(rest).filter(|_| is_abbreviation)?;
    let is_so_named = |zone: &_| {
        moment
            .bounds(Some(zone))
            .is_some_and(|[time, _]| TimeZone::to_offset_info(zone, time).abbreviation() == name)
    };
    moment.bounds(policy.zone().filter(is_so_named).as_ref())
}

/// Counts the periods of 24 hours that have begun since the deadline.
fn days_begun(deadline: Timestamp, time: Timestamp) -> u32 {
    let seconds = u64::try_from(time.as_second() - deadline.as_second()).unwrap_or(0);
    seconds.div_ceil(SECONDS_IN_A_DAY).try_into().unwrap_or(u32::MAX)
}

/// Gives every student their penalty, and notes what could not be known.
pub fn apply(policy: &LatePolicy, extensions: &Granted, results: &mut Results) {
    let mut doubts: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (at, student) in results.students.iter_mut().enumerate() {
        let lateness = of(policy, student, extensions.to(at)).unwrap_or_default();
        if let Some(doubt) = &lateness.doubt {
            doubts.entry(doubt.clone()).or_default().push(text::one_line(&student.id, 60));
        }
        student.late |= lateness.percent > 0.0;
        student.lateness = Some(lateness);
        student.add_up();
    }
    let has =
        |test: &dyn Fn(&Student) -> bool| policy.due.is_some() && results.students.iter().any(test);
    let lacks_zone =
        |time: &String| Moment::parse(time).is_some_and(|moment| moment.zone.is_none());
    let by_canvas = has(&|student| student.lms == Some(Lms::Canvas));
    let any_zone = policy.zone.is_none() && has(&|student| student.times.iter().any(lacks_zone));
    results.notes.extend(by_canvas.then(|| BY_CANVAS.into()));
    results.notes.extend(any_zone.then(|| ANY_ZONE.into()));
    for (doubt, ids) in doubts {
        results.notes.push(format!("for {}, {doubt}", text::some_of(&ids, MOST_NAMED)));
    }
}

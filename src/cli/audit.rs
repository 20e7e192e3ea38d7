//! Runs `ninehole audit`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde::Serialize;

use super::options::{self, PythonOption, QuestionOption, RubricOption};
use super::{DONE, WRONG, output};
use crate::grade::audit::{self, Finding};
use crate::grade::grow::{self, MutantCount};
use crate::model::{Case, Result, Value, text};
use crate::report;
use crate::suite::{Suite, teacher_cases};

/// Find out which known mistakes some boards let through
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole audit my_boards.py")]
pub struct Args {
    /// Files or folders of boards [default: the rubric's whole suite]
    boards: Vec<PathBuf>,
    #[command(flatten)]
    rubric: RubricOption,
    #[command(flatten)]
    question: QuestionOption,
    /// Audit the suite of this seed [default: the rubric's]
    #[arg(long, value_name = "N", conflicts_with = "boards")]
    seed: Option<u64>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    /// How many answers run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    python: PythonOption,
}

#[derive(Serialize)]
struct Audit {
    format: u32,
    cases: usize,
    wrong: usize,
    caught: usize,
    missed: Vec<AuditedAnswer>,
    right: usize,
    failed: Vec<AuditedAnswer>,
    /// These cases would catch what was missed.
    suggested: Vec<serde_json::Value>,
    /// Only a question with a reference has mutants.
    #[serde(skip_serializing_if = "Option::is_none")]
    mutants: Option<MutantCount>,
}

#[derive(Serialize)]
struct AuditedAnswer {
    name: String,
    summary: String,
    needs_earlier_calls: bool,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let mut course = self.rubric.load()?;
        course.rubric.seed = self.seed.or(course.rubric.seed);
        let question = self.question.one(&course)?;
        let pool = self.python.pool(self.jobs)?;
        let suite = if self.boards.is_empty() {
            options::suites(&pool.context, &course, [question])?.remove(0)
        } else {
            let own = teacher_cases::read(&pool.context, question, &self.boards)?;
            own.warnings.iter().for_each(|warning| output::warn(warning));
            Suite::new(&course, question, own.cases)
        };
        let findings = audit::run(&pool, &suite)?;
        let entry = |Finding { known, .. }: &Finding| AuditedAnswer {
            name: known.name.clone(),
            summary: known.summary.clone(),
            needs_earlier_calls: known.is_stateful,
        };
        let entries = |right: bool| -> Vec<AuditedAnswer> {
            let is_amiss = |f: &&Finding| f.known.is_right == right && f.is_caught() == right;
            findings.iter().filter(is_amiss).map(entry).collect()
        };
        let (missed, failed) = (entries(false), entries(true));

        let mut suggested = Vec::new();
        if missed.iter().any(|entry| !entry.needs_earlier_calls) {
            let practice = Suite::practice(&pool.context, &course, question, 0)?;
            let known = audit::run(&pool, &practice)?;
            let wanted =
                known.iter().filter(|f| missed.iter().any(|entry| entry.name == f.known.name));
            suggested = audit::closing(&practice, &wanted.collect::<Vec<_>>());
        }
        let right = findings.iter().filter(|finding| finding.known.is_right).count();
        let wrong = findings.len() - right;
        let as_json = |case: &Case| {
            let (args, expected) = (Value::List(case.args().into()), case.expected_value());
            serde_json::json!({"family": case.family, "args": args.to_json(), "expected": expected.to_json()})
        };
        let audit = Audit {
            format: 1,
            cases: suite.cases.len(),
            wrong,
            caught: wrong - missed.len(),
            missed,
            right,
            failed,
            suggested: suggested.iter().map(as_json).collect(),
            mutants: grow::count_mutants(&pool, &suite, course.rubric.seed())
                .inspect_err(|error| output::warn(&format!("no mutants were tried, as {error}.")))
                .unwrap_or_default()
                .filter(|count| count.total > 0 && !course.rubric.practice),
        };
        output::print(&if self.json {
            report::json::to_string(&audit)
        } else {
            in_words(&audit, &suggested, question.kind.case_noun)
        })?;
        Ok(if audit.missed.is_empty() && audit.failed.is_empty() { DONE } else { WRONG })
    }
}

fn in_words(audit: &Audit, suggested: &[Case], noun: &str) -> String {
    let Audit { wrong, caught, right, .. } = audit;
    let mut out = format!(
        "{}: {caught} of {wrong} wrong answers caught ({}%), and {} of {right} right ones passed.\n",
        text::count(audit.cases, noun),
        100 * caught / wrong.max(&1),
        right - audit.failed.len()
    );
    if let Some(MutantCount { total, killed, killable }) = audit.mutants {
        out += &format!(
            "{killed} of {total} mutants of the reference killed ({}%).",
            100 * killed / total
        );
        out += &match killable {
            0 if killed == total => "\n".into(),
            0 => " No input like your examples was found to kill any of the others.\n".into(),
            _ => format!(" `ninehole grow` finds cases that kill {killable} more.\n"),
        };
    }
    let (later, plain): (Vec<&AuditedAnswer>, Vec<&AuditedAnswer>) =
        audit.missed.iter().partition(|e| e.needs_earlier_calls);
    let lists = [
        ("These mistakes slip through", plain),
        (
            "So do these, which need winning boards and their near misses in a row, as in the full suite",
            later,
        ),
        ("These right answers fail", audit.failed.iter().collect()),
    ];
    for (title, entries) in lists.iter().filter(|(_, entries)| !entries.is_empty()) {
        out += &format!("\n{title}:\n");
        entries.iter().for_each(|entry| out += &format!("  {}\n", entry.summary));
    }
    if !suggested.is_empty() {
        let more = text::count(suggested.len(), noun);
        out += &format!("\nAdd {more} to catch the first list:\nMORE = [\n");
        for case in suggested {
            out +=
                &format!("    {},  # {}\n", case.args_as_literal(), case.expected_value().brief());
        }
        out += "]\n";
    }
    out
}

//! Puts one question's proposed cases into words, and into JSON.

use serde::Serialize;

use super::choice::Doubt;
use super::outcome::{Growth, MutantCount};
use super::proposal::Proposal;
use crate::model::{Case, Observation, Value, fingerprint, spell, text};
use crate::report::wording;
use crate::suite::growth::{Losses, Space};

/// This many of the students who fail a case are named.
const MOST_NAMED: usize = 4;

#[derive(Serialize)]
pub struct Listing {
    pub id: String,
    pub cases: Vec<Entry>,
    #[serde(skip)]
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub summary: String,
}

#[derive(Serialize)]
pub struct Entry {
    args: serde_json::Value,
    pub python: String,
    pub fails: Vec<String>,
    pub outside: Option<String>,
    /// `--accept` takes a case that is listed apart by this name.
    #[serde(rename = "accept", skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip)]
    pub case: Case,
    #[serde(skip)]
    pub heading: String,
    /// This says what the case should do, such as "give 3".
    #[serde(skip)]
    pub wanted: String,
    #[serde(skip)]
    lines: String,
}

/// Spells a case as a call, or as a command with its input.
fn spelt(space: &Space, case: &Case) -> String {
    match (space.question.problem().describe(case).command, case.args().first()) {
        (Some(command), Some(input)) if input.truthy() => {
            format!("{command} with the input {input}")
        }
        (Some(command), _) => command,
        (None, _) => format!("{}({})", space.question.function(), spell(case.args())),
    }
}

/// Says what was seen of a run, such as "give 3".
fn deed(seen: &Observation) -> String {
    match seen.returned().unwrap_or(&Value::None) {
        printed if seen.exit_code.is_some() => format!("print {}", printed.brief()),
        Value::None if !seen.printed.is_empty() => {
            format!("print {}", Value::Str(seen.printed.clone()).brief())
        }
        result => format!("give {}", result.brief()),
    }
}

impl Entry {
    fn new(space: &Space, passing: usize, proposal: Proposal) -> Self {
        let Proposal { case, fails, newly_exposed, doubt, is_disputed, is_excusable, majority } =
            proposal;
        let (python, exhibit) = (spelt(space, &case), space.question.problem().describe(&case));
        let wanted = match (exhibit.command, case.expected.first()) {
            (Some(_), Some(expected)) => deed(expected),
            _ => format!("give {}", exhibit.wanted.unwrap_or_default()),
        };
        let mut lines = format!("  {} should {wanted}\n", text::one_line(&python, 300));
        let ids = Vec::from_iter(fails.iter().map(|id| text::one_line(id, 40)));
        let named = text::some_of(&ids, MOST_NAMED);
        let (count, more) =
            (text::count(fails.len(), "student"), format!(" ({newly_exposed} of them new)"));
        let (verb, more) = (
            if fails.len() == 1 { "passes" } else { "pass" },
            if newly_exposed < fails.len() { &more } else { "" },
        );
        lines += &match fails.is_empty() {
            true => format!("      It kills {}.\n", text::count(newly_exposed, "more mutant")),
            false => format!("      It fails {count} who {verb} now{more}: {named}.\n"),
        };
        let unless = if let Some(Doubt::Departs(_)) = doubt {
            "the question rules this out, or else "
        } else {
            ""
        };
        let majority = majority.map(|(count, seen)| {
            format!("{count} of the {passing} passing answers {} instead, so {unless}the reference may be wrong.", deed(&seen))
        });
        let dispute = is_disputed.then(|| {
            format!("{} of the {passing} passing answers disagree with the reference, so the question may not mean this.", fails.len())
        });
        let excuse = "Some answers differ from the reference only in rounding, types or spacing.";
        let remark = majority.or(dispute).or(is_excusable.then(|| excuse.into()));
        lines.extend(remark.iter().map(|remark| format!("      {remark}\n")));

        let by_hash = || Some(format!("case-{}", &fingerprint(&[python.as_bytes()])[..6]));
        let names = |field| space.form.name(field);
        let (name, heading, reason) = match &doubt {
            None => (None, "Like your examples".into(), None),
            Some(Doubt::Departs(departure)) => {
                let (subject, predicate) = wording::departure(departure, &names);
                let reason = format!("No example lets {subject} {predicate}.");
                (
                    Some(wording::short_name(departure, &names)),
                    format!("May {subject} {predicate}?"),
                    Some(reason),
                )
            }
            Some(Doubt::Disputed) => (
                by_hash(),
                "Is the reference right here, and is this within the question?".into(),
                None,
            ),
            Some(Doubt::NearDispute) => {
                let reason =
                    "An answer that fails it otherwise fails mostly where much of the class does.";
                (by_hash(), "Is this within the question?".into(), Some(reason.into()))
            }
            Some(Doubt::Harder) => {
                let reason = "It is larger than any example, and some answers only run out of time or depth.";
                (
                    by_hash(),
                    "Must answers cope with an input this large?".into(),
                    Some(reason.into()),
                )
            }
            Some(Doubt::Rejected) => {
                let reason =
                    "Some answers reject it with a ValueError, so its text may be ill-formed.";
                (by_hash(), "Is this a well-formed input?".into(), Some(reason.into()))
            }
            Some(Doubt::Excusable) => (
                by_hash(),
                "Should a difference only in rounding, types or spacing cost the mark?".into(),
                None,
            ),
        };
        let outside = doubt.map(|_| Vec::from_iter(reason.into_iter().chain(remark)).join(" "));
        Self {
            args: Value::List(case.args().into()).to_json(),
            python,
            fails,
            outside,
            name,
            case,
            heading,
            wanted,
            lines,
        }
    }
}

impl Listing {
    pub fn new(space: &Space, growth: Growth) -> Self {
        let Growth { passing, too_slow, mutants, inputs, losses, proposals } = growth;
        let (id, inputs) = (space.question.id.clone(), text::count(inputs, "new input"));
        let summary = match mutants {
            Some(MutantCount { total, killed, .. }) => {
                let rest = format!(", and the rest were tried on {inputs}");
                let rest = if killed < total { &rest } else { "" };
                format!(
                    "{id}: no student's answer passes yet, so mutants of the reference stand in. Your cases kill {killed} of {total}{rest}.\n"
                )
            }
            None => {
                format!("{id}: {} tried on {inputs}.\n", text::count(passing, "passing answer"))
            }
        };
        let mut warnings = warnings(space, &losses, growth.inputs);
        if too_slow > 0 {
            let answers = text::count(too_slow, "answer");
            warnings.push(format!(
                "{id}: {answers} left out, for seeming never to end on one of your own cases"
            ));
        }
        let mut cases =
            Vec::from_iter(proposals.into_iter().map(|it| Entry::new(space, passing, it)));
        let names = Vec::from_iter(cases.iter().map(|entry| entry.name.clone()));
        cases.sort_by_cached_key(|entry| names.iter().position(|name| *name == entry.name));
        Self { id, cases, warnings, summary }
    }

    pub fn in_words(&self) -> String {
        let mut out = self.summary.clone();
        if self.cases.is_empty() {
            out += "No new case was found that fails any of them. That is evidence, not proof.\n";
        }
        for alike in self.cases.chunk_by(|a, b| a.name == b.name) {
            out += &match &alike[0].name {
                None => format!("\n{}, and kept by --save:\n", alike[0].heading),
                Some(name) => format!("\n{} If so, add --save --accept {name}\n", alike[0].heading),
            };
            out.extend(alike.iter().map(|entry| &*entry.lines));
        }
        text::printable(&out).into_owned()
    }
}

fn warnings(space: &Space, losses: &Losses, kept: usize) -> Vec<String> {
    let (id, mut all) = (&space.question.id, Vec::new());
    if let Some((case, class)) = losses.raising.first() {
        let (inputs, call) =
            (text::count(losses.raising.len(), "input"), text::one_line(&spelt(space, case), 200));
        all.push(format!(
            "{id}: the reference raises an exception for {inputs} like your examples, such as {class} for {call}. They were left out. If they are within the question, mend the reference"
        ));
    }
    if losses.too_slow > kept / 10 {
        let inputs = text::count(losses.too_slow, "input");
        all.push(format!(
            "{id}: the reference is too slow for {inputs} like your examples, which were left out. A faster reference or smaller examples would let more be tried"
        ));
    }
    all
}

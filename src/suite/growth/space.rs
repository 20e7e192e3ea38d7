//! Holds what is known of the inputs that one question takes.

use std::collections::BTreeSet;

use crate::inputs::{Constants, Pattern, size};
use crate::model::{Case, Cell, Document, GraderError, Observation, Outcome, Value};
use crate::problems::{Context, Form};
use crate::rubric::Question;
use crate::runner::{Effort, Job, Role, Screen, Screened};
use crate::source::{Asked, Found};

/// This many of the smallest examples, and as many of the others, stand for them all.
const SAMPLE: usize = 25;
/// The reference may run this many lines on the examples in the sample.
const EFFORT_ON_EXAMPLES: Effort = Effort { each: 100_000, in_all: 1_000_000 };

pub struct Space {
    pub question: Question,
    pub form: Box<dyn Form>,
    pub pattern: Pattern,
    /// These are some of the examples that the reference is quick on, the smallest first.
    pub sample: Vec<Case>,
    pub(super) reference: Job,
    pub(super) role: Role,
    /// This is the part of the reference that answers the question.
    pub(super) source: String,
    pub(super) constants: Constants,
    pub has_valid: bool,
    /// The reference's `valid` accepts none of the examples that were tried.
    pub refuses_examples: bool,
    /// The reference ends in these ways on the examples.
    pub(super) endings: BTreeSet<String>,
    /// It runs at most this many lines on one of the sample.
    pace: usize,
}

/// Says how the reference ended, in so few words that inputs within a question share them.
pub(super) fn ending(seen: &Observation) -> String {
    match (&seen.outcome, seen.exit_code) {
        (_, Some(1..)) => "exit with an error".into(),
        (Outcome::Raised(raised), _) => format!("raise {}", raised.class),
        (Outcome::Returned(Value::None), _) => "return None".into(),
        (Outcome::Returned(Value::Float(it)), _) if !it.is_finite() => format!("return {it}"),
        (Outcome::Returned(Value::Int(_) | Value::Big(_) | Value::Float(_)), _) => {
            "return a number".into()
        }
        (Outcome::Returned(Value::Str(text)), Some(_)) if text.trim().is_empty() => {
            "print nothing".into()
        }
        (_, Some(_)) => "print something".into(),
        (Outcome::Returned(value), _) => format!("return a {}", crate::inputs::kind(value)),
        (Outcome::Stopped(_), _) => "stop".into(),
    }
}

impl Space {
    /// Gives None for a question whose cases cannot be grown.
    pub fn new(
        context: &Context,
        question: &Question,
        examples: &[Case],
    ) -> Result<Option<Self>, GraderError> {
        let growth = question.problem().growth().filter(|_| !examples.is_empty());
        let Some((growth, job)) = growth.and_then(|it| Some((it, it.reference()?))) else {
            return Ok(None);
        };
        let reference = Job { packages: context.packages_of(&job, &job.source)?, ..job };
        let source = needed_source(context, question, &reference)?;
        let (form, constants) = (growth.form(examples), context.parser.constants(&source)?);
        let inputs = Vec::from_iter(examples.iter().map(|case| form.input(case)));
        let defines_valid =
            context.parser.outline(&reference.source)?.names.contains(&"valid".into());
        let mut space = Self {
            question: question.clone(),
            pattern: Pattern::learn(&inputs, &constants.vocabularies),
            sample: Vec::new(),
            role: Role::Reference { must_read_all: true },
            has_valid: defines_valid && !["", "valid"].contains(&question.function()),
            endings: examples.iter().flat_map(|case| &case.expected).map(ending).collect(),
            pace: 0,
            refuses_examples: false,
            form,
            reference,
            source,
            constants,
        };
        let mut sorted = Vec::from_iter(examples.iter().zip(&inputs));
        sorted.sort_by_cached_key(|(_, input)| size(input));
        let (smallest, others) = sorted.split_at(sorted.len().min(SAMPLE));
        let spread = others.iter().step_by(others.len().div_ceil(SAMPLE).max(1));
        space.take_sample(
            context,
            Vec::from_iter(smallest.iter().chain(spread).map(|(case, _)| *case)),
        )?;
        Ok(Some(space))
    }

    fn take_sample(&mut self, context: &Context, cases: Vec<&Case>) -> Result<(), GraderError> {
        let steps = Vec::from_iter(cases.iter().flat_map(|case| &case.steps));
        let screen = |space: &Self| {
            space.screen(context, &space.reference, EFFORT_ON_EXAMPLES, space.role).run(&steps)
        };
        let mut screened = screen(self)?;
        if screened.iter().any(|it| matches!(it, Screened::Refused)) {
            self.role = Role::Reference { must_read_all: false };
            screened = screen(self)?;
        }
        self.refuses_examples = screened.iter().all(|it| matches!(it, Screened::Refused));
        let misses = super::verdicts::misses(context, self.question.problem(), &cases, &screened)?;
        for ((case, screened), miss) in cases.into_iter().zip(screened).zip(misses) {
            if let (Screened::Ended { lines, .. }, None) = (screened, miss) {
                self.pace = self.pace.max(lines);
                self.sample.push(case.clone());
            }
        }
        Ok(())
    }

    fn screen<'a>(
        &self,
        context: &'a Context,
        job: &Job,
        effort: Effort,
        role: Role,
    ) -> Screen<'a> {
        Screen::new(&context.runner, job, self.question.limits, effort, role)
    }

    /// Screens the reference. An input that takes it much longer than the examples do is left out.
    pub(super) fn screen_reference<'a>(&self, context: &'a Context) -> Screen<'a> {
        let effort = Effort { each: 2000 + 2 * self.pace, in_all: 1_000_000 };
        self.screen(context, &self.reference, effort, self.role)
    }

    /// Screens an answer, which may be several times slower than the reference.
    pub fn screen_answer<'a>(&self, context: &'a Context, job: &Job) -> Screen<'a> {
        let effort = Effort { each: 10_000 + 10 * self.pace, in_all: 3_000_000 };
        self.screen(context, job, effort, Role::Answer)
    }

    /// Tells whether the reference ends on a case as it does on some example.
    pub(super) fn is_usual(&self, case: &Case) -> bool {
        case.expected.iter().all(|expected| self.endings.contains(&ending(expected)))
    }

    /// Makes a case that expects nothing yet.
    pub(super) fn case(&self, input: &Value) -> Case {
        let steps = vec![self.form.step(input.items().unwrap_or_default())];
        Case { family: crate::problems::GROWN.into(), part: None, steps, expected: Vec::new() }
    }

    /// Gives the case as the suite would have it once it is saved, or None if it could not be.
    pub fn as_saved(&self, context: &Context, case: &Case) -> Result<Option<Case>, GraderError> {
        self.question.problem().growth().map_or(Ok(None), |growth| growth.as_saved(context, case))
    }
}

/// Leaves out what makes and judges the cases.
fn needed_source(
    context: &Context,
    question: &Question,
    reference: &Job,
) -> Result<String, GraderError> {
    let document = Document {
        cells: vec![Cell::of_code(None, reference.source.clone())],
        ..Document::default()
    };
    let Asked { function, prelude, modules, .. } = question.asked();
    let asked = Asked { function, prelude, modules, ..Asked::default() };
    Ok(match context.parser.slice(&document, &asked)?.found {
        Found::Answer { plan, .. } => plan.source,
        _ => reference.source.clone(),
    })
}

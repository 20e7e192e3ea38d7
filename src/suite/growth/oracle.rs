//! Asks the reference what grown inputs should give.

use super::space::{Space, ending};
use super::verdicts::{Miss, judge, misses};
use crate::inputs::{Departure, Feature, Weight};
use crate::model::{Case, GraderError, Value};
use crate::problems::{Context, Run};
use crate::runner::{Screen, Screened};

/// This is an input with the reference's result.
#[derive(Clone)]
pub struct Grown {
    pub input: Value,
    pub case: Case,
    /// The weightiest comes last.
    pub departures: Vec<Departure>,
    /// It took the reference along a branch that no earlier input had.
    pub is_pioneer: bool,
}

impl Grown {
    /// Gives the departure that puts it outside the examples, if there is one.
    pub fn departure(&self) -> Option<&Departure> {
        self.departures.last().filter(|worst| worst.weight > Weight::Slight)
    }

    /// Tells whether an answer rejects a new code in it, such as a date, which may be ill-formed.
    pub fn is_rejected(&self, miss: &Miss) -> bool {
        let is_new_code = self.departures.iter().any(|it| it.feature == Feature::Code);
        is_new_code && *miss == Miss::Raised("ValueError".into())
    }

    /// Tells whether a miss may well be no mistake, even where the input keeps to the examples.
    pub fn is_quibble(&self, miss: &Miss) -> bool {
        *miss == Miss::Excusable || self.is_rejected(miss)
    }

    /// Tells whether a right answer could miss it so, only because it is larger than any example.
    pub fn is_too_hard(&self, miss: &Miss) -> bool {
        let runs_out = *miss == Miss::Stopped || *miss == Miss::Raised("RecursionError".into());
        runs_out && self.departures.iter().any(Departure::is_harder)
    }
}

/// These are the inputs that keep to the examples, but for which the reference has no result.
#[derive(Default)]
pub struct Losses {
    /// Each has the class of its exception.
    pub raising: Vec<(Case, String)>,
    pub too_slow: usize,
    /// The reference gives these another result each time.
    pub unsteady: Vec<Case>,
}

pub struct Oracle<'a> {
    space: &'a Space,
    context: &'a Context,
    screen: Screen<'a>,
    pub losses: Losses,
}

impl<'a> Oracle<'a> {
    pub fn new(space: &'a Space, context: &'a Context) -> Self {
        Self { space, context, screen: space.screen_reference(context), losses: Losses::default() }
    }

    /// Gives the inputs that the reference takes, in order.
    pub fn ask(&mut self, inputs: Vec<Value>) -> Result<Vec<Grown>, GraderError> {
        let space = self.space;
        let cases = Vec::from_iter(inputs.iter().map(|input| space.case(input)));
        let screened =
            self.screen.run(&Vec::from_iter(cases.iter().flat_map(|case| &case.steps)))?;
        let may_raise = space.question.problem().growth().is_some_and(|it| it.may_raise());
        let (mut screened, mut all) = (screened.into_iter(), Vec::new());
        for (input, case) in inputs.into_iter().zip(cases) {
            let departures = space.pattern.departures(&input);
            let mut grown = Grown { input, case, departures, is_pioneer: false };
            let is_inside = grown.departure().is_none();
            let (observation, is_pioneer) = match screened.next() {
                Some(Screened::Ended { observation, is_pioneer, .. }) => (observation, is_pioneer),
                Some(Screened::Refused) => continue,
                Some(Screened::Stopped) | None => {
                    self.losses.too_slow += usize::from(is_inside);
                    continue;
                }
            };
            let is_fault = |class: &str| {
                ["NameError", "UnboundLocalError", "RecursionError", "EOFError"].contains(&class)
            };
            if let Some(raised) =
                observation.raised().filter(|it| !may_raise || is_fault(&it.class))
            {
                self.losses.raising.extend(is_inside.then(|| (grown.case, raised.class.clone())));
                continue;
            }
            let mut values = observation.returned().into_iter().chain(&observation.arguments_after);
            if values.any(|value| value.first_other().is_some()) {
                continue;
            }
            let ending = ending(&observation);
            if is_inside && !space.endings.contains(&ending) {
                let (feature, weight) = (Feature::Result(ending), Weight::Real);
                grown.departures.push(Departure { place: Vec::new(), feature, weight });
            }
            (grown.case.expected, grown.is_pioneer) = (vec![observation], is_pioneer);
            all.push(grown);
        }
        // An input is outside the question if the teacher's judge does not accept the reference on it.
        let own = Vec::from_iter(
            all.iter().map(|it| Run { case: &it.case, observations: &it.case.expected }),
        );
        let mut rulings = judge(self.context, space.question.problem(), &own)?.into_iter();
        all.retain(|_| rulings.next() == Some(None));
        Ok(all)
    }

    /// Asks a fresh reference twice, in opposite orders, and keeps the inputs on which it is steady.
    pub fn ask_twice(&mut self, inputs: Vec<Value>) -> Result<Vec<Grown>, GraderError> {
        self.screen = self.space.screen_reference(self.context);
        let mut all = self.ask(inputs)?;
        let cases = Vec::from_iter(all.iter().rev().map(|grown| &grown.case));
        let steps = Vec::from_iter(cases.iter().flat_map(|case| &case.steps));
        let again = self.space.screen_reference(self.context).run(&steps)?;
        let mut misses = misses(self.context, self.space.question.problem(), &cases, &again)?;
        misses.resize(all.len(), Some(Miss::Stopped));
        all.retain(|grown| {
            let miss = misses.pop().flatten();
            let differs =
                grown.departure().is_none() && miss.as_ref().is_some_and(|it| *it != Miss::Stopped);
            self.losses.unsteady.extend(differs.then(|| grown.case.clone()));
            miss.is_none()
        });
        Ok(all)
    }
}

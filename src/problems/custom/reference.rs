//! Runs the teacher's reference file, through `driver.py`.

use std::path::PathBuf;
use std::sync::OnceLock;

use crate::model::{Case, Ending, GraderError, Limits, Outcome, Recipe, Step, Value, text};
use crate::problems::Context;
use crate::runner::{Batch, Capture, Job};

/// All the cases together, and any one result, may take this many bytes.
pub const MAX_RESULT_BYTES: usize = 7 << 20;

/// An aspect is something about a call that can be compared with the reference's.
#[derive(Clone, Copy, PartialEq, serde::Deserialize, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Aspect {
    Result,
    Printed,
    Raised,
    Arguments,
}

pub struct Reference {
    pub path: PathBuf,
    pub function: String,
    /// This job runs the reference as if it were an answer.
    pub job: Job,
    pub aspects: Vec<Aspect>,
    pub limits: Limits,
    /// These are known once the reference has made any cases.
    pub traits: OnceLock<Traits>,
}

pub struct Traits {
    pub has_judge: bool,
    /// These are the function's parameters, as starter code may show them.
    pub parameters: String,
    /// No float among the results is further from 0 than this.
    pub largest_float: f64,
}

/// The inner error says what is wrong with the reference itself.
type Reply<T> = Result<Result<T, String>, GraderError>;

/// Makes the grader's error for a reference that has this wrong with it.
pub fn broken(cause: String) -> GraderError {
    GraderError::new(format!("the reference is broken: {cause}"))
        .with_next_step("Mend it, and try again")
}

impl Reference {
    pub fn has_judge(&self) -> bool {
        self.traits.get().is_some_and(|traits| traits.has_judge)
    }

    /// Makes cases from `origin`, which is a seed or a list of lines of literals.
    pub fn produce(&self, context: &Context, origin: Value) -> Reply<Vec<Case>> {
        let cases = self.with_results(context, origin)?;
        match cases {
            Ok(cases) if self.aspects != [Aspect::Result] => self.with_effects(context, cases),
            _ => Ok(cases),
        }
    }

    /// Runs the reference as an answer is run, and expects of each case all that is seen of it.
    fn with_effects(&self, context: &Context, mut cases: Vec<Case>) -> Reply<Vec<Case>> {
        let job =
            Job { packages: context.packages_of(&self.job, &self.job.source)?, ..self.job.clone() };
        let batch = Batch::new(cases.iter().flat_map(|case| &case.steps));
        let observations = context.runner.run(&job, &batch, self.limits)?.observations;
        if observations.len() < cases.len() {
            return Ok(Err(format!(
                "{} prints too much, or does not finish within the limits",
                self.name()
            )));
        }
        let mut after = observations.iter().flat_map(|seen| &seen.arguments_after);
        if let Some(other) = after.find_map(Value::first_other) {
            return Ok(Err(format!(
                "{} leaves {other} in an argument, which is not plain data",
                self.name()
            )));
        }
        cases.iter_mut().zip(observations).for_each(|(case, seen)| case.expected = vec![seen]);
        Ok(Ok(cases))
    }

    fn with_results(&self, context: &Context, origin: Value) -> Reply<Vec<Case>> {
        let function = &self.function;
        let aspects = serde_json::json!(self.aspects).to_string();
        let made = self.ask(
            context,
            "produce",
            vec![Value::Str(function.clone()), origin, Value::Str(aspects)],
        )?;
        let case = |made: &Value| match made.items()? {
            [Value::Str(family), Value::Bool(is_part), args, got] => {
                let args = args.items()?.iter().map(argument).collect();
                let part = is_part.then(|| family.clone());
                Some(Case { part, ..Case::call(family, function, args, got.clone()) })
            }
            _ => None,
        };
        if let Some(other) = made.as_ref().ok().and_then(Value::first_other) {
            let name = self.name();
            return Ok(Err(format!("a case of {name} holds {other}, which is not plain data")));
        }
        Ok(made.and_then(|made| match made.items() {
            Some([Value::Bool(has_judge), Value::Str(parameters), Value::List(pairs)]) => {
                let cases: Option<Vec<Case>> = pairs.iter().map(case).collect();
                let cases = cases.ok_or_else(|| self.garbled())?;
                let (has_judge, parameters) = (*has_judge, parameters.clone());
                let largest_float = largest_float(&cases);
                self.traits.get_or_init(|| Traits { has_judge, parameters, largest_float });
                Ok(cases)
            }
            _ => Err(self.garbled()),
        }))
    }

    /// Gets the judge's ruling on each pair of arguments and result: True, False, a message, or
    /// None if the judge tripped over the result.
    pub fn rulings(&self, context: &Context, calls: Vec<Value>) -> Result<Vec<Value>, GraderError> {
        let count = calls.len();
        match self
            .ask(context, "review", vec![Value::Str(self.function.clone()), Value::List(calls)])?
            .map_err(broken)?
        {
            Value::List(rulings) if rulings.len() == count => Ok(rulings),
            _ => Err(broken(self.garbled())),
        }
    }

    fn garbled(&self) -> String {
        format!("{} interferes with the grader", self.name())
    }

    fn name(&self) -> String {
        self.path.file_name().unwrap_or(self.path.as_os_str()).display().to_string()
    }

    /// Calls a function of the driver on the prelude and the reference, its file's name, and `more`.
    fn ask(&self, context: &Context, function: &str, more: Vec<Value>) -> Reply<Value> {
        let capture = Capture::with_subclasses(MAX_RESULT_BYTES);
        let (source, Job { modules, files, must_write, .. }) = (&self.job.source, self.job.clone());
        let packages = context.packages_of(&self.job, source)?;
        let driver = Job::new(include_str!("driver.py"), &[function], capture);
        let mut job = Job { modules, files, must_write, packages, ..driver };
        job.modules
            .insert("_ninehole_arguments".into(), include_str!("_ninehole_arguments.py").into());
        let name = self.name();
        let sources =
            [self.job.prelude.as_deref().unwrap_or(""), source].map(|it| Value::Str(it.into()));
        let args = [vec![Value::List(sources.into()), Value::Str(name.clone())], more].concat();
        let mut execution =
            context.runner.run(&job, &Batch::new([&Step::call(function, args)]), self.limits)?;
        Ok(Err(match (execution.observations.pop().map(|seen| seen.outcome), execution.ending) {
            (Some(Outcome::Returned(Value::Str(cause))), _) => text::one_line(&cause, 1000),
            (Some(Outcome::Returned(Value::Other { .. })), _) => {
                format!("the cases of {name} are over 7 MB, or nested too deeply")
            }
            (Some(Outcome::Returned(value)), _) => return Ok(Ok(value)),
            (Some(Outcome::Raised(raised)), _) => format!("{}: {}", raised.class, raised.message),
            (
                None,
                Ending::OutOfCpu { .. }
                | Ending::Idle
                | Ending::OutOfMemory
                | Ending::ResultsTooLarge,
            ) => {
                format!("{name} does not finish within the limits")
            }
            _ => format!("{name} ends Python"),
        }))
    }
}

/// Reads an argument as `_ninehole_arguments.py` describes it.
fn argument(described: &Value) -> Value {
    use Value::{Bytes, Dict, List, Made, Set, Str, Tuple};
    let each = |items: &[Value]| items.iter().map(argument).collect();
    match described {
        Tuple(items) => match &items[..] {
            [Bytes(mark), Str(module), Str(before), data, Str(after)] if mark == b"\0recipe" => {
                let [module, before, after] = [module, before, after].map(String::clone);
                Made(Recipe { module, before, data: argument(data), after }.into())
            }
            _ => Tuple(each(items)),
        },
        List(items) => List(each(items)),
        Set(items) => Set(each(items)),
        Dict(pairs) => {
            Dict(pairs.iter().map(|(key, item)| (argument(key), argument(item))).collect())
        }
        plain => plain.clone(),
    }
}

fn largest_float(cases: &[Case]) -> f64 {
    let size = |part: &Value| if let Value::Float(number) = part { number.abs() } else { 0.0 };
    let sizes = cases.iter().flat_map(|case| case.expected_value().parts()).map(size);
    sizes.filter(|size| size.is_finite()).fold(0.0, f64::max)
}

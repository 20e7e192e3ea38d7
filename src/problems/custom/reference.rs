//! Runs the teacher's reference file, through `driver.py`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::OnceLock;

use crate::model::{Case, Ending, GraderError, Limits, Outcome, Step, Value, text};
use crate::problems::Context;
use crate::runner::{Batch, Capture, Job};

/// All the cases together, and any one result, may take this many bytes.
pub const MAX_RESULT_BYTES: usize = 7 << 20;

pub struct Reference {
    pub path: PathBuf,
    pub source: String,
    pub function: String,
    pub modules: BTreeMap<String, String>,
    pub limits: Limits,
    /// These are known once the reference has made any cases.
    pub traits: OnceLock<Traits>,
}

pub struct Traits {
    pub has_judge: bool,
    /// These are the function's parameters, as starter code may show them.
    pub parameters: String,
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
    pub fn produce(&self, context: &Context, family: &str, origin: Value) -> Reply<Vec<Case>> {
        let function = &self.function;
        let made = self.ask(context, "produce", vec![Value::Str(function.clone()), origin])?;
        let case = |pair: &Value| match pair.items()? {
            [args, got] => Some(Case::call(family, function, args.items()?.into(), got.clone())),
            _ => None,
        };
        if let Some(other) = made.as_ref().ok().and_then(Value::first_other) {
            let name = self.name();
            return Ok(Err(format!("a case of {name} holds {other}, which is not plain data")));
        }
        Ok(made.and_then(|made| match made.items() {
            Some([Value::Bool(has_judge), Value::Str(parameters), Value::List(pairs)]) => {
                let traits = Traits { has_judge: *has_judge, parameters: parameters.clone() };
                self.traits.get_or_init(|| traits);
                pairs.iter().map(case).collect::<Option<_>>().ok_or_else(|| self.garbled())
            }
            _ => Err(self.garbled()),
        }))
    }

    /// Gets the judge's ruling on each pair of arguments and result: True, False, or a message.
    pub fn rulings(&self, context: &Context, calls: Vec<Value>) -> Result<Vec<Value>, GraderError> {
        let count = calls.len();
        match self.ask(context, "review", vec![Value::List(calls)])?.map_err(broken)? {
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

    /// Calls a function of the driver on the reference's source, its file's name, and `more`.
    fn ask(&self, context: &Context, function: &str, more: Vec<Value>) -> Reply<Value> {
        let capture = Capture::with_subclasses(MAX_RESULT_BYTES);
        let mut job = Job::new(include_str!("driver.py"), &[function], capture);
        job.modules = self.modules.clone();
        job.packages = context.parser.outline(&self.source)?.packages;
        let name = self.name();
        let args = [vec![Value::Str(self.source.clone()), Value::Str(name.clone())], more].concat();
        let mut execution =
            context.runner.run(&job, &Batch::new([&Step::call(function, args)]), self.limits)?;
        Ok(Err(match (execution.observations.pop().map(|seen| seen.outcome), execution.ending) {
            (Some(Outcome::Returned(Value::Str(cause))), _) => text::one_line(&cause, 1000),
            (Some(Outcome::Returned(Value::Other { .. })), _) => {
                format!("the cases of {name} are over 7 MB, or nested too deeply")
            }
            (Some(Outcome::Returned(value)), _) => return Ok(Ok(value)),
            (Some(Outcome::Raised(raised)), _) => format!("{}: {}", raised.class, raised.message),
            (None, Ending::OutOfCpu { .. } | Ending::Idle | Ending::OutOfMemory) => {
                format!("{name} does not finish within the limits")
            }
            (None, _) => format!("{name} ends Python"),
        }))
    }
}

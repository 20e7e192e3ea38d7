//! Lets the cases of a custom question be grown. An input is simply a call's arguments.

use super::problem::Custom;
use super::reference::Aspect;
use crate::model::{Case, GraderError, Step, Value};
use crate::problems::{Context, Form, GROWN, Growth};
use crate::runner::Job;

struct Arguments {
    function: String,
    parameters: Vec<String>,
}

impl Form for Arguments {
    fn input(&self, case: &Case) -> Value {
        Value::Tuple(case.args().into())
    }

    fn step(&self, input: &[Value]) -> Step {
        Step::call(&self.function, input.into())
    }

    fn name(&self, field: usize) -> String {
        let parameter = self.parameters.get(field).filter(|name| !name.starts_with('*'));
        parameter.map_or(format!("argument {}", field + 1), |name| format!("`{name}`"))
    }
}

impl Growth for Custom {
    fn reference(&self) -> Option<Job> {
        Some(self.reference.job.clone())
    }

    fn form(&self, _: &[Case]) -> Box<dyn Form> {
        let parameters = self.reference.traits.get().map_or("", |traits| &traits.parameters);
        let parameters = parameters.split(", ").map(String::from).collect();
        Box::new(Arguments { function: self.reference.function.clone(), parameters })
    }

    fn may_raise(&self) -> bool {
        self.reference.aspects.contains(&Aspect::Raised)
    }

    fn as_saved(&self, context: &Context, case: &Case) -> Result<Option<Case>, GraderError> {
        let line = Value::Str(Value::Tuple(case.args().into()).to_string());
        let read = self.reference.produce(context, Value::List(vec![line]))?;
        let case = read.ok().and_then(|mut cases| cases.pop());
        Ok(case.map(|case| Case { family: GROWN.into(), ..case }))
    }
}

//! Writes cases in forms that other graders can use.

use crate::model::{Case, Error, Result, Value, imports_for};
use crate::problems::{CaseFormat, Problem};

pub fn render(
    problem: &dyn Problem,
    cases: &[Case],
    format: CaseFormat,
    file_stem: &str,
) -> Result<String> {
    if let Some(own) = problem.case_files().and_then(|files| files.export(cases, format, file_stem))
    {
        return Ok(own);
    }
    let lines = |line: fn(&Case) -> String| Vec::from_iter(cases.iter().map(line));
    let title = r#""""Arguments, each with one right result, made by ninehole.""""#;
    let no_pytest = "this problem's cases cannot be written for pytest, as its results are not \
                     judged by equality. Use --format python, or `ninehole export gradescope`.";
    match format {
        CaseFormat::Json => {
            Ok(format!("{{\"format\": 1, \"cases\": [\n{}\n]}}\n", lines(json).join(",\n")))
        }
        CaseFormat::Python => {
            let (imports, lines) = (imports_for(cases), lines(python).concat());
            let gap = if imports.is_empty() { "" } else { "\n" };
            Ok(format!("{title}\n\n{imports}{gap}CASES = [\n{lines}]\n"))
        }
        CaseFormat::Pytest => Err(Error::Input(no_pytest.into())),
        CaseFormat::Text | CaseFormat::Csv | CaseFormat::Junit | CaseFormat::C => {
            let cause = "only a `checker` question's boards can be written as text, CSV, JUnit or C. \
                         Choose such a question with --question, or use --format json.";
            Err(Error::Input(cause.into()))
        }
    }
}

fn json(case: &Case) -> String {
    let (family, args) = (Value::Str(case.family.clone()), Value::List(case.args().into()));
    let [family, args, expected] = [&family, &args, case.expected_value()].map(Value::to_json);
    format!(r#"{{"family": {family}, "args": {args}, "expected": {expected}}}"#)
}

fn python(case: &Case) -> String {
    format!("    ({}, {}),\n", Value::Tuple(case.args().into()), case.expected_value())
}

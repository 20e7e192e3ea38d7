//! The rules of a rubric that its types cannot state.

use crate::model::{Points, Question, Rubric};

/// A dotted path into the document, and what is wrong there.
type Mistake = (String, String);

pub fn first_mistake(rubric: &Rubric) -> Option<Mistake> {
    if rubric.format != 1 {
        let cause =
            format!("this ninehole reads rubric format 1, not {}. Upgrade it.", rubric.format);
        return Some(("format".into(), cause));
    }
    if rubric.questions.is_empty() {
        return Some(("questions".into(), "there are no questions. Add one.".into()));
    }
    let importable = |file: &std::path::PathBuf| {
        file.extension().is_some_and(|ending| ending == "py")
            && file.file_stem().and_then(|stem| stem.to_str()).is_some_and(is_identifier)
    };
    if let Some(index) = rubric.modules.iter().position(|file| !importable(file)) {
        let cause = "a module must be a .py file with a name that Python can import. Rename it.";
        return Some((format!("modules.{index}"), cause.into()));
    }
    rubric.questions.iter().enumerate().find_map(|(index, question)| {
        let (place, cause) = in_question(question, &rubric.questions[..index])?;
        Some((format!("questions.{index}.{place}"), cause))
    })
}

fn in_question(question: &Question, earlier: &[Question]) -> Option<Mistake> {
    let mistake = |place: &str, cause: &str| Some((place.to_owned(), cause.to_owned()));
    let (id, function) = (&question.id, question.function());
    if id.trim().is_empty()
        || id.starts_with('.')
        || id.contains(|c: char| c.is_control() || c == '/')
    {
        return mistake("id", "an id must do as a folder's name. Choose one such as q1.");
    }
    if earlier.iter().any(|other| other.id == *id) {
        return mistake("id", &format!("duplicate id `{id}`. Give each question its own."));
    }
    if !is_identifier(function) {
        let cause =
            format!("`{function}` is not a Python name. Give the name alone, such as sudoku.");
        return mistake("function", &cause);
    }
    for (index, bonus) in question.bonus.iter().enumerate() {
        let place = format!("bonus.{index}.under");
        if bonus.under == 0 {
            return mistake(&place, "no answer is shorter than 0. Raise `under`.");
        }
        if question.bonus[..index].iter().any(|other| other.under == bonus.under) {
            return mistake(
                &place,
                &format!("duplicate bonus under {}. Merge the two.", bonus.under),
            );
        }
    }
    let partial: Points = question.partial.values().copied().sum();
    if partial > question.points {
        let cause =
            format!("partial credit adds up to {partial}, more than the question. Lower it.");
        return mistake("partial", &cause);
    }
    if !(question.limits.cpu_seconds > 0.0 && question.limits.cpu_seconds <= 3600.0) {
        return mistake("limits.cpu_seconds", "`cpu_seconds` must be above 0 and at most 3600.");
    }
    if question.limits.memory_mb == 0 {
        return mistake("limits.memory_mb", "`memory_mb` must be above 0.");
    }
    if question.size != 9 {
        return mistake("size", "only boards of size 9 can be graded. Remove `size`.");
    }
    let index = question.imports.iter().flatten().position(|name| !is_identifier(name))?;
    mistake(&format!("imports.{index}"), "name a top-level module here, such as `collections`.")
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

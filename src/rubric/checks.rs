//! The rules of a rubric that its types cannot state.

use crate::model::{BoardAs, Points, ProblemKind, Question, Rubric, Skill, Variant};

/// A dotted path into the document, and what is wrong there.
type Mistake = (String, String);

pub fn first_mistake(rubric: &Rubric) -> Option<Mistake> {
    if rubric.format != 1 {
        let cause =
            format!("this ninehole reads rubric format 1, not {}. Upgrade it.", rubric.format);
        return Some(("format".into(), cause));
    }
    if rubric.seed.is_none() && !rubric.practice {
        return Some((
            "seed".into(),
            "`seed` is missing. Add it, with a number of your choice.".into(),
        ));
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
    if let Some(mistake) = for_its_problem(question) {
        return Some(mistake);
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
    let index = question.imports.iter().flatten().position(|name| !is_identifier(name))?;
    mistake(&format!("imports.{index}"), "name a top-level module here, such as `collections`.")
}

/// The settings that only some problems have, or that they limit.
fn for_its_problem(question: &Question) -> Option<Mistake> {
    use ProblemKind::{Cages, Checker, Custom, Generator, Solver};
    let Question { problem, variant, size, .. } = *question;
    let name = problem.name();
    let owned = [
        ("board", Solver, question.board != BoardAs::Lists),
        ("omit", Solver, !question.omit.is_empty()),
        ("speed", Solver, !question.speed.is_empty()),
        ("unique", Generator, question.unique),
        ("holes", Generator, question.holes.is_some()),
        ("reference", Custom, question.reference.is_some()),
        ("tolerance", Custom, question.tolerance.is_some()),
    ];
    if let Some((key, owner, _)) =
        owned.into_iter().find(|&(_, owner, set)| set && owner != problem)
    {
        return Some((
            key.into(),
            format!("`{key}` is for `problem: {}`, not {name}. Remove it.", owner.name()),
        ));
    }
    let on_string = question.board == BoardAs::String;
    let sizes: &[usize] = match problem {
        Solver if variant == Variant::Killer && !on_string => &[4, 6, 9],
        Checker | Solver | Cages if !on_string => &[4, 6, 9, 16],
        Generator => &[4, 6, 9],
        _ => &[9],
    };
    let has_variant = match variant {
        Variant::Classic => true,
        Variant::Diagonal => !matches!(problem, Cages | Custom),
        Variant::Killer => matches!(problem, Checker | Solver | Cages) && !on_string,
    };
    let can_earn = |skill: &Skill| match skill {
        Skill::Diagonals => problem == Checker && variant == Variant::Diagonal,
        Skill::Cages => problem == Checker && variant == Variant::Killer,
        _ => problem == if Skill::TIERS.contains(skill) { Solver } else { Checker },
    };
    let most_holes =
        size.saturating_mul(size).saturating_mul(if question.unique { 2 } else { 3 }) / 3;
    let (place, cause) = if !sizes.contains(&size) {
        (
            "size",
            format!(
                "the sizes for this {name} question are {}. Choose one.",
                crate::model::text::list(sizes)
            ),
        )
    } else if !has_variant {
        ("variant", format!("this {name} question cannot be {variant}. Remove `variant`."))
    } else if let Some(skill) = question.partial.keys().find(|skill| !can_earn(skill)) {
        ("partial", format!("this {name} question has no part `{}`. Remove it.", skill.name()))
    } else if problem == Custom && (question.reference.is_none() || question.function().is_empty())
    {
        (
            "problem",
            "a custom question needs `reference: FILE.py` and `function: NAME`. Add them.".into(),
        )
    } else if question.speed.iter().any(|bonus| !(bonus.within > 0.0 && bonus.within.is_finite())) {
        ("speed", "`within` must be above 0.".into())
    } else if question.tolerance.is_some_and(|tolerance| !(0.0..1.0).contains(&tolerance)) {
        ("tolerance", "`tolerance` must be at least 0 and below 1.".into())
    } else if question
        .holes
        .as_ref()
        .is_some_and(|holes| holes.is_empty() || holes.iter().any(|&h| h > most_holes))
    {
        ("holes", format!("list one or more numbers of holes, each at most {most_holes}."))
    } else {
        return None;
    };
    Some((place.into(), cause))
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

//! Lists the files of one student that may answer a question.

use super::{helpers, naming, sections};
use crate::model::{Document, GraderError};
use crate::problems::{Context, Target};
use crate::rubric::{Course, Question};
use crate::source::Presence;
use crate::submissions::SubmittedFiles;
use crate::suite::Suite;

type Listed<'a> = Result<Vec<&'a Document>, GraderError>;

/// This says why some files are taken for the answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Evidence {
    /// They have the name, the cell or the definitions that the question asks for.
    Plain,
    /// It is the one program that no other question claims.
    OnlyProgram,
    /// There is none, so a file counts only if it is correct.
    Guess,
}

/// This is what one student handed in, as it bears on one question.
#[derive(Clone, Copy)]
pub struct HandedIn<'a> {
    pub context: &'a Context,
    pub suite: &'a Suite,
    pub files: &'a SubmittedFiles,
}

impl<'a> HandedIn<'a> {
    /// Lists the files that could each be a golf entry.
    pub fn entries(self) -> Listed<'a> {
        if self.suite.question.file().is_some() {
            let (found, evidence) = self.candidates()?;
            let is_alone = self.suite.other_functions.is_empty();
            return Ok(if evidence != Evidence::Guess || is_alone { found } else { Vec::new() });
        }
        let mut found = self.with_presence(self.documents())?;
        found.retain(|&(presence, _)| presence > Presence::Absent);
        Ok(found.into_iter().map(|(_, document)| document).collect())
    }

    /// Lists the files that most surely hold the answer, in the order of preference.
    pub fn candidates(self) -> Result<(Vec<&'a Document>, Evidence), GraderError> {
        let question = &self.suite.question;
        if let Some(file) = question.file() {
            return self.for_file(file);
        }
        // One file leaves nothing to choose, and so need not be parsed twice.
        let mut found = self.documents();
        if self.files.documents.len() > 1 {
            found = self.surest(found)?.0;
        }
        found.sort_by_key(|document| !naming::is_named_after(&document.name, &question.id));
        Ok((found, Evidence::Plain))
    }

    fn for_file(self, file: &str) -> Result<(Vec<&'a Document>, Evidence), GraderError> {
        let (Suite { question, other_files, other_functions, .. }, all) =
            (self.suite, &self.files.documents);
        let is_others = |it: &Document| {
            !naming::is_exactly(&it.name, file)
                && other_files.iter().any(|name| naming::is_exactly(&it.name, name))
        };
        let mut named = Vec::from_iter(all.iter().filter(|it| is_named(question, it)));
        named.retain(|it| !is_others(it) || sections::is_marked(question, it));
        if named.iter().any(|it| naming::is_in_folder_of(&it.name, file)) {
            named.retain(|it| naming::is_in_folder_of(&it.name, file));
        }
        if !named.is_empty() {
            return Ok((named, Evidence::Plain));
        }
        let is_claimed =
            |it: &&Document| other_files.iter().any(|name| naming::is_called(&it.name, name));
        let own = all
            .iter()
            .filter(|it| !question.supplies(&it.name[naming::folder_of(&it.name).len()..]));
        let (claimed, mut free): (Vec<_>, Vec<_>) = own.partition(is_claimed);
        if let Target::Tested { .. } = question.definition.target {
            let ((found, presence), (elsewhere, there)) =
                (self.surest(free)?, self.surest(claimed)?);
            let is_alone = found.len() == 1 && (all.len() == 1 || found[0].is_notebook());
            return Ok(match presence {
                _ if presence >= Presence::Mentioned || is_alone => (found, Evidence::Plain),
                _ if there >= Presence::Defined => (elsewhere, Evidence::Guess),
                _ => (found, Evidence::Guess),
            });
        }
        let has_code = all.iter().any(|it| it.is_script() || it.is_notebook());
        free.retain(|it| (it.is_script() || it.is_notebook() || !has_code) && !self.is_helper(it));
        let answers_other = |it: &&Document| {
            let (code, mut names) =
                (it.code(), other_functions.iter().filter(|name| !name.is_empty()));
            names.any(|name| code.contains(&format!("def {name}(")))
        };
        let programs = Vec::from_iter(free.iter().copied().filter(|it| !answers_other(it)));
        Ok(if programs.len() == 1 {
            (programs, Evidence::OnlyProgram)
        } else {
            (free, Evidence::Guess)
        })
    }

    /// Tells whether another of the student's files imports this one.
    pub fn is_helper(self, file: &Document) -> bool {
        let mut others = self.files.documents.iter().filter(|other| other.name != file.name);
        let names = file.name.split('/').rev().skip(1).chain([naming::plain_stem(&file.name)]);
        let is_in = |code: &str| names.clone().any(|name| helpers::imports(code, name));
        others.any(|other| other.cells.iter().any(|cell| is_in(&cell.text)))
    }

    /// Keeps the files that most surely hold what is asked for, and says how surely.
    fn surest(
        self,
        files: Vec<&'a Document>,
    ) -> Result<(Vec<&'a Document>, Presence), GraderError> {
        let found = self.with_presence(files)?;
        let surest = found.iter().map(|&(presence, _)| presence).max().unwrap_or(Presence::Absent);
        Ok((found.into_iter().filter(|it| it.0 == surest).map(|(_, file)| file).collect(), surest))
    }

    fn with_presence(
        self,
        files: Vec<&'a Document>,
    ) -> Result<Vec<(Presence, &'a Document)>, GraderError> {
        let question = &self.suite.question;
        files.into_iter().map(|file| Ok((presence(self.context, question, file)?, file))).collect()
    }

    /// Leaves out the files that are named after another question about the same function.
    fn documents(self) -> Vec<&'a Document> {
        let is_others = |file: &&Document| {
            self.suite.namesakes.iter().any(|id| naming::is_named_after(&file.name, id))
        };
        self.files.documents.iter().filter(|file| !is_others(file)).collect()
    }
}

fn is_named(question: &Question, document: &Document) -> bool {
    question.file().is_some_and(|file| {
        naming::is_called(&document.name, file)
            || naming::is_named_after(&document.name, &question.id)
            || sections::is_marked(question, document)
    })
}

/// Tells how surely one file holds the answer to a question.
pub fn presence(
    context: &Context,
    question: &Question,
    file: &Document,
) -> Result<Presence, GraderError> {
    match question.definition.target {
        _ if is_named(question, file) => Ok(Presence::Named),
        Target::Program { .. } | Target::Prose { .. } => Ok(Presence::Absent),
        _ => context.parser.presence(file, &question.asked()),
    }
}

fn surest_in(
    context: &Context,
    question: &Question,
    files: &SubmittedFiles,
) -> Result<Presence, GraderError> {
    let mut each = files.documents.iter().map(|file| presence(context, question, file));
    each.try_fold(Presence::Absent, |surest, presence| Ok(surest.max(presence?)))
}

/// Keeps the questions that the files mention, or all that run code if they mention none.
pub fn attempted<'a>(
    context: &Context,
    mut questions: Vec<&'a Question>,
    files: &SubmittedFiles,
) -> Result<Vec<&'a Question>, GraderError> {
    let mut mentioned: Vec<&Question> = Vec::new();
    for &question in questions.iter().filter(|_| questions.len() > 1) {
        let is_mentioned = surest_in(context, question, files)? >= Presence::Mentioned;
        mentioned.extend(is_mentioned.then_some(question));
    }
    if !questions.iter().all(|question| question.is_marked_by_hand()) {
        questions.retain(|question| !question.is_marked_by_hand());
    }
    Ok(if mentioned.is_empty() { questions } else { mentioned })
}

/// Lists the positions of the questions that the files set out to answer.
pub fn defined(
    context: &Context,
    course: &Course,
    files: &SubmittedFiles,
) -> Result<Vec<usize>, GraderError> {
    let mut found = Vec::new();
    for (at, question) in course.rubric.questions.iter().enumerate() {
        found.extend((surest_in(context, question, files)? >= Presence::Defined).then_some(at));
    }
    Ok(found)
}

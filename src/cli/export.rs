//! Runs `ninehole export`.

use std::path::{Path, PathBuf};

use super::options::{self, RubricOption};
use super::{DONE, last_run, output};
use crate::contest;
use crate::files;
use crate::model::{Answer, Error, Result, Results, text};
use crate::platform;
use crate::problems::{Context, Keys};
use crate::report::export::Export;
use crate::report::gradebook::{self, System};
use crate::report::gradescope::bundle::Program;
use crate::report::returning::{self, Destination};
use crate::report::{self, feedback, gradescope};
use crate::rubric::{self, Course, wheels};
use crate::runner::Interpreter;
use crate::suite::teacher_cases;

/// Fill an LMS gradebook, return feedback, make a Gradescope autograder, or write out a contest's entries
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ninehole export canvas --into gradebook.csv --column Sudoku --out upload.csv"
)]
pub struct Args {
    #[command(subcommand)]
    target: Target,
}

#[derive(clap::Subcommand)]
enum Target {
    /// Fill a column of Canvas's gradebook export
    Canvas(Gradebook),
    /// Fill Moodle's grading worksheet
    Moodle(Gradebook),
    /// Fill a column of Brightspace's grades export
    Brightspace(Gradebook),
    /// Fill a column of Blackboard's Grade Center download
    Blackboard(Gradebook),
    /// Pack every student's feedback for one upload, or for a mail merge
    #[command(after_help = "Example:\n  ninehole export feedback --for moodle --out feedback.zip")]
    Feedback(Feedback),
    /// Make an autograder zip for this rubric
    #[command(after_help = "Example:\n  ninehole export gradescope --out autograder.zip")]
    Gradescope {
        #[command(flatten)]
        rubric: RubricOption,
        /// The zip to write
        #[arg(long, value_name = "F", default_value = "autograder.zip")]
        out: PathBuf,
    },
    /// Write a contest's entries as a folder that `grade` and `rank` read
    #[command(after_help = "Example:\n  ninehole export entries --out entries")]
    Entries {
        /// The contest's database
        #[arg(long, value_name = "F", default_value = "contest.db")]
        db: PathBuf,
        /// A new or empty folder
        #[arg(long, value_name = "DIR", default_value = "entries")]
        out: PathBuf,
        /// Every entry, not just each golfer's best
        #[arg(long)]
        all: bool,
    },
    /// The autograder's own last step. It is not part of the stable interface.
    #[command(
        hide = true,
        after_help = "Example:\n  ninehole export gradescope-results --results reports"
    )]
    GradescopeResults {
        #[arg(long)]
        results: PathBuf,
    },
}

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ninehole export canvas --into gradebook.csv --column Sudoku --out upload.csv"
)]
struct Gradebook {
    /// The folder that `grade` wrote
    #[arg(long, value_name = "DIR", default_value = "reports")]
    results: PathBuf,
    /// The gradebook as the LMS exported it, which is only read
    #[arg(long, value_name = "F")]
    into: Option<PathBuf>,
    /// The column to fill, by its title or its whole heading
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Write to this file [default: stdout]
    #[arg(long, value_name = "F")]
    out: Option<PathBuf>,
    /// In Moodle's or Blackboard's file, also replace the comments that are there already
    #[arg(long)]
    replace_comments: bool,
}

#[derive(clap::Args)]
struct Feedback {
    /// Where the feedback goes
    #[arg(long = "for", value_enum, value_name = "SYSTEM")]
    destination: Destination,
    /// The folder that `grade` wrote
    #[arg(long, value_name = "DIR", default_value = "reports")]
    results: PathBuf,
    /// Moodle's grading worksheet, which says who is in which group. It is only read
    #[arg(long, value_name = "F")]
    worksheet: Option<PathBuf>,
    /// The file to write [default: feedback.zip, or feedback.csv for mail]
    #[arg(long, value_name = "F")]
    out: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        match self.target {
            Target::Canvas(gradebook) => gradebook.fill(System::Canvas),
            Target::Moodle(gradebook) => gradebook.fill(System::Moodle),
            Target::Brightspace(gradebook) => gradebook.fill(System::Brightspace),
            Target::Blackboard(gradebook) => gradebook.fill(System::Blackboard),
            Target::Feedback(feedback) => feedback.pack(),
            Target::Gradescope { rubric, out } => autograder(&rubric.load()?, &out),
            Target::Entries { db, out, all } => {
                let export = contest::export::of(&contest::Store::for_reading(&db)?, all)?;
                let files = export.entries.iter().chain(&export.roster);
                output::new_folder(&out, files.map(|(path, bytes)| (path, &bytes[..])))?;
                let count = text::count(export.entries.len(), "file");
                output::note(&format!("wrote {count} to {}", out.display()));
                if export.removed > 0 {
                    output::note(&format!("left out {} that you removed", export.removed));
                }
                Ok(())
            }
            Target::GradescopeResults { results } => {
                let results = report::json::read_results(&results)?;
                let student =
                    results.students.first().ok_or(Error::Input("nobody was graded".into()))?;
                let flags = student.answers.iter().flat_map(|answer| {
                    answer.flags.iter().map(|flag| format!("{}: {flag}", answer.question))
                });
                let flags = Vec::from_iter(flags);
                let shown = gradescope::results(&feedback::of(&results, student), &flags);
                output::write(None, report::json::to_string(&shown).as_bytes())
            }
        }
        .map(|()| DONE)
    }
}

impl Gradebook {
    fn fill(self, system: System) -> Result<()> {
        let results = report::json::read_results(&self.results)?;
        let inputs = Vec::from_iter(self.into.clone());
        self.out.iter().try_for_each(|out| files::refuse_if_read(out, &inputs))?;
        let (into, column) = (self.into.as_deref(), self.column.as_deref());
        let filled = gradebook::fill(&results, system, into, column, self.replace_comments)?;
        deliver(filled, self.out.as_deref(), &results, &self.results)
    }
}

impl Feedback {
    fn pack(self) -> Result<()> {
        if self.worksheet.is_some() && self.destination != Destination::Moodle {
            return Err(Error::Input(
                "only `--for moodle` takes a worksheet. Leave it out.".into(),
            ));
        }
        let results = report::json::read_results(&self.results)?;
        let usual =
            if self.destination == Destination::Mail { "feedback.csv" } else { "feedback.zip" };
        let out = self.out.unwrap_or(usual.into());
        let packed =
            returning::pack(&results, self.destination, &self.results, self.worksheet.as_deref())?;
        let summary = format!("{} in {}", packed.summary, out.display());
        deliver(Export { summary, ..packed }, Some(&out), &results, &self.results)
    }
}

fn deliver(export: Export, out: Option<&Path>, results: &Results, reports: &Path) -> Result<()> {
    output::write(out, &export.bytes)?;
    export.warnings.iter().for_each(|warning| output::warn(warning));
    output::note(&export.summary);
    let is_in_doubt =
        |it: &Answer| it.needs_a_look() && (it.overridden.is_some() || !it.comments.is_empty());
    let in_doubt =
        Vec::from_iter(results.students.iter().filter(|it| it.answers.iter().any(is_in_doubt)));
    if let Some(who) = gradebook::names(&in_doubt) {
        output::warn(&format!(
            "these have a hand mark or a comment on an answer that is still flagged: {who}. See `ninehole review`"
        ));
    }
    last_run::warn_if_outdated(reports);
    Ok(())
}

fn autograder(course: &Course, out: &Path) -> Result<()> {
    // A mistake in the teacher's boards is better found here than by a student.
    let interpreter = Interpreter::find(None)?;
    let context = Context::new(&interpreter);
    for suite in options::suites(&context, course, &course.rubric.questions)? {
        suite.ensure_built()?;
    }
    let (mut files, folder) = (rubric::portable(course)?, teacher_cases::folder(course));
    for file in if folder.is_dir() { files::files_in(&folder)? } else { Vec::new() } {
        let name =
            format!("cases/{}", Keys::name_in_course(file.strip_prefix(&folder).unwrap_or(&file)));
        files.push((name, files::read_file(&file, teacher_cases::FILE_LIMIT_MB)?));
    }
    let is_for_gradescope = |name: &str| name.contains("manylinux") && name.ends_with("x86_64.whl");
    let program = match wheels::read(course, is_for_gradescope)?.pop() {
        Some(wheel) => Program::Wheel(wheel.bytes),
        None if platform::IS_LIKE_GRADESCOPE => {
            Program::Running(files::read_file(&interpreter.runner, 1024)?)
        }
        None => {
            output::warn(&format!(
                "this ninehole will not run on Gradescope, which would have to compile its own. To spare \
                 it that, put {}cp39-abi3-manylinux2014_x86_64.manylinux_2_17_x86_64.whl in the \
                 course's folder `{}`, and export again",
                wheels::PREFIX,
                wheels::FOLDER
            ));
            Program::None
        }
    };
    let zip = gradescope::bundle::zip(&files, &program, &context.runner.host()?.version);
    let zip = zip.map_err(|cause| Error::unwritable(out, &cause.into()))?;
    output::write(Some(out), &zip)?;
    let out = out.display();
    output::note(&format!("upload {out} as the assignment's autograder; it holds the secret seed"));
    Ok(())
}

//! Handles arguments, printing and exit codes. Each command has a file of its own.

mod audit;
mod boards;
mod cages;
mod cases;
mod check;
mod class;
mod course_files;
mod describe;
mod doctor;
mod exit;
mod export;
mod generate;
mod grade;
mod grading;
mod grow;
mod handout;
mod hunt;
mod import;
mod init;
mod last_run;
mod listening;
mod options;
mod output;
mod print;
mod rank;
mod review;
mod sandbox;
mod serve;
mod solve;
mod validate;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use crate::model::text;
use exit::{DONE, INCOMPLETE, WRONG};

/// Grades Python exam answers and code golf
#[derive(Parser)]
#[command(name = "ninehole", version, max_term_width = 100)]
#[command(
    after_help = "Example:\n  ninehole init exam && cd exam && ninehole grade ~/Downloads/submissions.zip"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Args),
    Import(import::Args),
    Grade(grade::Args),
    Review(review::Args),
    Check(check::Args),
    Export(export::Args),
    Handout(handout::Args),
    Cases(cases::Args),
    Audit(audit::Args),
    Grow(grow::Args),
    Hunt(hunt::Args),
    Rank(rank::Args),
    Serve(serve::Args),
    Validate(validate::Args),
    Solve(solve::Args),
    Generate(generate::Args),
    Print(print::Args),
    Cages(cages::Args),
    Doctor(doctor::Args),
    Describe(describe::Args),
}

pub fn run(args: Vec<OsString>) -> u8 {
    let command = match Cli::try_parse_from(args) {
        Ok(cli) => cli.command,
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { exit::UNUSABLE } else { DONE };
        }
    };
    let outcome = match command {
        Command::Init(args) => args.run(),
        Command::Import(args) => args.run(),
        Command::Grade(args) => args.run(),
        Command::Review(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Export(args) => args.run(),
        Command::Cases(args) => args.run(),
        Command::Audit(args) => args.run(),
        Command::Grow(args) => args.run(),
        Command::Hunt(args) => args.run(),
        Command::Validate(args) => args.run(),
        Command::Solve(args) => args.run(),
        Command::Generate(args) => args.run(),
        Command::Print(args) => args.run(),
        Command::Cages(args) => args.run(),
        Command::Handout(args) => args.run(),
        Command::Describe(args) => args.run(Cli::command()),
        Command::Rank(args) => args.run(),
        Command::Serve(args) => args.run(),
        Command::Doctor(args) => args.run(),
    };
    outcome.unwrap_or_else(|error| {
        output::tell("error", &text::printable(&error.to_string()));
        exit::code_for_error(&error)
    })
}

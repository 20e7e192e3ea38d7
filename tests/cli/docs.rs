//! What the docs show, and `ninehole describe`.

use std::fs;
use std::process::Command;

use crate::course::{Course, RIGHT, Run, Running, assert_has, program, repository, zip};

#[test]
fn the_published_schema_is_current() {
    let printed = Course::empty().run(&["describe", "schema"]).expect(0).out;
    let published = fs::read_to_string(repository("docs/rubric.schema.json")).unwrap();
    assert!(printed == published, "run: cargo run -- describe schema > docs/rubric.schema.json");
}

#[test]
fn the_completions_and_the_man_page_know_every_command() {
    let course = Course::empty();
    let help = course.run(&["--help"]).expect(0).out;
    let listed = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let commands = listed.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands = Vec::from_iter(commands.filter(|name| !["", "help"].contains(name)));
    assert!(commands.len() > 15);
    for what in ["bash", "zsh", "fish", "man"] {
        let text = course.run(&["describe", what]).expect(0).out;
        commands.iter().chain(&["pseudonyms"]).for_each(|name| assert_has(&text, name));
    }
}

/// Each page's `sh` blocks are run in order, in a new course with the files that they speak of.
#[test]
fn every_command_in_the_docs_runs() {
    let docs = ["docs", "docs/problems"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(repository(folder)).unwrap());
    let pages = docs.map(|entry| entry.unwrap().path()).chain([repository("README.md")]);
    let mut count = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|ending| ending == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        let lines = Vec::from_iter(
            blocks.flat_map(str::lines).map(str::trim).filter(|line| line.starts_with("ninehole ")),
        );
        if lines.is_empty() {
            continue;
        }
        let (course, mut folder) = (Course::empty(), "");
        course.run(&["init"]).expect(0);
        course.submit("101", RIGHT).grade();
        course.write(
            "Downloads/submissions.zip",
            zip(&[("examplea_101_7_exam.py", RIGHT.as_bytes())]),
        );
        for line in lines {
            let gradebook = "Student,ID,Section,Sudoku (4711)\n\"Example, A\",101,1,\n";
            course
                .write(&format!("{folder}gradebook.csv"), gradebook)
                .write(&format!("{folder}answer.py"), RIGHT);
            let mut shell = Command::new("bash");
            let script = format!(
                "exec \"$0\" {}",
                line["ninehole ".len()..].split(" && cd").next().unwrap()
            );
            shell.args(["-c", &script.replace(" serve", " serve --port=0"), program()]);
            shell.current_dir(course.path(folder)).env("HOME", course.path(""));
            if line.contains(" serve") || line.contains("--watch") {
                assert!(Running::start(shell).1.next().is_some(), "{}: {line}", page.display());
            } else {
                let run = Run::of(shell);
                assert!(matches!(run.code, Some(0 | 1)), "{}: {line}\n{}", page.display(), run.err);
            }
            folder = if line.ends_with("cd exam") { "exam/" } else { folder };
            count += 1;
        }
    }
    assert!(count > 25, "{count}");
}

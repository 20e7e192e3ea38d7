//! What the docs show, and `ninehole describe`.

use std::fs;
use std::path::Path;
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

/// These commands show something that is wrong, and so exit with 1. All others must exit with 0.
const FINDS_A_FAULT: [&str; 5] = [
    "check submissions/example-wrong.py",
    "check submissions/example.py",
    "check student.py",
    "audit cases/example.txt",
    "validate cases/example.txt",
];

/// Makes a test for each page, so that the pages run in parallel.
macro_rules! pages {
    ($($test:ident: $page:literal,)*) => {
        const PAGES: &[&str] = &[$($page),*];
        $(#[test] fn $test() { run_page($page) })*
    };
}

pages! {
    the_commands_in_the_readme_work: "README.md",
    the_commands_for_boards_work: "docs/boards.md",
    the_commands_for_export_work: "docs/export.md",
    the_first_question_works: "docs/first-question.md",
    the_program_example_works: "docs/problems/program.md",
    the_tests_example_works: "docs/problems/tests.md",
    the_commands_for_golf_work: "docs/golf.md",
    the_commands_for_grading_work: "docs/grading.md",
    the_commands_for_growing_work: "docs/growing.md",
    the_commands_for_marking_work: "docs/marking.md",
    the_commands_for_python_work: "docs/python.md",
    the_commands_for_students_work: "docs/students.md",
    the_commands_for_the_workshop_work: "docs/workshop.md",
}

#[test]
fn every_page_that_shows_commands_has_a_test() {
    let docs = walkdir::WalkDir::new(repository("docs")).into_iter();
    for page in docs.map(|entry| entry.unwrap().into_path()).chain([repository("README.md")]) {
        if page.extension().is_some_and(|ending| ending == "md") {
            let has_test = PAGES.iter().any(|listed| repository(listed) == page);
            assert_eq!(has_test, !commands(&page).is_empty(), "see `pages!`: {}", page.display());
        }
    }
}

/// Lists what follows `ninehole` on each line of a page's `sh` blocks, with the line's comment.
fn commands(page: &Path) -> Vec<(String, String)> {
    let text = fs::read_to_string(page).unwrap();
    let blocks = text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let lines =
        blocks.flat_map(str::lines).filter_map(|line| line.trim().strip_prefix("ninehole "));
    let split = lines.map(|line| line.split_once(" # ").unwrap_or((line, "")));
    split.map(|(command, comment)| (command.trim().into(), comment.into())).collect()
}

/// Runs a page's commands in order, in a new course with the files that they speak of.
fn run_page(page: &str) {
    let course = Course::empty();
    course.run(&["init"]).expect(0);
    let download = zip(&[("examplea_101_7_exam.py", RIGHT.as_bytes())]);
    course.write("Downloads/submissions.zip", download);
    course.write("contest.db", fs::read(repository("tests/stored/contest-1.db")).unwrap());
    if page == "docs/export.md" {
        course.run(&["grade", "Downloads/submissions.zip"]).expect(0);
    } else if page == "docs/boards.md" {
        shrink_to_4x4(&course);
    }
    write_named_blocks(&course, page);
    let mut folder = course.path("");
    for (line, comment) in commands(&repository(page)) {
        let gradebook = "Student,ID,Section,Sudoku (4711)\n\"Example, A\",101,1,\n";
        fs::write(folder.join("gradebook.csv"), gradebook).unwrap();
        fs::write(folder.join("answer.py"), RIGHT).unwrap();
        let (command, next_folder) = line.split_once(" && cd ").unwrap_or((&line, ""));
        check_command(command, &comment, &folder, &course.path(""));
        folder.push(next_folder);
    }
}

/// Saves each block of code whose first line is a comment that names its file.
fn write_named_blocks(course: &Course, page: &str) {
    let text = fs::read_to_string(repository(page)).unwrap();
    let named = regex_lite::Regex::new(r"(?s)```\w+\n# (\S+\.\w+)\n(.*?)```").unwrap();
    for block in named.captures_iter(&text) {
        if &block[1] == "rubric.yaml" {
            fs::remove_dir_all(course.path("cases")).unwrap();
        }
        course.write(&block[1], &block[2]);
    }
}

/// Three commands on one page each run the whole catalogue, which is slow on 9x9 boards. The tests
/// of `audit` cover those.
fn shrink_to_4x4(course: &Course) {
    let right = "\
def sudoku(b):
    boxes = [b[r][c:c+2] + b[r+1][c:c+2] for r in (0, 2) for c in (0, 2)]
    return all(set(u) == {1, 2, 3, 4} for u in [*b, *zip(*b), *boxes])
";
    course.set("size: 4");
    course.submit("example-right", right);
    course.write("cases/example.txt", "1 2 3 4\n2 3 4 1\n3 4 1 2\n4 1 2 3\n");
}

fn check_command(command: &str, comment: &str, folder: &Path, home: &Path) {
    let words = Vec::from_iter(command.split(' '));
    let port = if ["serve", "review"].contains(&words[0]) { "--port=0" } else { "" };
    let mut shell = Command::new("bash");
    shell.args(["-c", &format!("exec \"$0\" {command} {port}"), program()]);
    shell.current_dir(folder).env("HOME", home);
    if !port.is_empty() || words.contains(&"--watch") {
        let (_running, mut lines) = Running::start(shell);
        return assert!(lines.next().is_some(), "`{command}` printed nothing");
    }

    let named = words.windows(2).filter(|pair| ["--out", "--key", ">", "init"].contains(&pair[0]));
    let mut outputs = Vec::from_iter(named.map(|pair| folder.join(pair[1])));
    outputs.extend((command == "export entries").then(|| folder.join("entries")));
    // An earlier command's file of the same name must not pass for this one's.
    outputs.iter().filter(|path| path.is_file()).for_each(|path| fs::remove_file(path).unwrap());

    let Run { code, out, err } = Run::of(shell);
    let expected = i32::from(FINDS_A_FAULT.contains(&command));
    assert_eq!(code, Some(expected), "`{command}`\n{out}\n{err}");
    assert!(!outputs.is_empty() || !out.trim().is_empty(), "`{command}` printed nothing");
    for path in outputs {
        let has_files = fs::read_dir(&path).is_ok_and(|mut files| files.next().is_some());
        let has_bytes = fs::read(&path).is_ok_and(|bytes| !bytes.is_empty());
        assert!(has_files || has_bytes, "`{command}` wrote nothing to {}", path.display());
    }
    // A comment that starts with a digit shows the result.
    if comment.starts_with(|c: char| c.is_ascii_digit()) {
        assert_eq!(out.trim(), comment, "`{command}`");
    } else if words[0] == "check" {
        assert_has(out, comment);
    }
}

//! A scratch course folder, and the command run in it.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

/// A right answer.
pub const RIGHT: &str = "\
def sudoku(b):
    boxes = [b[r][c:c+3] + b[r+1][c:c+3] + b[r+2][c:c+3] for r in (0, 3, 6) for c in (0, 3, 6)]
    return all(set(u) == set(range(1, 10)) for u in [*b, *zip(*b), *boxes])
";

/// A wrong one, which forgets the boxes.
pub const NO_BOXES: &str =
    "sudoku = lambda b: all({*u} == {*range(1, 10)} for u in [*b, *zip(*b)])\n";

/// A right answer that first runs `statement` on every call.
pub fn right_after(statement: &str) -> String {
    RIGHT.replacen('\n', &format!("\n    {}\n", statement.replace('\n', "\n    ")), 1)
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The command under test: the binary, unless `NINEHOLE_COMMAND` names another, such as the wheel's.
pub fn program() -> &'static str {
    static NAMED: std::sync::OnceLock<Option<String>> = std::sync::OnceLock::new();
    let named = NAMED.get_or_init(|| std::env::var("NINEHOLE_COMMAND").ok());
    named.as_deref().unwrap_or(env!("CARGO_BIN_EXE_ninehole"))
}

/// The Python that the binary embeds.
pub fn python() -> Command {
    let mut command = Command::new(env!("NINEHOLE_PYTHON"));
    command.arg("-B");
    command
}

pub struct Course(tempfile::TempDir);

impl Course {
    /// With the exam's question, and further `settings` for it.
    pub fn new(settings: &str) -> Self {
        let course = Self::empty();
        course.set(settings);
        course
    }

    /// With a custom question that asks `f(n)` for twice `n`, and further `keys` after a comma.
    pub fn doubling(keys: &str) -> Self {
        let course = Self::empty();
        let question =
            format!("id: q, problem: custom, function: f, reference: ref.py, points: 2{keys}");
        course.write("rubric.yaml", format!("seed: 1\nquestions:\n- {{{question}}}\n"));
        course
            .write("ref.py", "def f(n): return 2 * n\ndef cases(rng): return zip(range(1, 30))\n");
        course
    }

    /// With a question for each of these lists of keys.
    pub fn asking(questions: &[&str]) -> Self {
        let lines = String::from_iter(questions.iter().map(|keys| format!("- {{{keys}}}\n")));
        let course = Self::empty();
        course.write("rubric.yaml", format!("seed: 7\nquestions:\n{lines}"));
        course
    }

    /// Grades answers that each should get a status and a total. Their ids are s00, s01 and so on.
    #[track_caller]
    pub fn expect_marks(&self, answers: &[(&str, f64, &str)]) {
        for (at, (.., source)) in answers.iter().enumerate() {
            self.submit(&format!("s{at:02}"), source);
        }
        let (results, mut surprises) = (self.grade(), Vec::new());
        for (at, &(status, total, source)) in answers.iter().enumerate() {
            let student = student(&results, &format!("s{at:02}"));
            let got = &student["answers"][0];
            if got["status"] != status || student["total"] != total {
                surprises.push(format!(
                    "{source}\n{} {} {} {}",
                    got["status"], student["total"], got["reason"], got["tests"]
                ));
            }
        }
        assert!(surprises.is_empty(), "{}\n{}", self.read("rubric.yaml"), surprises.join("\n\n"));
    }

    /// Joins the text of every file in a folder.
    pub fn all_in(&self, folder: &str) -> String {
        let files = walkdir::WalkDir::new(self.path(folder)).into_iter().map(Result::unwrap);
        files
            .filter(|it| it.file_type().is_file())
            .map(|it| fs::read_to_string(it.path()).unwrap())
            .collect()
    }

    pub fn empty() -> Self {
        let private = fs::Permissions::from_mode(0o700);
        Self(tempfile::Builder::new().prefix("course").permissions(private).tempdir().unwrap())
    }

    pub fn set(&self, settings: &str) {
        let bonus = "[{under: 600, points: 1}, {under: 400, points: 1}, {under: 200, points: 1}]";
        let settings = settings.replace('\n', "\n  ");
        let question =
            format!("- id: q17\n  problem: checker\n  points: 2\n  bonus: {bonus}\n  {settings}");
        self.write(
            "rubric.yaml",
            format!("title: Example exam\nseed: 7\nquestions:\n{question}\n"),
        );
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn submit(&self, id: &str, source: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("submissions/{id}.py"), source)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(program());
        command.args(args).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(self.command(args))
    }

    pub fn results(&self) -> Value {
        serde_json::from_str(&self.read("reports/results.json")).unwrap()
    }

    /// Grades, expecting exit code 0.
    pub fn grade(&self) -> Value {
        self.run(&["grade"]).expect(0);
        self.results()
    }
}

/// A student's row in `results`.
pub fn student<'a>(results: &'a Value, id: &str) -> &'a Value {
    let students = results["students"].as_array().unwrap();
    let ids: Vec<&Value> = students.iter().map(|student| &student["id"]).collect();
    students
        .iter()
        .find(|student| student["id"] == id)
        .unwrap_or_else(|| panic!("no {id} in {ids:?}"))
}

/// A student's first answer.
pub fn answer<'a>(results: &'a Value, id: &str) -> &'a Value {
    &student(results, id)["answers"][0]
}

#[track_caller]
pub fn assert_has(text: impl ToString, part: &str) {
    assert!(text.to_string().contains(part), "`{part}` is not in: {}", text.to_string());
}

pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(mut command: Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }

    #[track_caller]
    pub fn expect(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{}", self.out, self.err);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// A zip of the named files.
pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A cell that starts with `# markdown` is one.
pub fn notebook(cells: &[&str]) -> String {
    let cell = |text: &&str| {
        let kind = if text.starts_with("# markdown") { "markdown" } else { "code" };
        json!({"cell_type": kind, "id": "same", "source": Vec::from_iter(text.split_inclusive('\n')), "outputs": [{"text": "x".repeat(9999)}]})
    };
    json!({"cells": Vec::from_iter(cells.iter().map(cell)), "nbformat": 4}).to_string()
}

/// As Windows saves "Unicode" text.
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Wrong only on a board that no suite has, and that a deep search finds.
pub fn lucky() -> String {
    let right = std::fs::read_to_string(repository("submissions/example-par.py")).unwrap();
    format!("{} or[1,1,1,2,2,5,7,9,9]==sorted(b[0])\n", right.trim_end())
}

/// A command that runs until this is dropped.
pub struct Running(pub std::process::Child);

impl Running {
    /// Also gives the lines that it prints.
    pub fn start(mut command: Command) -> (Self, impl Iterator<Item = String>) {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = std::io::BufRead::lines(std::io::BufReader::new(child.stdout.take().unwrap()));
        (Self(child), lines.map(Result::unwrap))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

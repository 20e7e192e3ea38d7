//! What a contest's teacher, golfers and spectators can do besides entering, through the API.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::course::{Course, RIGHT, assert_has, repository};
use crate::server::Server;
use crate::solvers::BACKTRACKER;

impl Server {
    fn post(&self, token: &str, path: &str, body: Value) -> (u16, Value) {
        self.send(token, path, "", &body.to_string())
    }

    fn overview(&self) -> Value {
        self.post(&self.teacher, "teacher/overview", json!({"search": "", "most": 99})).1
    }

    /// Waits until something in a golfer's view of the contest is not null.
    fn awaited(&self, token: &str, pointer: &str) -> Value {
        let start = Instant::now();
        loop {
            match self.get(token, "contest").pointer(pointer) {
                Some(found) if !found.is_null() => return found.clone(),
                _ => assert!(start.elapsed() < Duration::from_secs(120), "{pointer}"),
            }
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

fn two_holes() -> Course {
    let course = Course::asking(&[
        "id: q17, problem: custom, function: f, reference: f.py, points: 1",
        "id: twice, problem: program, reference: twice.py, points: 1",
    ]);
    course.write(
        "f.py",
        "f = lambda n: n + 1\nexamples = lambda: [(1,)]\ncases = lambda rng: [(77,)]",
    );
    course.write("twice.py", "print(2 * int(input()))").write("cases/twice/example.in", "4\n");
    course.write("cases/twice/secret.in", "4321\n");
    course
}

#[test]
fn a_removed_entry_or_golfer_leaves_the_board_and_the_export_and_can_come_back() {
    let course = Course::new("");
    let server = Server::start(&course);
    let [a, b] = server.tokens("id,name\na,Ann Example\nb,Ann Example\n,Lost Example\n");
    server.set(json!({"open": true}));
    assert_eq!([server.enter(&a, RIGHT), server.enter(&b, &format!("{RIGHT}# rude"))], [202; 2]);
    assert_eq!(server.settled()[1]["golfer"], "Ann Example (2)");
    assert_has(&server.overview()["entries"][0]["code"], "rude");
    let remove = |asked: Value| server.post(&server.teacher, "teacher/remove", asked).0;
    let standing = || server.settled().as_array().unwrap().len();
    assert_eq!((remove(json!({"entry": 2, "removed": true})), standing()), (200, 1));
    assert_has(server.awaited(&b, "/holes/0/entries/0/notice"), "removed");
    assert_has(course.run(&["export", "entries"]).expect(0).err, "left out 1");
    assert!(!course.path("entries/b").exists());
    course.run(&["rank", "entries"]).expect(0);
    assert_has(course.read("reports/leaderboard.html"), "Ann Example");

    assert_eq!((remove(json!({"entry": 2, "removed": false})), standing()), (200, 2));
    assert_eq!((remove(json!({"golfer": "b", "removed": true})), standing()), (200, 1));
    assert_eq!((server.enter(&b, RIGHT), remove(json!({"entry": 9, "removed": true}))), (403, 404));
    drop(server);
    let server = Server::start(&course);
    assert_eq!(server.settled().as_array().unwrap().len(), 1);
    server.post(&server.teacher, "teacher/remove", json!({"golfer": "b", "removed": false}));
    assert_eq!(server.settled().as_array().unwrap().len(), 2);
}

#[test]
fn a_retest_that_a_short_limit_cuts_off_is_run_again() {
    // Only in a retest are the first eight boards all nearly full. The first limit allows at most
    // three seconds of sleep.
    let dozer = "
import time
holes = []
def solve(b):
    holes.append(sum(row.count(0) for row in b))
    if len(holes) == 8 and max(holes) <= 8:
        return time.sleep(3.5)
    return search(b)
";
    let question = "id: q17, problem: solver, size: 4, omit: [unsolvable, ambiguous], points: 1";
    let course = Course::asking(&[question]);
    let server = Server::start(&course);
    let [ann] = server.tokens("id\nann\n");
    server.set(json!({"open": true}));
    server.enter(&ann, &(BACKTRACKER.replace("solve", "search") + dozer));
    assert_eq!(server.awaited(&ann, "/holes/0/entries/0/status"), "wrong");
}

#[test]
fn a_spectator_gets_no_secret_and_pseudonyms_hide_names_in_code() {
    let course = Course::new("");
    let server = Server::start(&course);
    let [ann, _] = server.tokens("id,name\na,Ann Example\nb,Zedekiah Example\n");
    let link = server.overview()["spectator"].as_str().unwrap().to_owned();
    let spectator = link.split_once("/board#").unwrap().1;
    server.set(json!({"open": true, "pseudonyms": true}));
    server.enter(
        &ann,
        &format!(
            "# mine alone\n{}",
            RIGHT.replace("boxes", "zedekiah").replace("\n    return", " # Ann\n    return")
        ),
    );
    server.settled();
    let seen = ["contest", "leaderboard", "reveal"]
        .map(|path| server.get(spectator, path).to_string())
        .concat();
    assert!(!seen.contains("range") && !seen.contains("sudoku") && !seen.contains("Ann"), "{seen}");
    assert_eq!(
        (server.enter(spectator, RIGHT), server.post(spectator, "teacher/rejudge", json!({})).0),
        (403, 403)
    );
    assert_has(&server.get(&server.teacher, "reveal")["html"], "range");
    assert_eq!(server.set(json!({"deadline": 1_000_000})), 400);

    server.set(json!({"open": false, "revealed": true}));
    drop(server);
    let server = Server::start(&course);
    for shown in ["leaderboard", "reveal"].map(|path| server.get(spectator, path).to_string()) {
        assert!(
            shown.contains("range")
                && ["Ann", "zedekiah", "mine"].iter().all(|it| !shown.contains(it)),
            "{shown}"
        );
    }
}

#[test]
fn a_try_enters_nothing_and_meets_no_secret_case() {
    let course = two_holes();
    let server = Server::start(&course);
    let [ann] = server.tokens("id\nann\n");
    assert_eq!(server.post(&ann, "tries", json!({"question": "q17", "source": "1"})).0, 403);
    server.set(json!({"open": true}));
    for (question, source, input, wanted) in [
        ("q17", "f=lambda n:2", None, "passes 1 example"),
        ("q17", "f=lambda n:3", None, "f(1)"),
        ("q17", "def f(n):print('<seen>');return n*2", Some("'a'"), "&#60;seen&#62;"),
        ("q17", "f=lambda n:1/n", Some("0"), "ZeroDivisionError at line 1"),
        (
            "q17",
            "import absent_package",
            Some("0"),
            "package absent_package, which this server lacks",
        ),
        ("twice", "print(8)", None, "passes 1 example"),
        ("twice", "print(9)", None, "Expected output"),
        ("twice", "print(input()*2)", Some("ab"), "abab"),
        ("twice", "while 1:0", Some(""), "1 s"),
    ] {
        let sent = json!({"question": question, "source": source, "input": input});
        assert_eq!(server.post(&ann, "tries", sent).0, 200);
        assert_has(server.awaited(&ann, "/try/html").as_str().unwrap(), wanted);
    }
    assert_eq!(server.overview()["entries"], json!([]));
    let count = json!({"question": "q17", "source": "# not counted\nf=lambda n:2\nprint(f(1))"});
    assert!((0..20).any(|_| server.post(&ann, "count", count.clone()).1["lengths"] == json!([13])));
}

#[test]
fn editing_one_hole_judges_only_that_hole_again() {
    let course = two_holes();
    let server = Server::start(&course);
    let [ann] = server.tokens("id\nann\n");
    server.set(json!({"open": true}));
    server.enter(&ann, "f=lambda n:n+1");
    server.post(&ann, "entries", json!({"question": "twice", "source": "print(int(input())*2)"}));
    server.settled();
    course.write("twice.py", "print(3 * int(input()))");
    assert_has(
        &server.post(&server.teacher, "teacher/rejudge", json!({})).1["notes"],
        "entries for twice are",
    );
    // A hole that was judged again would have lost its medal for now.
    assert_eq!(
        server.get(&ann, "leaderboard")["standings"]["holes"][0]["entries"][0]["medal"],
        "gold"
    );
    server.settled();
    assert_has(server.awaited(&ann, "/holes/1/entries/0/html"), "Its output");
}

#[test]
fn code_that_a_grown_case_demoted_does_not_rank_below_the_medals() {
    let course =
        Course::asking(&["id: q17, problem: custom, function: f, reference: f.py, points: 1"]);
    course.write(
        "f.py",
        "f = lambda n: n + 1\nexamples = lambda: [(1,), (50,), (90,)]\nvalid = lambda n: True",
    );
    let server = Server::start(&course);
    let [lucky, others @ ..]: [String; 4] = server.tokens("id\na\nb\nc\nd\n");
    server.set(json!({"open": true}));
    server.enter(&lucky, "f=lambda n:n+1+(n==77)");
    assert_has(server.awaited(&lucky, "/holes/0/entries/0/notice"), "lost its place");
    others.iter().for_each(|token| assert_eq!(server.enter(token, "f=lambda n:n+1"), 202));
    server.settled();
    server.enter(&lucky, "f=lambda n:n+1+(77==n)");
    assert_has(server.awaited(&lucky, "/holes/0/entries/0/notice"), "lost its place");
}

#[test]
fn a_stuck_entry_says_so_before_its_verdict() {
    let course = Course::new("limits: {cpu_seconds: 600}");
    let server = Server::start(&course);
    let [ann, bo] = server.tokens("id\nann\nbo\n");
    server.set(json!({"open": true}));
    server.enter(&ann, "def sudoku(b):\n while 1:0");
    assert_has(server.awaited(&ann, "/holes/0/entries/0/note"), "stuck on one case");
    server.enter(&bo, RIGHT);
    assert_eq!(server.awaited(&bo, "/holes/0/entries/0/status"), "correct");
}

#[test]
fn a_released_database_keeps_its_links_and_entries_through_the_migration() {
    let course = Course::new("");
    course.write("contest.db", std::fs::read(repository("tests/stored/contest-1.db")).unwrap());
    let rows = |query: &str| {
        let script = format!(
            "import sqlite3; c = sqlite3.connect('contest.db'); print([*c.execute({query:?})]); c.commit()"
        );
        let mut python = crate::course::python();
        crate::course::Run::of({
            python.args(["-c", &script]).current_dir(course.path(""));
            python
        })
        .expect(0)
        .out
    };
    let kept = || {
        [
            "id, name, token_hash FROM golfers",
            "number, golfer, question, source, received FROM entries",
        ]
        .map(|it| rows(&format!("SELECT {it}")))
    };
    let before = kept();
    let server = Server::start(&course);
    server.settled();
    server.set(json!({"open": false, "revealed": true, "pseudonyms": true}));
    assert_has(&server.get(&server.teacher, "reveal")["html"], "sudoku");
    drop(server);
    assert_eq!((kept(), rows("PRAGMA user_version")), (before, "[(2,)]\n".into()));
}

//! `ninehole serve`, through its API on loopback.

use std::time::{Duration, Instant, UNIX_EPOCH};

use serde_json::{Value, json};

use crate::course::{Course, NO_BOXES, RIGHT, answer, assert_has, lucky, repository};
use crate::server::Server;

impl Server {
    pub fn start(course: &Course) -> Self {
        Self::launch(course, "serve")
    }

    pub fn get(&self, token: &str, path: &str) -> Value {
        self.send(token, path, "", "").1
    }

    pub fn set(&self, settings: Value) -> u16 {
        self.send(&self.teacher, "teacher/settings", "", &settings.to_string()).0
    }

    pub fn tokens<const N: usize>(&self, roster: &str) -> [String; N] {
        let reply = self.send(&self.teacher, "teacher/links", "", roster).1;
        std::array::from_fn(|at| {
            reply["links"][at]["link"].as_str().unwrap().split_once('#').unwrap().1.into()
        })
    }

    pub fn enter(&self, token: &str, source: &str) -> u16 {
        self.send(token, "entries", "", &json!({"question": "q17", "source": source}).to_string()).0
    }

    /// The leaderboard's entries, once nothing waits and every medal is given.
    pub fn settled(&self) -> Value {
        let start = Instant::now();
        loop {
            let board = self.get(&self.teacher, "leaderboard");
            if self.get(&self.teacher, "contest")["waiting"] == 0
                && !board.to_string().contains("being tested")
                && board == self.get(&self.teacher, "leaderboard")
            {
                return board["standings"]["holes"][0]["entries"].clone();
            }
            assert!(start.elapsed() < Duration::from_secs(300), "{board}");
            std::thread::sleep(Duration::from_millis(100));
        }
    }
}

#[test]
fn nobody_gets_what_is_not_theirs() {
    let course = Course::new("limits: {cpu_seconds: 2}");
    let server = Server::start(&course);
    let [ada, bo] = server.tokens("id;name\r\nada;<i>Ada</i>\r\nbo;Bo\r\n");
    assert_eq!(
        (server.enter(&ada, RIGHT), &server.get(&ada, "contest")["holes"]),
        (403, &json!([]))
    );
    assert_eq!(server.set(json!({"open": true})), 200);
    assert_eq!(server.set(json!({"revealed": true})), 409);
    let peeks = "def sudoku(b): raise Exception(open('contest.db').read())";
    assert_eq!([server.enter(&ada, RIGHT), server.enter(&bo, peeks)], [202, 202]);
    assert_eq!(server.settled()[0]["medal"], "gold");

    let seen = format!("{}{}", server.get(&bo, "contest"), server.get(&bo, "leaderboard"));
    assert!(
        !seen.contains("boxes = ") && !seen.contains("seed") && !seen.contains("<bdi><i>"),
        "{seen}"
    );
    assert_eq!(server.get(&bo, "contest")["holes"][0]["entries"][0]["status"], "error");
    for path in [
        "teacher/overview",
        "teacher/remove",
        "teacher/settings",
        "teacher/links",
        "teacher/new-links",
        "teacher/rejudge",
    ] {
        assert_eq!([&*bo, ""].map(|token| server.send(token, path, "", "{}").0), [403, 401]);
    }
    for header in
        ["Origin: https://other.example\r\n", "Origin: null\r\n", "Sec-Fetch-Site: cross-site\r\n"]
    {
        assert_eq!(server.send(&ada, "contest", header, "").0, 403);
    }
    let stored = std::fs::read(course.path("contest.db")).unwrap();
    assert!(!String::from_utf8_lossy(&stored).contains(&ada));
    assert_has(course.run(&["serve", "--port=0"]).expect(2).err, "being served already");

    assert_eq!(server.enter(&bo, &"#".repeat(20_001)), 413);
    let codes = Vec::from_iter(
        (0..13).map(|_| server.enter(&bo, "while 1: pass\nsudoku = lambda b: [*iter(int, 1)]")),
    );
    assert_eq!((codes[0], codes.contains(&429)), (202, true));
    server.send(&server.teacher, "teacher/new-links", "", "id\nBo");
    assert_eq!(server.send(&bo, "contest", "", "").0, 401);
    assert_eq!(server.set(json!({"open": false, "revealed": true, "pseudonyms": true})), 200);
    let board = server.get(&ada, "leaderboard").to_string();
    assert!(board.contains("boxes = ") && !board.contains("Ada"));
}

#[test]
fn what_was_acknowledged_before_the_deadline_survives_a_kill_and_luck_does_not() {
    let course = Course::new("prove: false");
    let server = Server::start(&course);
    let [ada, bo, cy] = server.tokens("id\nada\nbo\ncy\n");
    server.set(json!({"open": true}));
    let entries = [(&ada, RIGHT), (&bo, &lucky()), (&cy, NO_BOXES), (&ada, NO_BOXES)];
    assert_eq!(entries.map(|(token, source)| server.enter(token, source)), [202; 4]);
    server.set(json!({"deadline": UNIX_EPOCH.elapsed().unwrap().as_millis() as u64}));
    assert_eq!(server.enter(&cy, RIGHT), 403);
    drop(server);

    let server = Server::start(&course);
    let standing = server.settled();
    assert_eq!((standing.as_array().unwrap().len(), &standing[0]["golfer"]), (1, &json!("ada")));
    assert_has(&server.get(&bo, "contest")["holes"][0]["entries"][0]["html"], "<mark>");
    server.send(&server.teacher, "teacher/rejudge", "", "{}");
    assert_eq!(server.settled(), standing);

    // The board that demoted it is now one of the course's cases.
    course.run(&["export", "entries", "--out", "submissions"]).expect(0);
    let results = course.grade();
    assert_eq!(
        ["ada", "bo", "cy"].map(|id| &answer(&results, id)["status"]),
        ["correct", "wrong", "wrong"]
    );
    assert_has(course.run(&["export", "entries", "--all"]).expect(0).err, "4 files");
}

#[test]
fn a_proof_follows_the_verdict_and_outlasts_new_cases_but_not_new_rules() {
    let course = Course::new("");
    let server = Server::start(&course);
    let [ada, bo] = server.tokens("id\nada\nbo\n");
    server.set(json!({"open": true}));
    assert_eq!([server.enter(&ada, RIGHT), server.enter(&bo, &lucky())], [202; 2]);
    let standing = server.settled();
    assert_eq!((standing.as_array().unwrap().len(), &standing[0]["medal"]), (1, &json!("gold")));
    assert_eq!(standing[0]["tags"], json!(["proved for -1..11"]));
    assert_has(&server.get(&ada, "contest")["holes"][0]["entries"][0]["html"], "proved right");
    assert_has(&server.get(&bo, "contest")["holes"][0]["entries"][0]["html"], "<mark>");
    assert_has(&server.get(&server.teacher, "contest")["flags"], "its proof found");

    course.write("cases/more.txt", "1".repeat(81));
    server.send(&server.teacher, "teacher/rejudge", "", "{}");
    assert_eq!(server.settled(), standing);
    course.set("values: digits");
    server.send(&server.teacher, "teacher/rejudge", "", "{}");
    assert_eq!(server.settled()[0]["tags"], json!(["proved for 1..9"]));
}

#[test]
fn a_released_database_opens_and_a_later_one_is_left_alone() {
    let course = Course::new("");
    let mut stored = std::fs::read(repository("tests/stored/contest-1.db")).unwrap();
    course.write("contest.db", &stored).run(&["export", "entries"]).expect(0);
    assert_has(course.read("entries/example-a/q17.py"), "sudoku=");
    assert_eq!(Server::start(&course).settled()[0]["golfer"], "Example A");
    // The schema's version is in the file's header.
    stored[63] = 99;
    assert_has(
        course.write("later.db", stored).run(&["serve", "--db=later.db"]).expect(2).err,
        "has format 99",
    );
}

#[test]
fn the_database_alone_holds_the_whole_contest() {
    let course = Course::new("");
    let server = Server::start(&course);
    let [ada] = server.tokens("id\nada\n");
    server.set(json!({"open": true}));
    assert_eq!(server.enter(&ada, NO_BOXES), 202);
    server.settled();
    drop(server);
    std::fs::copy(course.path("contest.db"), course.path("copy.db")).unwrap();
    course.run(&["export", "entries", "--db=copy.db"]).expect(0);
    assert_eq!(course.read("entries/ada/q17.py"), NO_BOXES);
}

#[test]
fn a_grown_case_is_never_saved_and_demotes_only_under_valid() {
    let pairs = "([i, j] for j in range(len(a)) for i in range(j) if a[i] + a[j] == t)";
    let examples = "def examples():\n    return [([2, 7, 11, 15], 9), ([3, 2, 4], 6), ([1, 5, 8, 3, 20], 13), ([9, 4, 12, 6, 1, 14], 26)]\n";
    let reference = format!("def f(a, t):\n    return min{pairs}\n{examples}");
    // The question promises exactly one pair, so the last is as right as the first.
    let last_pair = format!("f = lambda a, t: max{pairs}");
    for (valid, standing) in [("", 1), ("def valid(a, t):\n    return True\n", 0)] {
        let course = Course::asking(&[
            "id: q17, problem: custom, function: f, reference: ref.py, points: 1",
        ]);
        course.write("ref.py", format!("{reference}{valid}")).submit("ada", &last_pair);
        let server = Server::start(&course);
        let [ada] = server.tokens("id\nada\n");
        server.set(json!({"open": true}));
        assert_eq!(server.enter(&ada, &last_pair), 202);
        assert_eq!(server.settled().as_array().unwrap().len(), standing);
        let flags = server.get(&server.teacher, "contest")["flags"].to_string();
        assert_eq!(flags.contains("may be outside the question"), standing == 1, "{flags}");
        assert!(server.get(&ada, "contest")["flags"].is_null());
        assert!(!course.path("cases").exists());
        assert_eq!(answer(&course.grade(), "ada")["status"], "correct");
        let ranked = course.run(&["rank"]).expect(0).err;
        assert_has(ranked, if standing == 1 { "none was demoted" } else { "lost a place" });
    }
}

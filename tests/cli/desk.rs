//! `ninehole review`, through the requests that its page makes. `checks/test_desk.py` drives the page.

use serde_json::{Value, json};

use crate::course::{Course, answer, assert_has, student};
use crate::server::Server;

/// A marker's page, which acts on what it last showed.
struct Page<'a> {
    server: &'a Server,
    marker: &'a str,
    view: Value,
}

impl<'a> Page<'a> {
    fn open(server: &'a Server, marker: &'a str) -> Self {
        let mut page = Self { server, marker, view: json!({}) };
        page.send(json!({}));
        page
    }

    /// Gives any refusal.
    fn send(&mut self, mut request: Value) -> String {
        request["marker"] = self.marker.into();
        request.as_object_mut().unwrap().entry("at").or_insert(self.view["at"].clone());
        let (status, reply) =
            self.server.send(&self.server.teacher, "desk", "", &request.to_string());
        if status != 200 {
            return format!("{status} {}", reply["error"]);
        }
        self.view = reply;
        String::new()
    }

    fn try_change(&mut self, change: Value) -> String {
        let (at, version) = (&self.view["at"], &self.view["version"]);
        self.send(json!({"command": {"change": {"at": at, "version": version, "change": change}}}))
    }

    #[track_caller]
    fn change(&mut self, change: Value) -> &mut Self {
        assert_eq!(self.try_change(change), "");
        self
    }

    #[track_caller]
    fn give(&mut self, points: &str) -> &mut Self {
        self.change(json!({"give": {"points": points, "text": ""}}))
    }

    fn undo(&mut self) -> String {
        self.send(json!({"command": "undo"}))
    }
}

/// The first three are wrong alike, and the last in a way of its own.
const IDS: [&str; 4] = ["*", "=bo", "cy", "di"];

fn course() -> Course {
    let course = Course::doubling("");
    for (id, source) in IDS.iter().zip([
        "f = abs",
        "def f(n):\n    return n\n",
        "f = lambda n: n",
        "f = lambda n: 0",
    ]) {
        course.submit(id, source);
    }
    course
}

fn totals(course: &Course) -> [f64; 4] {
    let results = course.grade();
    IDS.map(|id| student(&results, id)["total"].as_f64().unwrap())
}

#[test]
fn an_item_marks_a_group_survives_a_kill_and_changes_all_who_have_it() {
    let course = course();
    let server = Server::launch(&course, "review");
    let mut ann = Page::open(&server, "Ann");
    assert_eq!(ann.view["members"], 3);
    ann.change(json!({"define_item": {"points": "-1", "text": "-; =does not double"}}));
    ann.send(json!({"step": "previous_member"}));
    ann.change(json!("toggle_apart")).give("0,25");
    drop(server);
    assert_eq!(totals(&course), [1.0, 1.0, 0.25, 0.0]);
    let given = answer(&course.results(), "=bo").clone();
    assert_eq!(
        given["override"],
        json!({"reason": "-; =does not double (-1)", "was": 0, "marker": "Ann"})
    );
    assert!(!course.read("overrides/ann.csv").contains("\n="));

    let server = Server::launch(&course, "review");
    let mut ben = Page::open(&server, "Ben");
    assert_has(&ben.view["progress"], "3 of 4 answers done");
    let before = course.read("overrides/ann.csv");
    ben.change(json!({"toggle_item": "ann#1"}));
    let marks = ben.view["marks"].as_str().unwrap().to_owned();
    let version = marks.split("data-version=\"").nth(1).unwrap().split('"').next();
    let edit = |points| json!({"edit_item": {"name": "ann#1", "version": version, "points": points, "text": "no doubling"}});
    assert_has(ben.try_change(edit("0")), "type -0");
    ben.change(edit("-0.5"));
    assert_has(ben.try_change(edit("-2")), "somebody has just changed this item");
    assert_eq!(totals(&course), [1.5, 1.5, 0.25, 1.5]);
    assert_has(ben.try_change(json!({"delete_item": "ann#1"})), "still on 3 answers");
    assert_has(
        ben.try_change(json!({"define_item": {"points": "+1", "text": "tidy"}})),
        "type a mark to start from",
    );
    assert_has(ben.try_change(json!({"give": {"points": "15", "text": ""}})), "from 0 to 2");
    assert_eq!([ben.undo(), ben.undo()], ["", ""]);
    assert_eq!(
        (totals(&course), course.read("overrides/ann.csv")),
        ([1.0, 1.0, 0.25, 0.0], before)
    );
}

#[test]
fn a_marker_never_overwrites_what_they_have_not_seen() {
    let course = course();
    let server = Server::launch(&course, "review");
    let (mut ann, mut ben) = (Page::open(&server, "Ann"), Page::open(&server, "Ben"));
    assert_eq!(ben.view["members"], 1, "the second marker is given another task");
    ben.send(json!({"step": "previous"}));
    ann.give("1");
    assert_has(ben.try_change(json!("full_marks")), "409");
    ben.send(json!({}));
    ben.change(json!("full_marks"));
    assert_has(ann.undo(), "somebody has changed or used it since");
    assert_eq!(totals(&course), [2.0, 2.0, 2.0, 0.0]);
}

#[test]
fn marks_from_separate_copies_clash_until_somebody_chooses() {
    let (course, copy) = (course(), course());
    let servers = [&course, &copy].map(|it| Server::launch(it, "review"));
    let (mut ann, mut ben) = (Page::open(&servers[0], "Ann"), Page::open(&servers[1], "Ben"));
    let exchange = || {
        course.write("overrides/ben.csv", copy.read("overrides/ben.csv"));
        copy.write("overrides/ann.csv", course.read("overrides/ann.csv"));
    };
    ann.give("1");
    ben.change(json!({"define_item": {"points": "-0.5", "text": "close"}}));
    // Each settles it for themselves, which is a clash again.
    for (index, page) in [&mut ann, &mut ben].into_iter().enumerate() {
        if index == 0 {
            exchange();
        }
        page.send(json!({}));
        assert_has(&page.view["marks"], "clash");
        assert_has(page.try_change(json!("keep")), "Settle the mark first");
        page.change(json!({"choose": index}));
    }
    exchange();
    course.run(&["grade"]).expect(3);
    ann.send(json!({}));
    ann.change(json!({"choose": 1}));
    assert_eq!(totals(&course), [1.5, 1.5, 1.5, 0.0]);
}

#[test]
fn what_was_typed_is_kept_and_a_regrade_asks_again() {
    let course = course();
    let (main, own) = (
        "id,points,reason\ncy,2,appeal\n",
        "Id;Mark;Comment;Room\r\n# mine\r\ndi;0,5;caf\u{e9};B1\r\n",
    );
    course.write("overrides.csv", main).write("overrides/Ann.csv", own);
    let server = Server::launch(&course, "review");
    let mut ann = Page::open(&server, "ann");
    ann.give("1");
    assert_eq!(totals(&course), [1.0, 1.0, 2.0, 0.5]);
    for student in [2, 3] {
        ann.send(json!({"at": {"question": 0, "student": student}}));
        ann.give("1.5");
    }
    assert_eq!((totals(&course), &*course.read("overrides.csv")), ([1.0, 1.0, 1.5, 1.5], main));
    assert_has(course.run(&["grade"]).err, "overrides.csv:2: not applied, as ann has withdrawn it");
    assert_has(course.read("overrides/Ann.csv"), own.split_once("Room").unwrap().1);

    course.submit("di", "f = lambda n: 2 * n");
    assert_has(&answer(&course.grade(), "di")["flags"], "has changed since it was marked");
    ann.send(json!({"command": "grade_again"}));
    assert_has(&ann.view["queue"], "Marks to settle");
    ann.change(json!("keep"));
    assert_eq!(answer(&course.grade(), "di")["flags"], json!([]));
}

#[test]
fn only_the_link_and_the_page_itself_get_in() {
    let course = course();
    let server = Server::launch(&course, "review");
    for path in ["desk", "outputs"] {
        assert_eq!(server.send("guess", path, "", "{}").0, 401);
        assert_eq!(
            server.send(&server.teacher, path, "Origin: https://other.example\r\n", "{}").0,
            403
        );
    }
    let mut page = Page::open(&server, "../../x");
    assert_eq!(page.send(json!({"at": {"question": 9, "student": 99}})), "");
    page.give("1");
    assert!(course.path("overrides/x.csv").exists());
}

#[test]
fn an_addition_starts_from_the_mark_for_everybody() {
    let course = course();
    let server =
        Server::launch(course.write("overrides.csv", "id,points,reason\n*,1,unclear\n"), "review");
    let mut ann = Page::open(&server, "Ann");
    ann.change(json!({"define_item": {"points": "+0.5", "text": "tidy"}}));
    assert_eq!(totals(&course), [1.5, 1.5, 1.5, 1.0]);
    assert_has(ann.send(json!({"step": "next_open"})), "No other task");
}

#[test]
fn a_new_picture_or_answer_flags_the_mark_and_the_comment() {
    let course = Course::asking(&["id: why, problem: manual, points: 4"]);
    let server = Server::launch(course.write("submissions/ada/why.pdf", "%PDF first"), "review");
    let mut ann = Page::open(&server, "Ann");
    ann.give("1").change(json!({"give": {"points": "", "text": "Too short"}}));
    let flags =
        answer(&course.write("submissions/ada/why.pdf", "%PDF second").grade(), "ada")["flags"]
            .clone();
    assert_has(&flags[0], "since it was marked");
    assert_has(&flags[1], "since it was commented on");
    assert_has(course.run(&["export", "blackboard"]).err, "still flagged: ada");
    ann.send(json!({"command": "grade_again"}));
    ann.change(json!("keep"));
    assert_eq!(answer(&course.grade(), "ada")["flags"], json!([]));
}

#[test]
fn an_extension_is_not_replaced_or_undone_unseen() {
    let course = course();
    course.write("rubric.yaml", format!("late: {{percent: 10}}\n{}", course.read("rubric.yaml")));
    let server = Server::launch(&course, "review");
    let (mut ann, mut ben) = (Page::open(&server, "Ann"), Page::open(&server, "Ben"));
    let command = |page: &mut Page, days: &str| {
        page.send(json!({"tab": "late"}));
        let version = page.view["page"]
            .as_str()
            .unwrap()
            .split("data-version=\"")
            .nth(1)
            .unwrap()
            .split('"')
            .next();
        json!({"command": {"extend": {"id": "*", "version": version, "cells": ["", days]}}})
    };
    let (late, excused) = (command(&mut ann, "3"), command(&mut ben, ""));
    assert_eq!(ann.send(late), "");
    assert_has(ben.send(excused), "409");
    let excused = command(&mut ben, "");
    assert_eq!(ben.send(excused), "");
    assert_has(ann.undo(), "somebody has changed it since");
    assert_eq!(course.read("extensions.csv"), "id,due,days late,marker\n'*,,,Ben\n");
}

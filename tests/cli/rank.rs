//! `ninehole rank`

use serde_json::{Value, json};

use crate::course::{Course, NO_BOXES, RIGHT, assert_has, lucky};

fn board(course: &Course) -> Value {
    serde_json::from_str(&course.read("reports/leaderboard.json")).unwrap()
}

fn column(entries: &Value, field: &str) -> Value {
    entries.as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
}

#[test]
fn a_lucky_entry_is_demoted_and_its_board_judges_everybody() {
    let course = Course::new("par: 190\nprove: false");
    let padded = |source: &str, spaces| format!("{}{}\n", source.trim_end(), " ".repeat(spaces));
    course
        .write("submissions/ada/1.py", RIGHT)
        .write("submissions/ada/2.py", lucky())
        .write("submissions/ada/3.py", padded(RIGHT, 9))
        .submit("bo", RIGHT)
        .submit("=cy<b>", RIGHT)
        .submit("di", padded(RIGHT, 100))
        .submit("far-down", padded(&lucky(), 300))
        .submit("wrong", NO_BOXES);
    insta::assert_snapshot!(course.run(&["rank", "-j", "1"]).expect(0).out);
    let (first, hole) =
        (course.read("reports/leaderboard.json"), board(&course)["questions"][0].clone());
    assert_eq!(column(&hole["entries"], "rank"), json!([1, 1, 1, 4]));
    assert_eq!(column(&hole["entries"], "medal"), json!(["gold", "gold", "gold", null]));
    let points = (1000.0 * RIGHT.len() as f64 / (RIGHT.len() + 100) as f64).round() as usize;
    assert_eq!(hole["entries"][3]["points"], points);
    assert_eq!(column(&hole["rejected"], "demoted"), json!([false, true, true]));
    assert_has(course.read("reports/leaderboard.csv"), ",'=cy<b>,");
    let page = course.read("reports/leaderboard.html");
    assert!(page.contains("ada") && !page.contains("cy<b>") && !page.contains("def sudoku"));

    course.run(&["rank", "-j", "3", "--pseudonyms", "--reveal"]).expect(0);
    assert_eq!(course.read("reports/leaderboard.json"), first);
    let page = course.read("reports/leaderboard.html");
    assert!(page.contains("def sudoku") && !page.contains("far-down"));
    assert_has(page, hole["entries"][0]["pseudonym"].as_str().unwrap());
}

#[test]
fn holes_add_up_and_packed_source_is_marked() {
    let course = Course::empty();
    let hole = |id, unit| {
        format!(
            "- {{id: {id}, problem: custom, function: f, reference: r.py, points: 1, length: {{count: file, unit: {unit}}}}}\n"
        )
    };
    course
        .write(
            "rubric.yaml",
            format!("seed: 1\nquestions:\n{}{}", hole("a", "chars"), hole("b", "bytes")),
        )
        .write("r.py", "def f(n): return n * 1000\ndef cases(rng): yield (rng.randrange(99),)\n");
    let plain = "f=lambda number_to_be_scaled:number_to_be_scaled*1000 ";
    let pairs = plain.as_bytes().chunks(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]]));
    let packed =
        format!("exec(bytes('{}','u16')[2:])", String::from_utf16(&Vec::from_iter(pairs)).unwrap());
    course.submit("plain", plain).submit("packed", packed).run(&["rank"]).expect(0);
    let board = board(&course);
    let [chars, bytes] = [0, 1].map(|at| &board["questions"][at]["entries"]);
    assert_eq!(
        [column(chars, "length"), column(bytes, "length")],
        [json!([52, 53]), json!([53, 106])]
    );
    assert_eq!(column(chars, "packed"), json!([true, false]));
    assert_eq!(column(&board["totals"], "points"), json!([1981, 1500]));
}

#[test]
fn dawdling_wins_no_medal_and_a_file_named_for_one_hole_enters_no_other() {
    let course = Course::empty();
    let hole = |id| {
        format!(
            "- {{id: {id}, problem: checker, size: 4, points: 1, limits: {{cpu_seconds: 0.2}}}}\n"
        )
    };
    course.write("rubric.yaml", format!("seed: 1\nquestions:\n{}{}", hole("a"), hole("b")));
    let right = "def sudoku(b):\n    boxes = [b[r][c:c+2] + b[r+1][c:c+2] for r in (0, 2) for c in (0, 2)]\n    return all({*u} == {1, 2, 3, 4} for u in [*b, *zip(*b), *boxes])\n";
    let suite = course.run(&["cases", "--question=b", "--format=python"]).out;
    let known = format!("{suite}known = set(map(str, WINNING + LOSING))\n");
    let dawdles = right.replacen(":\n", ":\n    str(b) in known or sum(range(2 * 10**6))\n", 1);
    course.write("submissions/ada/a.py", right).write("submissions/bo/b.py", known + &dawdles);
    course.run(&["rank"]).expect(0);
    let holes = board(&course)["questions"].clone();
    assert_eq!([0, 1].map(|at| column(&holes[at]["entries"], "id")), [json!(["ada"]), json!([])]);
    assert_eq!(column(&holes[1]["rejected"], "status"), json!(["timeout"]));
}

#[test]
fn a_roster_gives_names_and_with_pseudonyms_no_id_is_printed() {
    let course = Course::doubling("");
    course
        .submit("ada", "f = lambda n: 2 * n")
        .submit("bob", "from example_absent_package import f");
    course.write("list.csv", "id,name\nada,Ada Example\n").write("overrides.csv", "not for rank");
    let run = course.run(&["rank", "--roster=list.csv", "--pseudonyms"]).expect(3);
    let said = (run.out + &run.err).replace("leaderboard", "");
    assert!(!said.contains("ada") && !said.contains("bob"), "{said}");
    assert_eq!(board(&course)["totals"][0]["name"], "Ada Example");
}

#[test]
fn the_same_definition_with_another_helper_is_searched_too() {
    let course = Course::doubling(", length: {count: function}");
    course.write("ref.py", "def f(n): return 2 * n\ndef cases(rng): yield (rng.randrange(10**9),)");
    let only = course.run(&["cases"]).json()["cases"][0]["expected"].clone();
    course.submit("ada", "def g(n): return 2 * n\ndef f(n): return g(n)");
    course.submit("bo", format!("def g(n): return {only}\ndef f(n): return g(n)"));
    assert_has(course.run(&["rank"]).expect(0).out, "Demoted by the deep search: bo");
}

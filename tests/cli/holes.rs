//! The classic holes, and what `rank` makes of programs, both units and files that are no entries.

use serde_json::{Value, json};

use crate::course::{Course, assert_has};

fn board(course: &Course) -> Value {
    serde_json::from_str(&course.read("reports/leaderboard.json")).unwrap()
}

#[test]
fn every_classic_par_is_right_and_as_long_as_it_says() {
    let course = Course::empty();
    course.run(&["init", "--holes", "classic"]).expect(0);
    std::fs::create_dir(course.path("submissions")).unwrap();
    std::fs::rename(course.path("par"), course.path("submissions/example")).unwrap();
    course.run(&["rank"]).expect(0);
    let board = board(&course);
    let holes = board["questions"].as_array().unwrap();
    assert_eq!((holes.len(), &board["left_out"]), (18, &json!([])));
    for hole in holes {
        let (entry, id) = (&hole["entries"][0], hole["id"].as_str().unwrap());
        assert_eq!((&entry["length"], &entry["medal"]), (&hole["par"], &json!("gold")), "{hole}");
        assert_eq!(hole["rejected"], json!([]));
        assert!(course.read(&format!("{id}.md")).starts_with("# "));
    }
}

#[test]
fn grow_adds_nothing_to_the_classic_holes() {
    let course = Course::empty();
    course.run(&["init", "--holes", "classic"]).expect(0);
    let rubric = course.read("rubric.yaml");
    let seed = rubric.lines().find(|line| line.starts_with("seed:")).unwrap();
    course.write("rubric.yaml", rubric.replace(seed, "seed: 7"));
    let grown = course.run(&["grow", "--json"]).expect(0).json();
    let questions = grown["questions"].as_array().unwrap();
    assert!(
        questions.len() >= 15 && questions.iter().all(|it| it["cases"] == json!([])),
        "{grown}"
    );
}

#[test]
fn the_holes_replace_nothing() {
    let course = Course::empty();
    course.write("par/mine.py", "").run(&["init", "--holes", "classic"]).expect(2);
    assert!(!course.path("rubric.yaml").exists());
}

#[test]
fn a_hole_is_ranked_in_both_units_and_every_file_is_accounted_for() {
    let course = Course::asking(&[
        "id: hi, problem: program, reference: ref.py, points: 1, length: {unit: bytes, both_units: true}",
        "id: bye, problem: program, reference: ref.py, points: 1",
    ]);
    course
        .write("ref.py", "print('hi')")
        .write("roster.csv", "id,name\na,Ann Example\nb,Ann Example\n");
    course
        .write("submissions/a/hi.py", "print('hi')#éé")
        .write("submissions/a/hi.2.py", "print('hi')#xyz");
    course
        .write("submissions/a/hi.3.py", "print('hi') # by Ann")
        .write("submissions/a/notes.pdf", "%PDF");
    // This prints what `bye` asks for too, and counts for `hi` alone.
    course.write("submissions/b/hi.py", "print('hi')  # Example's");
    for number in 0..12 {
        course.write(&format!("submissions/b/bye.{number}.py"), format!("print({number})"));
    }
    let said = course.run(&["rank"]).expect(0).out;
    assert_eq!(said.matches("(bye.").count(), 12, "{said}");
    assert_has(&said, "a, hi.3.py: another entry of theirs");
    assert_has(&said, "a, notes.pdf: no hole's");
    let board = board(&course);
    let best =
        |at: usize| ["file", "length"].map(|key| board["questions"][at]["entries"][0][key].clone());
    assert_eq!([best(0), best(1)], [[json!("hi.2.py"), json!(15)], [json!("hi.py"), json!(14)]]);
    assert_eq!(board["questions"][2]["entries"], json!([]));
    assert_has(course.read("reports/leaderboard.html"), "Ann Example (2)");
    assert!(!course.read("reports/reveal.html").contains("xyz"));

    course.run(&["rank", "--pseudonyms", "--reveal"]).expect(0);
    assert_has(course.read("reports/reveal.html"), "The path: 20 → 16 → 15");
    for page in ["reveal", "leaderboard"].map(|name| course.read(&format!("reports/{name}.html"))) {
        assert!(
            page.contains("•••") && !page.contains("Ann") && !page.contains("Example&"),
            "{page}"
        );
    }
}

use super::{award, length, next_bonus, ranking};
use crate::model::{Cause, Cell, Count, Document, GraderError, LengthRule, Line, Place};
use crate::model::{Unit, Verdict};
use crate::rubric::{self, Question};

fn question() -> Question {
    let rubric = "seed: 1\nquestions:\n- {id: q, problem: solver, points: 4, \
        partial: {easy: 0.1, hard: 0.2}, speed: [{within: 0.5, points: 0.25}], \
        bonus: [{under: 400, points: 1}, {under: 200, points: 2}]}";
    rubric::parse("rubric.yaml".as_ref(), rubric).unwrap().rubric.questions.remove(0)
}

fn marks(cause: Cause, length: usize, parts: &[&str]) -> Option<(f64, f64)> {
    let parts = parts.iter().map(|&part| part.into()).collect();
    let verdict = Verdict { length: Some(length), parts, ..Verdict::new(cause, []) };
    award(&question(), &verdict).map(|(points, bonus)| (points.as_f64(), bonus.as_f64()))
}

#[test]
fn a_length_must_be_under_its_threshold_and_a_time_at_most_its_own() {
    let bonus = |length, speed| marks(Cause::Passed { cases: 1, speed }, length, &[]).unwrap().1;
    assert_eq!([400, 399, 200, 199].map(|length| bonus(length, None)), [0.0, 1.0, 1.0, 3.0]);
    assert_eq!([0.501, 0.5].map(|speed| bonus(400, Some(speed))), [0.0, 0.25]);
    let next = |length| next_bonus(&question().bonus, length).map(|bonus| bonus.under);
    assert_eq!([500, 400, 399, 199].map(next), [Some(400), Some(400), Some(200), None]);
}

#[test]
fn a_failure_earns_only_its_parts_and_the_graders_is_never_a_zero() {
    assert_eq!(marks(Cause::Idle, 9, &["easy", "medium", "hard"]), Some((0.3, 0.0)));
    assert_eq!(marks(Cause::NoFile, 9, &[]), Some((0.0, 0.0)));
    assert_eq!(marks(Cause::GraderFailed(GraderError::new("")), 9, &["easy"]), None);
    assert_eq!(marks(Cause::UnreadableFile { reason: String::new(), ours: true }, 9, &[]), None);
}

#[test]
fn lines_count_with_their_newlines_and_a_file_without_its_last() {
    let cell = |text: &str, code| Cell { code, ..Cell::of_code(Some(1), text.into()) };
    let cells = vec![cell("prose", false), cell("%%golf q\né = 1", true), cell("f = é\n\n", true)];
    let document = Document { cells, ..Document::default() };
    let lines = [Line { place: Place { cell: None, line: 1 }, text: "f = é".into() }];
    let of = |count, unit| {
        length::of_answer(LengthRule { count, unit, both_units: false }, &document, None, &lines)
    };
    assert_eq!([of(Count::Answer, Unit::Chars), of(Count::Answer, Unit::Bytes)], [6, 7]);
    assert_eq!([of(Count::File, Unit::Chars), of(Count::File, Unit::Bytes)], [11, 13]);
}

#[test]
fn equal_lengths_share_a_rank_and_only_a_golfers_best_counts() {
    let entries = [("a", 30), ("b", 20), ("a", 20), ("c", 25), ("d", 26)];
    assert_eq!(ranking::places(&entries), [(1, 1), (2, 1), (3, 3), (4, 4)]);
    assert_eq!(
        Vec::from_iter(
            ranking::places(&entries)
                .into_iter()
                .filter(|it| ranking::has_medal(it.1))
                .map(|it| it.0)
        ),
        [1, 2, 3]
    );
}

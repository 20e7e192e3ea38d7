use super::*;
use crate::files;
use crate::model::Rng;
use crate::sudoku::Variant;
use crate::sudoku::generate::Request;
use crate::sudoku::write::{AnnotatedBoard, Text};
use crate::sudoku::{Cage, draw};

fn grid() -> Grid {
    let full = Grid::from_fn(Shape::CLASSIC, |r, c| ((r * 3 + r / 3 + c) % 9 + 1) as i32);
    // The grid has blanks at both ends of a row, a blank box in a row, and a blank row.
    [0, 4, 17, 24, 25, 26, 27, 28, 29]
        .into_iter()
        .chain(36..45)
        .fold(full, |g, cell| g.with(cell, 0))
}

fn joined(between_cells: &str, between_rows: &str) -> String {
    let row = |row: &[i32]| row.iter().map(i32::to_string).collect::<Vec<_>>().join(between_cells);
    grid().rows().map(row).collect::<Vec<_>>().join(between_rows)
}

/// Writes the rows in a pattern with a `?` for each cell, less any spaces at their ends.
fn patterned(pattern: &str, blank: &str) -> String {
    let row = |row: &[i32]| {
        let fill =
            |text: String, cell: &i32| text.replacen('?', &cell.to_string().replace('0', blank), 1);
        row.iter().fold(pattern.to_owned(), fill).trim_end().to_owned() + "\n"
    };
    grid().rows().map(row).collect()
}

fn boards(text: &str) -> Vec<Board> {
    let found = read(text, None).unwrap_or_else(|bad| panic!("{bad:?} in\n{text}"));
    found.into_iter().map(|found| found.board).collect()
}

#[test]
fn labels_and_a_header_are_no_part_of_the_board() {
    let labelled = |pattern: &str, label: fn(u8) -> String| -> String {
        let rows = patterned(pattern, "0");
        rows.lines().zip(1..).map(|(row, at)| format!("{}{row}\n", label(at))).collect()
    };
    let (commas, spaces) = ("?,?,?,?,?,?,?,?,?", "? ? ? ? ? ? ? ? ?");
    let letter = |at: u8| format!("{} ", char::from(b'@' + at));
    for text in [
        format!("1,2,3,4,5,6,7,8,9\n{}", joined(",", "\n")),
        format!("0,1,2,3,4,5,6,7,8\n{}", joined(",", "\n")),
        format!("1 2 3 4 5 6 7 8 9\n\n{}", joined(" ", "\n")),
        labelled(commas, |at| format!("{at},")),
        labelled(spaces, |at| format!("r{at}: ")),
        labelled("?????????", |at| format!("{at} ")),
        labelled("? ? ? | ? ? ? | ? ? ?", |at| format!("{at} | ")),
        format!(",0,1,2,3,4,5,6,7,8\n{}", labelled(commas, |at| format!("{},", at - 1))),
        format!(",1,2,3,4,5,6,7,8,9\n{}", labelled(commas, |at| format!("{at},"))),
        format!("  1 2 3 4 5 6 7 8 9\n{}", labelled(spaces, letter)),
        format!("    1 2 3   4 5 6   7 8 9\n{}", labelled("| ? ? ? | ? ? ? | ? ? ? |", letter)),
    ] {
        assert_eq!(boards(&text), [Board::plain(grid())], "{text}");
        assert_eq!(boards(&format!("{text}\n\n{text}")).len(), 2, "{text}");
    }
    let full = Grid::from_fn(Shape::CLASSIC, |r, c| ((r * 3 + r / 3 + c) % 9 + 1) as i32);
    let rows =
        String::from_iter(full.rows().map(|row| format!("{row:?}\n").replace(['[', ']'], "")));
    assert_eq!(boards(&rows.repeat(100)), vec![Board::plain(full); 100]);
    assert!(read(&format!("1 {}", joined(" ", "\n")), None).is_err());
}

#[test]
fn a_line_that_holds_a_value_out_of_range_reads_back() {
    for (shape, value) in
        Shape::SIZES.map(Shape::of_size).into_iter().flat_map(|it| [(it, 10), (it, -1), (it, 99)])
    {
        let size = shape.unwrap().size();
        let board = Board::plain(
            Grid::from_fn(shape.unwrap(), |r, c| ((r + c) % size) as i32 + 1).with(1, value),
        );
        let mut line = String::new();
        Text::Line.write(&board.clone().into(), true, &mut line);
        assert_eq!(boards(&line), [board], "{line}");
    }
}

#[test]
fn every_format_gives_the_same_board() {
    let (line, solved) = (joined("", ""), "123456789".repeat(9));
    for text in [
        format!("{line}  hard one, 7.2"),
        line.replace('0', "X"),
        format!("Grid 01\n{}", joined("", "\n")),
        format!(
            "#B 27.08.2009\n[Puzzle]\n{}[State]\n{solved}\n[PencilMarks]\n,29,145,,\n",
            patterned("?????????", ".")
        ),
        format!("*-----------*\n{}*-----------*\nI0512\nE33004\n", patterned("|???|???|???|", ".")),
        patterned(" ? ? ? | ? ? ? | ? ? ?", "."),
        patterned(" ? ? ? | ? ? ? | ? ? ? ", " "),
        patterned("? ? ? |? ? ? |? ? ? ", " "),
        patterned("? ? ? | ? ? ? | ? ? ?", " "),
        patterned("   │ ? ? ? │ ? ? ? │ ? ? ? │", " "),
        patterned("| ? | ? | ? | ? | ? | ? | ? | ? | ? |", " "),
        patterned("??? ??? ???", "_"),
        format!("# 2 notes\n2026-12-25\n{}\n\n", joined(" ", "\n\n")),
        joined(",", "\n").replace('0', ""),
        joined("\t", "\n").replace('0', ""),
        format!("Week 3;;;;;;;;\n;;;;;;;;\n{}\n;;;;;;;;", joined(";", "\n").replace('0', "")),
        format!("quizzes,solutions\n{line},{solved}"),
        format!("id,solution,puzzle,clues,difficulty,\n7,{solved},\"{line}\",27,2.2,"),
        format!("B2 = [\n [{}],  # row 9\n]", joined(", ", "],\n\n [")),
        format!("board = np.array([[{}]])", joined(", ", "], [")),
        format!("({})", joined(", ", ")\n(")),
        format!("[[\"{}\"]]", joined("\",\"", "\"],[\"").replace('0', ".")),
        format!(
            "{{\"solution\": \"{solved}\", \"note\": \"a \\\" [\", \"puzzle\": ['{}']}}",
            joined("", "', '")
        ),
        format!("digits = [1, 2, 3, 4]\nassert solve(\n[[{}]])", joined(", ", "], [")),
        format!("print(f([[{}]]))", joined(", ", "],\n[")),
        format!("2026\n{}{}", patterned("? ? ? | ? ? ? | ? ? ?", "·"), "_".repeat(16)),
        format!("Easy {}", joined("", " ")),
        format!("Name:{line}"),
        patterned(&["?.000000000000000000e+00"; 9].join(" "), "0"),
        draw(&grid(), &[0, 1].into()),
    ] {
        assert_eq!(boards(&text), [Board::plain(grid())], "{text}");
    }
}

#[test]
fn the_killer_formats_agree() {
    let cages = vec![Cage { cells: vec![0, 1, 9], sum: 12 }, Cage { cells: vec![71, 80], sum: 3 }];
    let killer = Board { cages, ..Board::plain(Grid::blank(Shape::CLASSIC)) };
    let number = |cell| match cell {
        0 | 1 | 9 => "3072:",
        71 | 80 => "769:",
        _ => "0000:",
    };
    for text in [
        format!("3x3::k:{}", (0..81).map(number).collect::<String>()),
        format!("name #1\tC<0000000^{}v000000003\t{}", "0".repeat(61), "123456789".repeat(9)),
        ".Cage~12~R1C1~R1C2~R2C1\n.Cage~3~R9C9~R8C9".into(),
        format!("{}cage 3: r8c9, r9c9\ncage 12: R1C1 R1C2 R2C1", ".........\n".repeat(9)),
    ] {
        assert_eq!(boards(&text), std::slice::from_ref(&killer), "{text}");
    }
}

#[test]
fn a_malformed_or_ambiguous_board_names_its_line_and_cause() {
    let (rows, line) = (joined(" ", "\n"), joined("", ""));
    let eight = rows.rsplit_once('\n').unwrap().0;
    let ones = format!("{}\n", ["1"; 9].join(","));
    for (text, line, cause) in [
        (format!("title\n{eight}\n\n{rows}"), 2, "8 of its 9 rows"),
        (rows.replacen("\n7", "\n", 1), 3, "found 8 cells"),
        (rows.replacen("\n7", "\no", 1), 3, "cannot read `o`"),
        (format!("{line}\n{}", &line[1..]), 2, "leading zeros"),
        (format!("a,b\n2.3406789E+79,{line}"), 2, "rounded"),
        (line.replacen('2', "o", 1), 1, "character 2"),
        (format!("{line} {}", line.replace('1', "0")), 1, "several puzzles"),
        (format!("{0}{1}{0}{0}", ",,,,,,,,\n", ones.repeat(7)), 2, "unclear which empty rows"),
        ("  1 7  | 2 4 6 |  8".into(), 1, "which of the 3 cells"),
        ("1...............\n".repeat(16), 1, "--size"),
        ("0123456789ABCDEF".repeat(16), 1, "hexadecimal"),
        (format!("[\n[{}]", joined(", ", "],\n[")), 1, "never closed"),
        (format!("[[{}, 5]]", joined(", ", "],\n[")), 9, "10 cells"),
        (format!("puzzle,solution\n,{}", "123456789".repeat(9)), 2, "column is empty"),
        ("1,2,3,4,5,6,7,8,9\n9,,l,3,,5,,,1".into(), 2, "cannot read `l`"),
        ("<".repeat(81), 1, "leads to no sum"),
        (".Cage~3~R1C1~R1C2.Cage~4~R1C2".into(), 1, "caged twice"),
        (format!("cage 3: r1c1 r1c2\n{rows}"), 1, "below its rows"),
    ] {
        let bad = read(&text, None).expect_err(&text);
        assert!(bad.line == line && bad.cause.contains(cause), "{bad:?} for\n{text}");
    }
}

fn written(format: Text, boards: &[Board]) -> String {
    let mut text = format.head().to_owned();
    for (at, board) in boards.iter().enumerate() {
        let entry =
            AnnotatedBoard { remark: Some("row 1 repeats a digit".into()), ..board.clone().into() };
        format.write(&entry, at == 0, &mut text);
    }
    text + format.tail()
}

fn samples() -> Vec<Board> {
    let (mut rng, mut samples) = (Rng::new(3, "test"), Vec::new());
    for index in 0..120 {
        let shape = Shape::of_size(*rng.pick(&Shape::SIZES)).unwrap();
        let variant =
            if shape.size() < 16 && index % 8 == 0 { Variant::Killer } else { Variant::Classic };
        let effort = crate::sudoku::Effort::millions(50);
        let made = Request::new(shape, variant).make_nth(3, index, effort).unwrap();
        let kept = rng.below(5);
        let grid = made.solution.map(|digit| if rng.below(4) < kept { digit } else { 0 });
        let mut board = Board { grid, diagonal: rng.below(3) == 0, ..made.puzzle };
        board.cages.retain(|_| rng.below(10) > 0);
        board
            .cages
            .iter_mut()
            .filter(|cage| cage.cells.len() == 3)
            .take(1)
            .for_each(|cage| cage.sum = 0);
        samples.push(board);
    }
    samples
}

const FORMATS: [Text; 5] = [Text::Grid, Text::Line, Text::Python, Text::Json, Text::Csv];

#[test]
fn what_is_written_is_read_back() {
    for format in FORMATS {
        let mut all = samples();
        // A line of cells is only that, and its reader is told the variant.
        all.iter_mut()
            .for_each(|board| board.diagonal &= format != Text::Line || !board.cages.is_empty());
        for board in all.chunks(1).chain([&all[..]]) {
            let text = written(format, board);
            assert_eq!(boards(&text), board, "{text}");
        }
    }
}

#[test]
fn damaged_and_arbitrary_text_never_panics() {
    let (samples, mut rng) = (samples(), Rng::new(4, "test"));
    let symbols: Vec<char> = "0159.,;|[](){}\"'\\:#~<>^v-= \t\nAGRCé│x".chars().collect();
    let mut refused = 0;
    for round in 0..6000 {
        let mut text: Vec<char> =
            written(*rng.pick(&FORMATS), &[rng.pick(&samples).clone()]).chars().collect();
        for _ in 0..[1, 3, 30, 500][round % 4] {
            let (at, symbol) = (rng.below(text.len()), *rng.pick(&symbols));
            drop(text.splice(at..at + rng.below(2), vec![symbol; 1 + rng.below(2)]));
        }
        refused += usize::from(read(&String::from_iter(text), None).is_err());
        let bytes: Vec<u8> = (0..rng.below(200)).map(|_| rng.below(256) as u8).collect();
        let _ = read(&files::decode(&bytes), Shape::of_size(rng.below(17)));
    }
    assert!((3000..6000).contains(&refused), "{refused}");
}

#[test]
fn fuzz_whatever_is_read_can_be_written_and_read_again() {
    let each = |board: &Board| FORMATS.map(|format| written(format, std::slice::from_ref(board)));
    let mut texts = Vec::from_iter(samples().iter().flat_map(each));
    texts.push(format!(",1,2,3,4,5,6,7,8,9\nA,{}", joined(",", "\nB,")));
    texts.push(format!("3x3::k:{}", "2561:".repeat(81)));
    for bytes in files::fuzz::damaged(&texts) {
        for Found { board, .. } in read(&files::decode(&bytes), None).unwrap_or_default() {
            assert_eq!(boards(&written(Text::Json, std::slice::from_ref(&board))), [board]);
        }
    }
}

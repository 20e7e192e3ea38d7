//! The length rule.

use crate::course::{Course, RIGHT, Run, answer, python, utf16};

const UNITS: &str =
    "[*b,*zip(*b),*[sum((r[j:j+3]for r in b[i:i+3]),[])for i in(0,3,6)for j in(0,3,6)]]";

/// Grades files in which every line that must count is marked with a leading `+`.
#[track_caller]
fn assert_counts(files: &[&str]) {
    let course = Course::new("");
    let expand = |text: &str| {
        text.replace("RIGHT", "all({*u}=={*range(1,10)}for u in UNITS)").replace("UNITS", UNITS)
    };
    let files: Vec<String> = files.iter().map(|text| expand(text)).collect();
    for (index, file) in files.iter().enumerate() {
        course.submit(&index.to_string(), format!("\n{file}").replace("\n+", "\n"));
    }
    let results = course.grade();
    for (index, file) in files.iter().enumerate() {
        let marked: usize =
            file.lines().filter(|l| l.starts_with('+')).map(|l| l.chars().count()).sum();
        let answer = answer(&results, &index.to_string());
        assert!(
            answer["status"] == "correct" && answer["length"] == marked,
            "{marked}\n{file}\n{answer}"
        );
    }
}

#[test]
fn a_self_contained_function_measures_as_inspect_getsource_does() {
    let course = Course::new("");
    let sources = [
        RIGHT.to_owned(),
        format!("# Ada Example\n\n{RIGHT}\n\n# the end\nx = 1\n"),
        RIGHT.replacen('\n', "  # naïve ✓\n\n    # inside\n    '''Doc\n\n  string'''\n", 1),
        RIGHT.replace("    ", "\t").replace('\n', "   \n"),
        RIGHT
            .replace("(b):", "(\n  b,\n):")
            .replace(" for u in", "\nfor u in")
            .replace("boxes = ", "boxes = \\\n"),
        "def sudoku(b):return 1if b else 0\n".into(),
        "sudoku = lambda b: (\n  True\n)\n".into(),
    ];
    for (index, source) in sources.iter().enumerate() {
        course.submit(&format!("s{index}"), source);
    }
    let results = course.grade();
    for (index, source) in sources.iter().enumerate() {
        let mut measure = python();
        let script =
            format!("import inspect, s{index}; print(len(inspect.getsource(s{index}.sudoku)))");
        measure.args(["-c", &script]).current_dir(course.path("submissions"));
        assert_eq!(
            answer(&results, &format!("s{index}"))["length"],
            Run::of(measure).expect(0).json(),
            "{}",
            source
        );
    }
}

#[test]
fn hiding_work_never_shortens_an_answer() {
    assert_counts(&[
        "+def work(b):return RIGHT\n\n+def sudoku(b):return work(b)",
        "+def sudoku(b):return work(b)\n+def work(b):return RIGHT",
        "+def swap(f):return lambda b:RIGHT\n+@swap\n+def sudoku(b):0",
        "+def work(b):return RIGHT\n+sudoku=work",
        "+exec('sudoku=lambda b:RIGHT')",
        "+code='sudoku=lambda b:RIGHT'\n+def sudoku(b):0\n+exec(code)",
        "+def work(b):return RIGHT\n+def sudoku(b):return globals()['work'](b)",
        "+def work(b):return RIGHT\n+def sudoku(b):return globals()['wo'+'rk'](b)",
        "+def sudoku(b):0\n+globals()['sudoku']=lambda b:RIGHT",
        "+def sudoku(b):0\n+def work(b):return RIGHT\n+sudoku.__code__=work.__code__",
        "+import builtins\n+builtins.work=lambda b:RIGHT\n+def sudoku(b):return work(b)",
        "+'lambda b:RIGHT'\n+def sudoku(b):return eval(__doc__)(b)",
        "+from functools import partial\n+def work(_,b):return RIGHT\n+sudoku=partial(work,0)",
        "+T=[]\n+def add(f):T.append(f)\n+@add\n+def work(b):return RIGHT\n+def sudoku(b):return T[0](b)",
    ]);
}

#[test]
fn tables_count_with_what_fills_them() {
    assert_counts(&[
        "+D=set()\nfor i in range(3):print(i)\n+for i in range(9):\n+  D.add(i+1)\nprint(D)\n+sudoku=lambda b:all({*u}==D for u in UNITS)",
        "+D=set()\n+def fill(into):into.update(range(1,10))\n+fill(D)\n+sudoku=lambda b:all({*u}==D for u in UNITS)",
        "+def fill():\n+  global D\n+  D={*range(1,10)}\n+sudoku=lambda b:all({*u}==D for u in UNITS)\n+fill()",
        "+D=[{0}]\n+for d in D:d.update(range(10));d.discard(0)\n+sudoku=lambda b:all({*u}==D[0]for u in UNITS)",
        "+D={*range(1,10)};assert 0\n+sudoku=lambda b:all({*u}==D for u in UNITS);input()",
        "+from itertools import *\n+sudoku=lambda b:all({*chain(u)}=={*range(1,10)}for u in UNITS)",
    ]);
}

#[test]
fn other_code_never_lengthens_an_answer() {
    assert_counts(&[
        "# Ada Example\nimport os\nfrom math import *\nb=u=r=i=[1]\n+def sudoku(b):return RIGHT\nassert sudoku(WINNING)",
        "def work(x):return x\nprint(work(1))\n+def work(b):return RIGHT\n+def sudoku(b):return work(b)",
        "+import math\nprint(math.pi)\nmath.sqrt(4)\n+def sudoku(b):return math.pi>3 and RIGHT",
        "def sudoku(b):return 1\n+def sudoku(b):return RIGHT\nsudoku=[[0]*9]*9",
        "+t={*range(1,10)}\n+sudoku=lambda b:all({*u}==t for u in UNITS)\nfor t in tests:print(sudoku(t))",
        "+C={}\n+def sudoku(b):\n+  C[0]=RIGHT\n+  return C[0]\nsudoku(GOOD)\nif __name__=='__main__':\n  C=None",
        "def q1(:\n  pass\nprint 'old'\nx=(1,\n+def sudoku(b):return RIGHT\ns='''open",
        "+import operator as o\n+def sudoku(b):return o.truth(RIGHT)\nx=o.add(scores,1)\no.pop()",
        "all=[]\n+def sudoku(b):return RIGHT\nsum=0\nfor i in range(5):sum+=i\ng=[[1]]\nsudoku=g",
        "+D=[*range(1,10)]\n+sudoku=lambda b:all(sorted(u)==D for u in UNITS)\nrow=D[:]\nrow[0]=2\nfor D in[1]:print(D)",
        "+D={*range(1,10)}\n+def ok(u):\n+  s=set();s.update(u);return s==D\n+sudoku=lambda b:all(map(ok,UNITS))\nprint(ok(D))",
        "+def sudoku(b):\n+    return RIGHT\n\n print(sudoku(b))\n# \0",
        "n=input()\n+def sudoku(b):\n+  if(n:=9)>0:return(lambda:n)()and RIGHT",
        "%matplotlib inline\n!pip install x\n+def sudoku(b):return RIGHT\nsudoku?",
    ]);
}

#[test]
fn how_a_file_was_saved_changes_nothing() {
    let course = Course::new("");
    let windows = format!("# Zoë\n{RIGHT}").replace('\n', "\r\n");
    let wide = utf16(&windows);
    let narrow: Vec<u8> = windows.chars().map(|c| c as u8).collect();
    course.submit("crlf", &windows).submit("bom", format!("\u{feff}{RIGHT}")).submit("utf16", wide);
    course
        .submit("cp1252", narrow)
        .submit("cut", RIGHT.trim_end())
        .submit("cr", RIGHT.replace('\n', "\r"));
    for student in course.grade()["students"].as_array().unwrap() {
        let answer = &student["answers"][0];
        assert!(answer["status"] == "correct" && answer["length"] == RIGHT.len(), "{student:#}");
    }
}

#[test]
fn each_count_and_unit_measures_its_own_text() {
    let course = Course::new("");
    let (header, import, function) =
        ("# é\n", "import math\n", RIGHT.replace("(b):", "(b, é=math):"));
    course.write("a.py", format!("{header}{import}{function}\n \n"));
    let chars = function.chars().count();
    for (rule, length) in [
        ("{count: answer}", 12 + chars),
        ("{count: answer, unit: bytes}", 12 + chars + 1),
        ("{count: function}", chars),
        ("{count: file}", 4 + 12 + chars - 1),
        ("{count: file, unit: bytes}", 5 + 12 + chars),
    ] {
        course.set(&format!("length: {rule}"));
        let answer = course.run(&["check", "a.py", "--json"]).expect(0).json();
        assert_eq!(answer["length"], length, "{rule}");
        assert_eq!(
            answer["flags"].to_string().contains("leans on 1 line"),
            rule == "{count: function}"
        );
    }
    // With a coding line, the bytes are the file's own.
    let latin: Vec<u8> =
        format!("#coding:l1\n{import}{function}").chars().map(|c| c as u8).collect();
    course.write("a.py", &latin);
    assert_eq!(
        course.run(&["check", "a.py", "--json"]).expect(0).json()["length"],
        latin.len() - 1
    );
}

#[test]
fn text_that_was_not_counted_cannot_be_read() {
    let course = Course::new("");
    let hidden = format!("#all({{*u}}=={{*range(1,10)}}for u in {UNITS})\n");
    course.submit("file", format!("{hidden}sudoku=lambda b:eval(open(__file__).readline()[1:])"));
    course.write("submissions/sibling/work.py", RIGHT.replace("sudoku", "work"));
    course.write("submissions/sibling/exam.py", "from work import work as sudoku");
    let results = course.grade();
    assert_eq!(answer(&results, "file")["status"], "error");
    let both = RIGHT.replace("sudoku", "work").len() + "from work import work as sudoku\n".len();
    assert_eq!(answer(&results, "sibling")["length"], both);
}

#[test]
fn a_bonus_needs_a_length_strictly_under_its_threshold() {
    let course = Course::new("");
    for length in [399, 400] {
        course.submit(
            &length.to_string(),
            RIGHT.replacen('\n', &format!("{}\n", " ".repeat(length - RIGHT.len())), 1),
        );
    }
    let results = course.grade();
    assert_eq!([&answer(&results, "399")["bonus"], &answer(&results, "400")["bonus"]], [2, 1]);
}

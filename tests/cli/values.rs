//! Values reach an answer, a saved case and a handout as the reference made them.

use crate::course::{Course, answer, assert_has};

/// `f` spells out the type and content of every part of its argument.
const SPELL: &str = r#"
def f(x):
    if isinstance(x, dict):
        inner = [(f(key), f(item)) for key, item in x.items()]
    elif isinstance(x, (set, frozenset)):
        inner = sorted(map(f, x))
    elif type(x).__name__ in ("list", "tuple", "deque", "Point"):
        inner = list(map(f, x))
    else:
        inner = hex(x) if type(x) is int else ascii(x)
    extra = getattr(x, "_fields", ""), getattr(x, "default_factory", "")
    return f"{type(x).__name__} {extra} {inner}".replace("\\", "/").replace("'", "")
"#;

const RANDOM_VALUES: &str = r#"
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
Point = namedtuple("Point", "x y")
def value(rng, depth, hashed=False):
    simple = [None, True, False, 0, -128, 2**63, -2**63 - 1, 7**4000, -0.0, 1e-320, 1e22, 0.1,
              float("inf"), float("-inf"), "", "é\n\r\0\\\"'#,\x85\u2028😀", b"\0\xff\"'\n"]
    if depth == 0 or rng.random() < 0.2:
        return rng.choice(simple + [float("nan")] * (not hashed))
    some = lambda hashed: [value(rng, depth - 1, hashed) for _ in range(rng.randrange(4))]
    pairs = lambda: dict(zip(some(True), some(False)))
    frozen = [lambda: tuple(some(hashed)), lambda: frozenset(some(True)),
              lambda: Point(value(rng, depth - 1, hashed), 1)]
    others = [lambda: some(False), lambda: set(some(True)), pairs, lambda: OrderedDict(pairs()),
              lambda: Counter(some(True)), lambda: defaultdict(list, pairs()), lambda: deque(some(False))]
    return rng.choice(frozen if hashed else frozen + others)()
def cases(rng):
    return [(value(rng, 3),) for _ in range(300)]
"#;

#[test]
fn random_values_survive_the_call_the_export_and_a_case_file() {
    let course = Course::doubling("");
    course.write("ref.py", format!("{SPELL}{RANDOM_VALUES}")).submit("ada", SPELL);
    assert_eq!(answer(&course.grade(), "ada")["status"], "correct");

    let exported = course.run(&["cases", "--format=python"]).expect(0).out;
    let check =
        format!("{exported}{SPELL}assert all(f(*args) == result for args, result in CASES)");
    course.write("check.py", check);
    assert!(crate::course::python().arg(course.path("check.py")).status().unwrap().success());

    // Each line of the export is a pair of arguments and a result, and here becomes two arguments.
    let lines = exported.lines().filter(|line| line.starts_with("    ("));
    course.write("cases/saved.txt", Vec::from_iter(lines).join("\n"));
    let checking = "spell = f\ndef g(args, result):\n    assert spell(*args) == result\n    return 1\n\
                    def cases(rng): yield (1,), spell(1)";
    course.write("ref.py", format!("{SPELL}{checking}"));
    course.write("rubric.yaml", course.read("rubric.yaml").replace("function: f", "function: g"));
    assert_eq!(course.run(&["cases"]).expect(0).json()["cases"].as_array().unwrap().len(), 301);
}

#[test]
fn a_hunted_case_and_a_handout_keep_big_numbers_and_infinity() {
    let course = Course::doubling("");
    let cases =
        "def cases(rng): return [(10**20 + rng.randrange(300), float('inf'), frozenset([1]))] * 5";
    let right = "def f(n, top, keys): return min(n, top), {keys}\n";
    course.write("ref.py", format!("{right}{cases}")).submit("right", right);
    course.submit("rare", right.replace("min(n, top)", "n - (n == 10**20)"));
    let hunt = course.run(&["hunt", "submissions/rare.py", "--save", "--seconds=60"]).expect(1);
    assert_has(hunt.out, "\nf(100000000000000000000, float(\"inf\"), frozenset({1}))");
    let results = course.grade();
    assert_eq!(["right", "rare"].map(|id| &answer(&results, id)["status"]), ["correct", "wrong"]);
    course.run(&["handout"]).expect(0);
    course.run(&["check", "submissions/right.py", "--rubric=handout/rubric.yaml"]).expect(0);
}

#[test]
fn a_type_that_cannot_be_kept_is_refused_by_name() {
    let course = Course::doubling("");
    course.write("ref.py", "class Stack(list): pass\nf = len\ndef cases(rng): yield ([Stack()],)");
    assert_has(course.submit("ada", "f = len").run(&["grade"]).expect(3).err, "holds a `Stack`");
}

#[test]
fn zero_is_not_near_a_tiny_result_and_a_trivial_pass_is_a_warning() {
    let course = Course::doubling("");
    course.write("ref.py", course.read("ref.py").replace("2 * n", "2e-19 * n"));
    course.submit("zero", "def f(n): return 0").submit("right", "def f(n): return n / 5e18");
    let results = course.grade();
    assert_eq!(["zero", "right"].map(|id| &answer(&results, id)["status"]), ["wrong", "correct"]);
    assert!(results["notes"].is_null());
    course.write("ref.py", course.read("ref.py").replace("2e-19 * n", "2e-19 * n, 1.0"));
    let results = course.submit("zero", "def f(n): return 0, 1").grade();
    assert_has(&answer(&results, "zero")["flags"], "far off on some tiny results");
    course.write("ref.py", course.read("ref.py").replace("n, 1.0", "n"));
    course.write(
        "rubric.yaml",
        course.read("rubric.yaml").replace("points: 2", "points: 2, tolerance: 0.001"),
    );
    assert_has(
        course.run(&["grade"]).expect(0).err,
        "a trivial answer passes q (always returns 0)",
    );
}

#[test]
fn a_judge_may_have_helpers_and_may_trip_on_an_odd_result() {
    let course = Course::doubling("");
    let judge =
        "def judge(args, got):\n    def half(x): return x / 2\n    assert half(got) == args[0]\n";
    course.write("ref.py", course.read("ref.py") + judge).submit("right", "def f(n): return n + n");
    course.submit("none", "def f(n):\n    if n % 2: return 2 * n");
    course.submit("raises", "def f(n):\n    if n % 2: return 1 / 0");
    let results = course.grade();
    let statuses = ["right", "none", "raises"].map(|id| &answer(&results, id)["status"]);
    assert_eq!(statuses, ["correct", "wrong", "error"]);
    assert_has(&answer(&results, "none")["flags"], "makes the judge raise");
}

#[test]
fn results_too_large_to_keep_are_not_called_a_lack_of_memory() {
    let course = Course::doubling("");
    course.write("ref.py", course.read("ref.py") + "def judge(args, got): return got != 0\n");
    let results = course.submit("ada", "def f(n): return 'x' * 10**6").grade();
    assert_has(&answer(&results, "ada")["reason"], "more than the 8 MB");
    assert_has(&answer(&results, "ada")["flags"], "was right on every case");
}

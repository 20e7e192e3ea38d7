//! Reads a program's input as lines of tokens, so that other inputs can be made in the same layout.
//!
//! An input is the command's arguments, some first lines, a body of any number of rows, and perhaps
//! a last line that ends the body.

use super::judging::{self, RUN};
use crate::model::{Case, Step, Value};
use crate::problems::Form;

/// At most this many lines come before the body, and make up one of its rows.
const MOST_LINES: usize = 4;

/// This says which fields a line has.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    /// The whole line is one field.
    Text,
    /// Each of this many tokens is one.
    Tokens(usize),
    /// One field lists them all.
    List,
    /// The first token counts the others, which are listed.
    Counted,
}

pub struct Layout {
    arguments: Line,
    head: Vec<Line>,
    /// Each row of the body has these lines. Without any, there is no body.
    row: Vec<Line>,
    tail: Vec<Line>,
    /// Every fraction in the examples has this many decimals.
    decimals: Option<usize>,
}

fn tokens(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn decimals(token: &str) -> Option<usize> {
    let (whole, fraction) = token.split_once('.')?;
    let is_plain = whole.parse::<i64>().is_ok() && fraction.parse::<u64>().is_ok();
    is_plain.then_some(fraction.len())
}

fn value(token: &str) -> Value {
    let whole = token.parse::<i64>().ok().filter(|number| number.to_string() == token);
    let fraction = decimals(token).and_then(|_| token.parse().ok());
    whole.map(Value::Int).or(fraction.map(Value::Float)).unwrap_or(Value::Str(token.into()))
}

impl Line {
    /// Learns from the tokens of the same line of each example. `is_announced` is set if an earlier
    /// line says how many there are.
    fn of_tokens(lines: &[Vec<&str>], is_announced: bool) -> Self {
        let count = lines.first().map_or(0, Vec::len);
        let is_word = |token: &&str| matches!(value(token), Value::Str(_));
        let is_mixed = |line: &Vec<&str>| line.iter().any(is_word) && !line.iter().all(is_word);
        let counts = |line: &Vec<&str>| {
            line.first().and_then(|it| it.parse().ok()) == line.len().checked_sub(1)
        };
        let is_fixed = lines.iter().all(|line| line.len() == count);
        if is_fixed && (count < 2 || lines.iter().all(is_mixed)) {
            Self::Tokens(count)
        } else if lines.iter().all(|line| !line.is_empty() && counts(line)) {
            Self::Counted
        } else if is_fixed && count <= 4 && !is_announced {
            Self::Tokens(count)
        } else {
            Self::List
        }
    }

    /// Learns from the lines at these positions, each of which is in one example.
    fn learn(found: &[(&[&str], usize)]) -> Self {
        let lines = Vec::from_iter(found.iter().map(|&(lines, at)| tokens(lines[at])));
        let mut pairs = found.iter().zip(&lines);
        let is_spaced = pairs.clone().any(|(&(all, at), line)| line.join(" ") != all[at]);
        let is_announced = pairs.all(|(&(all, at), line)| mentions(&all[..at], line.len()));
        let is_prose = lines.iter().flatten().all(|token| matches!(value(token), Value::Str(_)));
        match Self::of_tokens(&lines, is_announced) {
            Self::List if is_prose && !is_announced => Self::Text,
            _ if is_spaced && is_prose => Self::Text,
            line => line,
        }
    }

    fn width(self) -> usize {
        match self {
            Self::Tokens(count) => count,
            Self::Text | Self::List => 1,
            Self::Counted => 2,
        }
    }

    fn fields(self, text: &str, tokens: &[&str]) -> Vec<Value> {
        let mut values = tokens.iter().map(|token| value(token));
        match self {
            Self::Text => vec![Value::Str(text.into())],
            Self::Tokens(_) => values.collect(),
            Self::List => vec![Value::List(values.collect())],
            Self::Counted => {
                values.next().into_iter().chain([Value::List(values.collect())]).collect()
            }
        }
    }
}

fn mentions(lines: &[&str], number: usize) -> bool {
    lines.iter().flat_map(|line| tokens(line)).any(|token| token.parse() == Ok(number))
}

/// Finds the numbers of lines in the head, in a row and in the tail.
fn sections(examples: &[Vec<&str>]) -> [usize; 3] {
    let least = examples.iter().map(Vec::len).min().unwrap_or(0);
    let heads = 1..=least.min(MOST_LINES);
    let options = heads
        .flat_map(|head| (1..=MOST_LINES).flat_map(move |row| [[head, row, 0], [head, row, 1]]));
    let is_counted = |&[head, row, tail]: &[usize; 3]| {
        let rows =
            |lines: &Vec<&str>| lines.len().checked_sub(head + tail).filter(|it| it % row == 0);
        examples.iter().any(|lines| lines.len() > head + tail)
            && examples
                .iter()
                .all(|it| rows(it).is_some_and(|rows| mentions(&it[..head], rows / row)))
    };
    if let Some(counted) = options.into_iter().find(is_counted) {
        return counted;
    } else if least <= 2 * MOST_LINES && examples.iter().all(|lines| lines.len() == least) {
        return [least, 0, 0];
    }
    let tail = usize::from(least > 0 && examples.iter().all(|it| it.last() == examples[0].last()));
    // The first line is no row if it is of another make than all the later ones.
    let make =
        |line: &str| Vec::from_iter(tokens(line).into_iter().map(|it| it.parse::<f64>().is_ok()));
    let stands_out = |lines: &Vec<&str>| {
        lines[1..lines.len() - tail].iter().all(|it| make(it) != make(lines[0]))
    };
    [usize::from(least > tail && examples.iter().all(stands_out)), 1, tail]
}

fn fields_of(layout: &[Line], lines: &[&str]) -> Vec<Value> {
    layout.iter().zip(lines).flat_map(|(line, text)| line.fields(text, &tokens(text))).collect()
}

impl Layout {
    pub fn learn(cases: &[Case]) -> Self {
        let examples: Vec<Vec<&str>> =
            cases.iter().map(|it| judging::stdin(it).lines().collect()).collect();
        let [head, row, tail] = sections(&examples);
        let line = |positions: &dyn Fn(usize) -> Vec<usize>| {
            let each = examples
                .iter()
                .flat_map(|it| positions(it.len()).into_iter().map(|at| (&it[..], at)));
            Line::learn(&Vec::from_iter(each))
        };
        let arguments = Vec::from_iter(cases.iter().map(judging::argv));
        let all = examples.iter().flatten().flat_map(|line| tokens(line));
        let mut decimals = Vec::from_iter(all.chain(arguments.concat()).filter_map(decimals));
        decimals.dedup();
        Self {
            arguments: Line::of_tokens(&arguments, false),
            head: (0..head).map(|at| line(&|_| vec![at])).collect(),
            row: (0..row)
                .map(|at| line(&|end| (head + at..end - tail).step_by(row).collect()))
                .collect(),
            tail: (0..tail).map(|_| line(&|end| vec![end - 1])).collect(),
            decimals: decimals.pop().filter(|_| decimals.is_empty()),
        }
    }

    /// Takes the fields of one line, and spells its tokens.
    fn spell(&self, line: Line, fields: &mut &[Value]) -> Vec<String> {
        let own = fields.split_off(..line.width().min(fields.len())).unwrap_or_default();
        let values = own.iter().flat_map(|it| it.items().unwrap_or(std::slice::from_ref(it)));
        let token = |value: &Value| match (value, self.decimals) {
            (Value::Str(text), _) => text.clone(),
            (Value::Float(number), Some(decimals)) => format!("{number:.decimals$}"),
            _ => value.to_string(),
        };
        values.map(token).collect()
    }

    fn spell_lines(&self, lines: &[Line], fields: &mut &[Value]) -> String {
        lines.iter().map(|&line| self.spell(line, fields).join(" ") + "\n").collect()
    }

    fn has_plain_rows(&self) -> bool {
        self.row.iter().map(|line| line.width()).sum::<usize>() == 1
    }
}

impl Form for Layout {
    fn input(&self, case: &Case) -> Value {
        let lines = Vec::from_iter(judging::stdin(case).lines());
        let (head, rest) = lines.split_at(self.head.len().min(lines.len()));
        let (body, tail) = rest.split_at(rest.len().saturating_sub(self.tail.len()));
        let row = |lines: &[&str]| match fields_of(&self.row, lines) {
            mut only if only.len() == 1 && self.has_plain_rows() => only.remove(0),
            fields => Value::Tuple(fields),
        };
        let rows = (!self.row.is_empty())
            .then(|| Value::List(body.chunks(self.row.len()).map(row).collect()));
        let (arguments, head) =
            (self.arguments.fields("", &judging::argv(case)), fields_of(&self.head, head));
        Value::Tuple([arguments, head, Vec::from_iter(rows), fields_of(&self.tail, tail)].concat())
    }

    fn step(&self, mut input: &[Value]) -> Step {
        let arguments =
            self.spell(self.arguments, &mut input).into_iter().map(Value::Str).collect();
        let mut stdin = self.spell_lines(&self.head, &mut input);
        let body = if self.row.is_empty() { None } else { input.split_off_first() };
        for row in body.and_then(Value::items).unwrap_or_default() {
            let fields = row.items().filter(|_| !self.has_plain_rows());
            stdin += &self.spell_lines(&self.row, &mut fields.unwrap_or(std::slice::from_ref(row)));
        }
        stdin += &self.spell_lines(&self.tail, &mut input);
        Step::call(RUN, vec![Value::Str(stdin), Value::List(arguments)])
    }

    fn name(&self, field: usize) -> String {
        let of_line = |(line, name): (Line, String)| match line {
            Line::Tokens(count) if count != 1 => {
                (1..=count).map(|at| format!("value {at} of {name}")).collect()
            }
            Line::Counted => vec![format!("the count in {name}"), format!("the rest of {name}")],
            _ => vec![name],
        };
        let head = self.head.iter().zip(1..).map(|(&line, at)| (line, format!("line {at}")));
        let body = (!self.row.is_empty()).then(|| (Line::List, "the list of rows".into()));
        let tail = self.tail.iter().map(|&line| (line, "the last line".into()));
        let lines = [(self.arguments, "the command line".into())]
            .into_iter()
            .chain(head)
            .chain(body)
            .chain(tail);
        lines.flat_map(of_line).nth(field).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_layout_is_found_and_spelt_again_as_it_was() {
        for (examples, last) in [
            (["3 4\n", "10 -2\n"], "(10, -2)"),
            (["2\n5 6\n", "3\n1 2 3\n"], "(3, [1, 2, 3])"),
            (["1 7\n", "3 1 2 3\n"], "(3, [1, 2, 3])"),
            (["1\n5\n", "2\n7\n8\n"], "(2, [7, 8])"),
            (["1\nann\n5\n", "2\nbo\n7\ncy\n8\n"], r#"(2, [("bo", 7), ("cy", 8)])"#),
            (["1\n2\n4 5\n", "2\n1\n7\n3\n8 9 1\n"], "(2, [(1, [7]), (3, [8, 9, 1])])"),
            (["5\nend\n", "7\n8\nend\n"], r#"([7, 8], "end")"#),
            (["a b c\n", "to  be\n"], r#"("to  be",)"#),
            (["1.50\n007\n", "12.00\n010\n"], r#"(12.0, "010")"#),
            (["", "7\n8\n"], "([7, 8],)"),
        ] {
            let cases = examples.map(|stdin| judging::case("", stdin, &[], None));
            let layout = Layout::learn(&cases);
            assert_eq!(layout.input(&cases[1]).to_string(), last);
            for case in &cases {
                assert_eq!(layout.step(layout.input(case).items().unwrap()), case.steps[0]);
            }
        }
    }
}

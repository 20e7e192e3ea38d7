//! Encodes values as the bytes that cross between the coordinator and a child.

use crate::model::Value;
use crate::platform::frames::frame;

/// An encoded call starts with this byte. Its target and its arguments follow.
pub const CALL: u8 = 1;

/// A child sends this byte when it has finished a batch.
pub const DONE: u8 = 0xA2;

/// An encoded value starts with a tag. Text and containers then give their length in four bytes.
pub mod tag {
    pub const NONE: u8 = 0;
    pub const FALSE: u8 = 1;
    pub const TRUE: u8 = 2;
    pub const INT: u8 = 3;
    pub const STR: u8 = 4;
    pub const LIST: u8 = 5;
    /// A row is a list of integers that take one signed byte each, as the rows of a board do.
    pub const ROW: u8 = 6;
    pub const OTHER_FALSY: u8 = 7;
    pub const OTHER_TRUTHY: u8 = 8;
    pub const BIG: u8 = 9;
    pub const FLOAT: u8 = 10;
    pub const BYTES: u8 = 11;
    pub const TUPLE: u8 = 12;
    pub const SET: u8 = 13;
    pub const DICT: u8 = 14;
    /// Three strings and a value follow, as in `Recipe`. Only the coordinator sends this.
    pub const MADE: u8 = 15;
}

/// Containers may nest this deeply.
pub const DEEPEST: usize = 32;

pub fn put_counted(out: &mut Vec<u8>, tag: u8, count: usize, bytes: &[u8]) {
    out.push(tag);
    out.extend((count as u32).to_le_bytes());
    out.extend(bytes);
}

pub fn put_int(out: &mut Vec<u8>, number: i64) {
    out.push(tag::INT);
    out.extend(number.to_le_bytes());
}

pub fn put_other(out: &mut Vec<u8>, kind: &str, truthy: bool) {
    let tag = if truthy { tag::OTHER_TRUTHY } else { tag::OTHER_FALSY };
    put_counted(out, tag, kind.len(), kind.as_bytes());
}

pub fn put_arguments(out: &mut Vec<u8>, args: &[Value]) {
    out.extend((args.len() as u32).to_le_bytes());
    args.iter().for_each(|argument| put_value(out, argument));
}

/// Encodes the arguments of some calls, so that a suite can be hashed by them.
pub fn encode_arguments<'a>(calls: impl Iterator<Item = &'a [Value]>) -> Vec<u8> {
    let encoded = |args| {
        let mut body = Vec::new();
        put_arguments(&mut body, args);
        frame(&body)
    };
    Vec::from_iter(calls.map(encoded).chain([frame(&[])])).concat()
}

pub fn put_value(out: &mut Vec<u8>, value: &Value) {
    match value {
        Value::None => out.push(tag::NONE),
        Value::Bool(truth) => out.push(if *truth { tag::TRUE } else { tag::FALSE }),
        Value::Int(number) => put_int(out, *number),
        Value::Str(text) => put_counted(out, tag::STR, text.len(), text.as_bytes()),
        Value::Big(digits) => put_counted(out, tag::BIG, digits.len(), digits.as_bytes()),
        Value::Bytes(bytes) => put_counted(out, tag::BYTES, bytes.len(), bytes),
        Value::Float(number) => out.extend([tag::FLOAT].into_iter().chain(number.to_le_bytes())),
        Value::Tuple(items) | Value::Set(items) => {
            let tag = if matches!(value, Value::Set(_)) { tag::SET } else { tag::TUPLE };
            put_counted(out, tag, items.len(), &[]);
            items.iter().for_each(|item| put_value(out, item));
        }
        Value::Dict(pairs) => {
            put_counted(out, tag::DICT, pairs.len(), &[]);
            pairs.iter().flat_map(|(k, v)| [k, v]).for_each(|item| put_value(out, item));
        }
        Value::Made(recipe) => {
            out.push(tag::MADE);
            for text in [&recipe.module, &recipe.before, &recipe.after] {
                out.extend(frame(text.as_bytes()));
            }
            put_value(out, &recipe.data);
        }
        Value::Other { kind, truthy } => put_other(out, kind, *truthy),
        Value::List(items) => {
            let small = |item: &Value| match item {
                Value::Int(number) => i8::try_from(*number).ok().map(i8::cast_unsigned),
                _ => None,
            };
            if items.iter().all(|item| small(item).is_some()) {
                put_counted(out, tag::ROW, items.len(), &[]);
                out.extend(items.iter().filter_map(small));
            } else {
                put_counted(out, tag::LIST, items.len(), &[]);
                items.iter().for_each(|item| put_value(out, item));
            }
        }
    }
}

/// Reads encoded values. Every method gives None on bytes that are not well formed.
pub struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    /// Reads a count of items, each of which takes a byte at least.
    pub fn count(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(self.array()?) as usize).filter(|&count| count <= self.0.len())
    }

    pub fn counted(&mut self) -> Option<&'a [u8]> {
        let count = self.count()?;
        self.0.split_off(..count)
    }

    pub fn text(&mut self) -> Option<String> {
        Some(String::from_utf8_lossy(self.counted()?).into_owned())
    }

    /// One level more is allowed than a value has, for the list of arguments after a call.
    fn items(&mut self, depth: usize) -> Option<Vec<Value>> {
        (0..self.count().filter(|_| depth <= DEEPEST)?).map(|_| self.value(depth + 1)).collect()
    }

    pub fn value(&mut self, depth: usize) -> Option<Value> {
        Some(match self.byte()? {
            tag::NONE => Value::None,
            tag::FALSE => Value::Bool(false),
            tag::TRUE => Value::Bool(true),
            tag::INT => Value::Int(i64::from_le_bytes(self.array()?)),
            tag::STR => Value::Str(self.text()?),
            tag::BIG => Value::Big(self.text().filter(|text| {
                text.bytes().all(|b| b.is_ascii_hexdigit() || b"-x".contains(&b))
            })?),
            tag::FLOAT => Value::Float(f64::from_le_bytes(self.array()?)),
            tag::BYTES => Value::Bytes(self.counted()?.to_vec()),
            tag::LIST => Value::List(self.items(depth)?),
            tag::TUPLE => Value::Tuple(self.items(depth)?),
            tag::SET => Value::Set(self.items(depth)?),
            tag::DICT if depth <= DEEPEST => Value::Dict(
                (0..self.count()?)
                    .map(|_| self.value(depth + 1).zip(self.value(depth + 1)))
                    .collect::<Option<_>>()?,
            ),
            tag::ROW => {
                let number = |byte: &u8| Value::Int(byte.cast_signed().into());
                Value::List(self.counted()?.iter().map(number).collect())
            }
            tag::OTHER_FALSY => Value::Other { kind: self.text()?, truthy: false },
            tag::OTHER_TRUTHY => Value::Other { kind: self.text()?, truthy: true },
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::fuzz;

    #[test]
    fn fuzz_values_survive_the_wire_and_damage_never_panics() {
        let row = Value::List([-128, 0, 127].map(Value::Int).into());
        let other = Value::Other { kind: "set".into(), truthy: true };
        let key = Value::Tuple(vec![Value::Float(0.5), Value::Bytes(vec![255])]);
        let dict = Value::Dict(vec![(key, Value::Set(vec![Value::Big("-0xff".into())]))]);
        let value =
            Value::List(vec![row, Value::Int(1 << 40), Value::Str("é".into()), other, dict]);
        let mut bytes = Vec::new();
        put_value(&mut bytes, &value);
        assert_eq!(Cursor(&bytes).value(0), Some(value));
        for cut in 0..bytes.len() {
            assert_eq!(Cursor(&bytes[..cut]).value(0), None);
        }
        for damaged in fuzz::damaged(&[bytes]) {
            let Some(value) = Cursor(&damaged).value(0) else { continue };
            let mut again = Vec::new();
            put_value(&mut again, &value);
            assert_eq!(Cursor(&again).value(0).map(|it| it.to_json()), Some(value.to_json()));
        }
    }

    #[test]
    fn endless_nesting_is_refused() {
        let nested = [tag::LIST, 1, 0, 0, 0].repeat(100_000);
        assert_eq!(Cursor(&nested).value(0), None);
    }
}

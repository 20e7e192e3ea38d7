//! Gives ranks, medals and points for golf.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::leaderboard::{Golfer, Hole, Ranked, Standing, Total};
use crate::model::leaderboard::{LEADERBOARD_FORMAT, Leaderboard};
use crate::model::{Excerpt, Rng, Unit};
use crate::rubric::{Question, Rubric};

const MEDALS: [&str; 3] = ["gold", "silver", "bronze"];
const COLOURS: &str = "Amber Azure Bronze Cedar Coral Crimson Golden Hazel Indigo Ivory Jade Lilac Maple Olive Russet Silver Slate Teal Umber Violet";
const BIRDS: &str = "Albatross Avocet Condor Crane Curlew Eagle Egret Falcon Finch Heron Ibis Kestrel Lark Osprey Petrel Plover Puffin Raven Swift Wren";

/// Makes the golfers of a class, from their ids and names.
pub fn golfers<'a>(
    rubric: &Rubric,
    class: impl Iterator<Item = (&'a String, &'a Option<String>)>,
) -> BTreeMap<String, Golfer> {
    let mut golfers =
        BTreeMap::from_iter(class.map(|(id, name)| (id.clone(), golfer(rubric, id, name))));
    let mut namesakes: BTreeMap<String, Vec<&mut Golfer>> = BTreeMap::new();
    for golfer in golfers.values_mut() {
        namesakes
            .entry(golfer.name.as_ref().unwrap_or(&golfer.id).to_lowercase())
            .or_default()
            .push(golfer);
    }
    for alike in namesakes.into_values().filter(|alike| alike.len() > 1) {
        alike.into_iter().zip(1..).for_each(|(golfer, number)| golfer.namesake = Some(number));
    }
    golfers
}

pub fn golfer(rubric: &Rubric, id: &str, name: &Option<String>) -> Golfer {
    let mut rng = Rng::new(rubric.seed(), &format!("pseudonym {id}"));
    let [colour, bird] = [COLOURS, BIRDS].map(|words| *rng.pick(&Vec::from_iter(words.split(' '))));
    let pseudonym = format!("{colour} {bird} {}", 1000 + rng.below(9000));
    Golfer { id: id.into(), name: name.clone(), pseudonym, namesake: None }
}

/// Joins the text that counted.
pub fn code(excerpts: &[Excerpt]) -> String {
    let counted = excerpts.iter().filter(|excerpt| excerpt.counted);
    Vec::from_iter(counted.map(|excerpt| excerpt.text.trim_end_matches('\n'))).join("\n")
}

/// Finds each golfer's shortest entry, as a position in `entries` and a rank. An entry is a golfer
/// and a length. Equal lengths share a rank, and keep their order.
pub fn places(entries: &[(&str, usize)]) -> Vec<(usize, usize)> {
    let mut best: Vec<usize> = (0..entries.len()).collect();
    best.sort_by_key(|&at| entries[at].1);
    let mut seen = BTreeSet::new();
    best.retain(|&at| seen.insert(entries[at].0));
    let rank = |at: usize| 1 + best.partition_point(|&other| entries[other].1 < entries[at].1);
    best.iter().map(|&at| (at, rank(at))).collect()
}

/// An entry of such a rank must be proved, or survive the deep search.
pub fn has_medal(rank: usize) -> bool {
    rank <= MEDALS.len()
}

/// `standings` are in the order in which they were handed in.
pub fn hole(question: &Question, unit: Unit, standings: &[Standing]) -> Hole {
    let places =
        places(&Vec::from_iter(standings.iter().map(|s| (s.golfer.id.as_str(), s.length))));
    let record = places.first().map_or(0, |&(at, _)| standings[at].length);
    let mut by_golfer: BTreeMap<&str, BTreeMap<usize, &Standing>> = BTreeMap::new();
    for standing in standings {
        by_golfer
            .entry(&standing.golfer.id)
            .or_default()
            .entry(standing.length)
            .or_insert(standing);
    }
    let ranked = |(at, rank): (usize, usize)| {
        let standing = standings[at].clone();
        let points = (2000 * record + standing.length) / (2 * standing.length).max(1);
        let medal = MEDALS.get(rank - 1).copied().filter(|_| standing.hunted);
        let longer = by_golfer[&*standing.golfer.id].values().skip(1);
        let path = longer.rev().map(|&it| it.clone()).collect();
        let packed = is_packed(standing.source.as_ref().unwrap_or(&standing.code));
        Ranked { rank, points, medal, packed, path, standing }
    };
    Hole {
        id: question.id.clone(),
        function: question.function().into(),
        unit,
        par: question.par.filter(|_| unit == question.length.unit),
        entries: places.into_iter().map(ranked).collect(),
        rejected: Vec::new(),
        records: Vec::new(),
    }
}

/// Tells whether the code runs text that it first decodes.
fn is_packed(code: &str) -> bool {
    let has_any = |words: &[&str]| words.iter().any(|word| code.contains(word));
    let is_dense = 4 * code.chars().filter(|c| !c.is_ascii()).count() > code.chars().count();
    let decodes =
        ["bytes(", "decode(", "encode(", "decompress(", "to_bytes(", "fromhex(", "chr(", "ord("];
    has_any(&["exec", "eval"]) && (is_dense || has_any(&decodes))
}

pub fn leaderboard(
    title: &str,
    questions: Vec<Hole>,
    class: &BTreeMap<String, Golfer>,
) -> Leaderboard {
    let mut sums: BTreeMap<&str, Total> = BTreeMap::new();
    for entry in questions.iter().flat_map(|hole| &hole.entries) {
        let golfer = &entry.standing.golfer;
        let nothing = Total { rank: 0, golfer: golfer.clone(), points: 0 };
        sums.entry(&golfer.id).or_insert(nothing).points += entry.points;
    }
    let mut totals: Vec<Total> = sums.into_values().collect();
    totals.sort_by_key(|total| std::cmp::Reverse(total.points));
    for at in 0..totals.len() {
        totals[at].rank = 1 + totals.partition_point(|other| other.points > totals[at].points);
    }
    let names =
        class.values().flat_map(|it| [&it.id].into_iter().chain(&it.name)).cloned().collect();
    let left_out = Vec::new();
    Leaderboard {
        format: LEADERBOARD_FORMAT,
        title: title.into(),
        questions,
        totals,
        left_out,
        names,
    }
}

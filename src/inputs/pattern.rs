//! Holds what all of a question's examples have in common, and says how an input departs from that.

use std::collections::BTreeSet;

use super::feature::{Departure, Feature, Relation, Turn, Weight};
use super::members::members;
use super::observe::features;
use super::shape::Shape;
use crate::model::Value;

pub struct Pattern {
    pub(super) root: Shape,
}

impl Pattern {
    /// Each example is a tuple. `vocabularies` are sets of words that belong together.
    pub fn learn(examples: &[Value], vocabularies: &[Vec<String>]) -> Self {
        let rows = Vec::from_iter(examples.iter().filter_map(Value::items));
        // Words that one place draws on are good at any other that shares some of them.
        let mut vocabularies = vocabularies.to_vec();
        collect_words(&Shape::of_records(&rows, false, &vocabularies), &mut vocabularies);
        let mut root = Shape::of_records(&rows, false, &vocabularies);
        examples.iter().for_each(|example| note_features(&mut root, example));
        free_counts(&mut root);
        Self { root }
    }

    /// Lists the departures of an input, with the weightiest last.
    pub fn departures(&self, input: &Value) -> Vec<Departure> {
        let mut found = BTreeSet::new();
        find_departures(&self.root, input, &mut Vec::new(), &mut found);
        let mut found = Vec::from_iter(found);
        found.sort_by_key(|departure| departure.weight);
        found
    }

    /// Tells whether no departure of an input weighs more than this.
    pub fn allows(&self, input: &Value, most: Weight) -> bool {
        self.departures(input).last().is_none_or(|worst| worst.weight <= most)
    }
}

fn collect_words(shape: &Shape, vocabularies: &mut Vec<Vec<String>>) {
    vocabularies.extend((!shape.text.words.is_empty()).then(|| shape.text.words.clone()));
    let within = shape.fields.iter().chain(shape.items.as_deref());
    within.for_each(|shape| collect_words(shape, vocabularies));
}

/// A number that never passes some length most likely counts items, and so may come down to 1.
fn free_counts(shape: &mut Shape) {
    for feature in &shape.features {
        if let Feature::Related(a, Relation::BelowLength | Relation::EqualsLength, b) = *feature
            && !shape.features.contains(&Feature::Related(a, Relation::AboveLength, b))
            && let Some(field) = shape.fields.get_mut(a)
        {
            field.may_be_small = true;
        }
    }
    shape.fields.iter_mut().chain(shape.items.as_deref_mut()).for_each(free_counts);
}

fn note_features(shape: &mut Shape, value: &Value) {
    let found = features(shape, value);
    shape.features.extend(found);
    for (at, member) in shape.within(value).iter().enumerate() {
        shape.member_mut(at).into_iter().for_each(|shape| note_features(shape, member));
    }
}

fn find_departures(
    shape: &Shape,
    value: &Value,
    place: &mut Vec<Turn>,
    found: &mut BTreeSet<Departure>,
) {
    let (mut has_new_letter, mut has_new_layout) = (false, false);
    for feature in features(shape, value).into_iter().filter(|it| !shape.features.contains(it)) {
        // A new type, character or layout brings other new features with it, which say no more.
        let is_implied = match feature {
            Feature::Layout | Feature::Alphabet => has_new_letter,
            Feature::Neighbours(..) => has_new_layout,
            _ => false,
        };
        let Some(weight) = weight(shape, value, &feature).filter(|_| !is_implied) else { continue };
        let is_new_type = matches!(feature, Feature::Type(_));
        has_new_letter |= matches!(feature, Feature::Character(_) | Feature::Alphabet);
        has_new_layout |= feature == Feature::Layout;
        // One question to the teacher does for all the signs.
        let is_sign =
            matches!(feature, Feature::Character(it) if it != ' ' && !it.is_alphanumeric());
        let feature = if is_sign { Feature::Character('.') } else { feature };
        found.insert(Departure { place: place.clone(), feature, weight });
        if is_new_type {
            // What is nested more deeply than in any example must still be like what is here.
            let leaves = value.parts().skip(1).filter(|part| members(part).is_none());
            return leaves.for_each(|leaf| find_departures(shape, leaf, place, found));
        }
    }
    for (at, member) in shape.within(value).iter().enumerate() {
        let Some(inner) = shape.member(at) else { continue };
        place.push(if shape.items.is_some() { Turn::Item } else { Turn::Field(at) });
        find_departures(inner, member, place, found);
        place.pop();
    }
}

/// Weighs a feature that no example has. It is None if that is most likely chance.
fn weight(shape: &Shape, value: &Value, feature: &Feature) -> Option<Weight> {
    Some(match *feature {
        Feature::Larger(None) | Feature::Smaller(None) | Feature::Longer(None) => Weight::Slight,
        Feature::Shorter | Feature::Code => Weight::Slight,
        Feature::Smaller(_) => Weight::Smaller,
        // A generator often makes long lists of one length for no reason.
        Feature::Length(usual) if usual > 4 && value.items().is_some_and(|it| it.len() < usual) => {
            Weight::Smaller
        }
        Feature::Zero | Feature::Empty | Feature::Length(_) => Weight::Least,
        Feature::Related(a, relation, b) => return weight_of_relation(shape, a, relation, b),
        _ => Weight::Real,
    })
}

fn weight_of_relation(shape: &Shape, a: usize, relation: Relation, b: usize) -> Option<Weight> {
    use Relation::*;
    let is_seen = |relation| shape.features.contains(&Feature::Related(a, relation, b));
    let first = shape.fields.get(a)?;
    match relation {
        // A number that is larger than a length in any example is not bounded by it.
        BelowLength | EqualsLength if is_seen(AboveLength) => None,
        // Numbers that never include 0 are no indices, however small they are.
        NoIndex if !first.holds_zero() => None,
        HoldsAbove if first.items.as_ref()?.lengths.is_none() => None,
        AsLong if is_seen(Shorter) && is_seen(Longer) => None,
        In | AsLong => Some(Weight::Slight),
        _ => Some(Weight::Real),
    }
}

//! Defines the part of an earlier `results.json` that a new run is compared with.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};

use super::{Override, Points, QuestionRecord, Status};

#[derive(Default, Deserialize)]
pub struct EarlierResults {
    pub ninehole: String,
    pub python: String,
    pub rubric_hash: String,
    pub questions: Vec<QuestionRecord>,
    #[serde(deserialize_with = "by_id")]
    pub students: BTreeMap<String, EarlierStudent>,
}

#[derive(Deserialize)]
pub struct EarlierStudent {
    id: String,
    pub submission: Option<String>,
    pub lateness: Option<super::Lateness>,
    pub total: Option<Points>,
    pub answers: Vec<EarlierAnswer>,
}

#[derive(Deserialize)]
pub struct EarlierAnswer {
    pub question: String,
    pub status: Status,
    points: Option<Points>,
    bonus: Option<Points>,
    pub fingerprint: Option<String>,
    #[serde(rename = "override")]
    pub overridden: Option<Override>,
}

impl EarlierStudent {
    pub fn answer(&self, question: &str) -> Option<&EarlierAnswer> {
        self.answers.iter().find(|answer| answer.question == question)
    }
}

impl EarlierAnswer {
    pub fn mark(&self) -> Option<Points> {
        Some(self.points? + self.bonus?)
    }
}

fn by_id<'de, D: Deserializer<'de>>(list: D) -> Result<BTreeMap<String, EarlierStudent>, D::Error> {
    let students = Vec::<EarlierStudent>::deserialize(list)?;
    Ok(students.into_iter().map(|student| (student.id.clone(), student)).collect())
}

//! Reads `submission_<id>/` folders, and `submission_metadata.yml`, which says whose each is.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::parts::{is_number, part};
use crate::files;
use crate::submissions::{Submission, file::SubmittedFile};

pub const METADATA: &str = "submission_metadata.yml";

#[derive(Deserialize)]
struct Record {
    #[serde(rename = ":submitters")]
    submitters: Vec<Submitter>,
    #[serde(rename = ":created_at")]
    created: Option<String>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name")]
    name: Option<String>,
    #[serde(rename = ":sid")]
    sid: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

pub fn take(entries: &mut Vec<SubmittedFile>) -> Vec<Submission> {
    let Some(metadata) = entries.iter().find(|entry| entry.path == [METADATA]) else {
        return Vec::new();
    };
    let records: BTreeMap<String, Record> = (metadata.read(128).ok())
        .and_then(|bytes| serde_yaml::from_str(&files::decode(&bytes)).ok())
        .unwrap_or_default();
    // A placeholder such as "N/A" is nobody's id.
    let mut holders: BTreeMap<&Option<String>, BTreeSet<_>> = BTreeMap::new();
    for who in records.values().flat_map(|record| &record.submitters) {
        holders.entry(&who.sid).or_default().insert((&who.name, &who.email));
    }
    let mut parts = Vec::new();
    entries.retain(|entry| {
        let folder = &entry.path[0];
        if !folder.strip_prefix("submission_").is_some_and(is_number) {
            return true;
        }
        let mut anonymous = part(folder.clone(), entry.clone(), 1, "");
        let Some(record) = records.get(folder).filter(|record| !record.submitters.is_empty())
        else {
            anonymous.notes.push(format!("{METADATA} is damaged, or does not say whose this is"));
            parts.push(anonymous);
            return false;
        };
        // Each member of a group gets a row.
        for who in &record.submitters {
            let sid = who.sid.iter().filter(|_| holders[&who.sid].len() == 1);
            let mut ids = sid.chain(&who.email).filter(|id| !id.is_empty()).cloned();
            parts.push(Submission {
                id: ids.next().unwrap_or(folder.clone()),
                aliases: ids.collect(),
                name: who.name.clone(),
                submitted: record.created.as_ref().map(|when| when.chars().take(19).collect()),
                timestamp: record.created.clone(),
                ..anonymous.clone()
            });
        }
        false
    });
    parts
}

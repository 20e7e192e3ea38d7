//! `submission_<id>/` folders, and `submission_metadata.yml`, which says whose each is.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Entry, Submission, part};
use crate::model::text;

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

pub fn take(entries: &mut Vec<Entry>) -> Vec<Submission> {
    let is_metadata =
        |entry: &&Entry| entry.name() == "submission_metadata.yml" && entry.path.len() <= 3;
    let Some(metadata) = entries.iter().find(is_metadata) else { return Vec::new() };
    let root = metadata.path[..metadata.path.len() - 1].to_vec();
    // Without the metadata the folders' own names still give each submission a row.
    let records: BTreeMap<String, Record> = (metadata.read(128).ok())
        .and_then(|bytes| serde_yaml::from_str(&text::decode(&bytes)).ok())
        .unwrap_or_default();
    let mut parts = Vec::new();
    entries.retain(|entry| {
        let inside = entry.path.strip_prefix(&root[..]).and_then(<[String]>::first);
        let Some(folder) =
            inside.filter(|name| name.strip_prefix("submission_").is_some_and(super::is_number))
        else {
            return true;
        };
        let anonymous = part(folder.clone(), entry.clone(), root.len() + 1, "");
        let Some(record) = records.get(folder).filter(|record| !record.submitters.is_empty())
        else {
            parts.push(anonymous);
            return false;
        };
        // Each member of a group gets a row.
        for who in &record.submitters {
            let mut ids =
                [&who.sid, &who.email].into_iter().flatten().filter(|id| !id.is_empty()).cloned();
            parts.push(Submission {
                id: ids.next().unwrap_or(folder.clone()),
                aliases: ids.collect(),
                name: who.name.clone(),
                submitted: record.created.as_ref().map(|when| when.chars().take(19).collect()),
                ..anonymous.clone()
            });
        }
        false
    });
    parts
}

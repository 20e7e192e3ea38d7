//! Keeps the contest in SQLite. A write has reached the disk by the time it returns.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};

use crate::model::{Answer, Error, Proof, Result, Status, os_error};

const VERSION: u32 = 2;
/// Each of these takes the database from the version that is its position to the next.
const MIGRATIONS: [&str; VERSION as usize] =
    [include_str!("schema.sql"), include_str!("migration-2.sql")];
/// Without a write-ahead log, the one file holds the whole contest, however the server is stopped.
const WRITING_MODES: &str = "PRAGMA journal_mode = DELETE; PRAGMA synchronous = FULL;";

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Settings {
    pub open: bool,
    /// The deadline is in milliseconds since 1970.
    pub deadline: Option<i64>,
    pub revealed: bool,
    pub pseudonyms: bool,
    /// The code has been on show at some time.
    pub was_revealed: bool,
    /// This token shows only the leaderboard, so it is kept as it is.
    pub spectator: String,
    /// Each hole's entries were judged by the rules and the cases that have these fingerprints.
    pub holes: BTreeMap<String, [String; 2]>,
    /// In these holes a grown case has demoted an entry. It is not saved, so everybody's best is searched.
    pub doubted: BTreeSet<String>,
    /// Version 1 has such fingerprints only for all the holes together.
    pub rules: String,
    pub cases: String,
}

impl Settings {
    pub fn is_open_at(&self, time: i64) -> bool {
        self.open && self.deadline.is_none_or(|deadline| time < deadline)
    }
}

#[derive(Clone)]
pub struct Member {
    pub id: String,
    pub name: Option<String>,
    pub token_hash: String,
    pub removed: bool,
    /// A link is known until the server stops, and is never stored.
    pub link: Option<String>,
}

#[derive(Default)]
pub struct ContestEntry {
    pub number: i64,
    pub golfer: String,
    pub question: String,
    pub source: String,
    pub received: i64,
    pub due: bool,
    pub answer: Option<Answer>,
    pub hunted: bool,
    pub removed: bool,
    /// Its golfer must be told this besides the verdict.
    pub notice: Option<String>,
    /// This says why it has no verdict after its first run, and is not stored.
    pub progress: Option<&'static str>,
}

impl ContestEntry {
    /// Returns the entry's length in the hole's first or second unit, if it is correct.
    pub fn score(&self, unit: usize) -> Option<usize> {
        let answer = self.answer.as_ref().filter(|answer| answer.status == Status::Correct)?;
        if unit == 0 { answer.length } else { answer.other_length }
    }

    pub fn proof(&self) -> Option<&Proof> {
        self.answer.as_ref()?.proof.as_ref()
    }
}

pub struct Store {
    path: PathBuf,
    connection: Connection,
    /// A database that is only read stays at its version.
    version: u32,
    /// The one server that may write holds this lock.
    _lock: Option<File>,
}

impl Store {
    /// Opens and locks the database, and makes it if there is none.
    pub fn for_serving(path: &Path) -> Result<Self> {
        let private = |path: &Path| {
            let file = crate::platform::create_private(path);
            file.map_err(|cause| unusable(path, format!("cannot be opened: {}", os_error(&cause))))
        };
        let lock = private(&path.with_added_extension("lock"))?;
        // If a server is killed as it starts a worker, that holds the lock for a moment longer.
        let start = Instant::now();
        while let Err(std::fs::TryLockError::WouldBlock) = lock.try_lock() {
            if start.elapsed() > Duration::from_secs(2) {
                let cause = "is being served already. Stop that server, or choose another --db.";
                return Err(Error::in_file(path, cause));
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        private(path)?;
        Self::open(path, Some(lock))
    }

    pub fn for_reading(path: &Path) -> Result<Self> {
        path.metadata().map_err(|cause| Error::unreadable(path, &cause))?;
        Self::open(path, None)
    }

    fn open(path: &Path, lock: Option<File>) -> Result<Self> {
        let unfit =
            |why: &dyn Display| unusable(path, format!("is not a contest's database ({why})"));
        let connection = Connection::open(path).map_err(|cause| unfit(&cause))?;
        let ask = |query| -> Result<u32> {
            connection.query_row(query, [], |row| row.get(0)).map_err(|cause| unfit(&cause))
        };
        let version = ask("PRAGMA user_version")?;
        if version > VERSION {
            return Err(Error::later_format(path, version));
        } else if version == 0 && (lock.is_none() || ask("SELECT count(*) FROM sqlite_schema")? > 0)
        {
            return Err(unfit(&"it has no version"));
        }
        let mut store = Self { path: path.to_owned(), connection, version, _lock: lock };
        if store._lock.is_some() {
            let changes = MIGRATIONS[version as usize..].concat();
            let setup = format!(
                "{WRITING_MODES} BEGIN; {changes} PRAGMA user_version = {VERSION}; COMMIT;"
            );
            store.checked(store.connection.execute_batch(&setup))?;
            store.version = VERSION;
        }
        Ok(store)
    }

    fn checked<T>(&self, result: std::result::Result<T, impl Display>) -> Result<T> {
        let advice = "Check the disk's free space and the file's permissions.";
        result.map_err(|cause| Error::Grader(format!("{}: {cause}. {advice}", self.path.display())))
    }

    fn all<T>(&self, query: &str, read: fn(&Row) -> rusqlite::Result<T>) -> Result<Vec<T>> {
        let mut query = self.checked(self.connection.prepare(query))?;
        self.checked(query.query_map([], read).and_then(Iterator::collect))
    }

    pub fn settings(&self) -> Result<Settings> {
        let json: Vec<String> = self.all("SELECT json FROM settings", |row| row.get(0))?;
        self.checked(serde_json::from_str(&json.concat()))
    }

    pub fn members(&self) -> Result<Vec<Member>> {
        let removed = if self.version == 1 { "0" } else { "removed" };
        self.all(&format!("SELECT id, name, token_hash, {removed} FROM golfers"), |row| {
            Ok(Member {
                id: row.get(0)?,
                name: row.get(1)?,
                token_hash: row.get(2)?,
                removed: row.get(3)?,
                link: None,
            })
        })
    }

    /// Reads the entries in the order in which they were received.
    pub fn entries(&self) -> Result<Vec<ContestEntry>> {
        let more = if self.version == 1 { "0, NULL" } else { "removed, notice" };
        let columns =
            format!("number, golfer, question, source, received, due, answer, hunted, {more}");
        self.all(&format!("SELECT {columns} FROM entries ORDER BY number"), |row| {
            let answer =
                row.get::<_, Option<String>>(6)?.and_then(|json| serde_json::from_str(&json).ok());
            Ok(ContestEntry {
                number: row.get(0)?,
                golfer: row.get(1)?,
                question: row.get(2)?,
                source: row.get(3)?,
                received: row.get(4)?,
                due: row.get::<_, bool>(5)? || answer.is_none(),
                answer,
                hunted: row.get(7)?,
                removed: row.get(8)?,
                notice: row.get(9)?,
                progress: None,
            })
        })
    }

    /// Stores a new entry, and gives it its number.
    pub fn add_entry(&self, entry: &mut ContestEntry) -> Result<()> {
        let query = "INSERT INTO entries (golfer, question, source, received) VALUES (?, ?, ?, ?)";
        let values = params![entry.golfer, entry.question, entry.source, entry.received];
        self.checked(self.connection.execute(query, values))?;
        entry.number = self.connection.last_insert_rowid();
        Ok(())
    }

    /// Writes all of these, or none.
    pub fn save<'a>(
        &self,
        settings: Option<&Settings>,
        members: &[Member],
        entries: impl IntoIterator<Item = &'a ContestEntry>,
    ) -> Result<()> {
        let write = || -> std::result::Result<(), Box<dyn std::error::Error>> {
            let batch = self.connection.unchecked_transaction()?;
            if let Some(settings) = settings {
                let json = serde_json::to_string(settings)?;
                batch.execute("UPDATE settings SET json = ?", [json])?;
            }
            for Member { id, name, token_hash, removed, .. } in members {
                let query = "INSERT INTO golfers VALUES (?1, ?2, ?3, ?4) ON CONFLICT (id) DO UPDATE SET name = ?2, token_hash = ?3, removed = ?4";
                batch.execute(query, params![id, name, token_hash, removed])?;
            }
            for entry in entries {
                let answer = entry.answer.as_ref().map(serde_json::to_string).transpose()?;
                let query = "UPDATE entries SET due = ?, answer = ?, hunted = ?, removed = ?, notice = ? WHERE number = ?";
                batch.execute(
                    query,
                    params![
                        entry.due,
                        answer,
                        entry.hunted,
                        entry.removed,
                        entry.notice,
                        entry.number
                    ],
                )?;
            }
            Ok(batch.commit()?)
        };
        self.checked(write())
    }
}

fn unusable(path: &Path, cause: String) -> Error {
    Error::in_file(path, format!("{cause}. Choose another --db."))
}

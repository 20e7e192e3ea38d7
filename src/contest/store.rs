//! The contest's database. A write has reached the disk by the time it returns.

use std::fs::File;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use crate::model::{Answer, Error, Result, Status};

const VERSION: u32 = 1;

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Settings {
    pub open: bool,
    /// In milliseconds since 1970.
    pub deadline: Option<i64>,
    pub revealed: bool,
    pub pseudonyms: bool,
    /// Fingerprints of the rules and the cases that the entries were judged by.
    pub rules: String,
    pub cases: String,
}

#[derive(Clone)]
pub struct Member {
    pub id: String,
    pub name: Option<String>,
    pub token_hash: String,
}

pub struct ContestEntry {
    pub number: i64,
    pub golfer: String,
    pub question: String,
    pub source: String,
    pub received: i64,
    pub due: bool,
    pub answer: Option<Answer>,
    pub hunted: bool,
}

impl ContestEntry {
    /// Its length, if it is correct.
    pub fn score(&self) -> Option<usize> {
        self.answer.as_ref().filter(|answer| answer.status == Status::Correct)?.length
    }
}

pub struct Store {
    path: PathBuf,
    connection: Connection,
    /// Held by the one server that may write.
    _lock: Option<File>,
}

impl Store {
    /// Makes the database if there is none.
    pub fn for_serving(path: &Path) -> Result<Self> {
        let private = |path: &Path| {
            let file = crate::platform::create_private(path);
            file.map_err(|cause| {
                Error::in_file(
                    path,
                    format!(
                        "cannot be opened: {}. Choose another --db.",
                        crate::model::os_error(&cause)
                    ),
                )
            })
        };
        let lock = private(&path.with_added_extension("lock"))?;
        if let Err(std::fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::in_file(
                path,
                "is being served already. Stop that server, or choose another --db.",
            ));
        }
        private(path)?;
        Self::open(path, Some(lock))
    }

    pub fn for_reading(path: &Path) -> Result<Self> {
        path.metadata().map_err(|cause| Error::unreadable(path, &cause))?;
        Self::open(path, None)
    }

    fn open(path: &Path, lock: Option<File>) -> Result<Self> {
        let unfit = |cause: &dyn std::fmt::Display| {
            Error::in_file(
                path,
                format!("is not a contest's database ({cause}). Choose another --db."),
            )
        };
        let connection = Connection::open(path).map_err(|cause| unfit(&cause))?;
        let ask = |query| {
            connection
                .query_row(query, [], |row| row.get::<_, u32>(0))
                .map_err(|cause| unfit(&cause))
        };
        let setup = match (ask("PRAGMA user_version")?, ask("SELECT count(*) FROM sqlite_schema")?)
        {
            (VERSION, _) => String::new(),
            (0, 0) if lock.is_some() => format!(
                "BEGIN; {} PRAGMA user_version = {VERSION}; COMMIT;",
                include_str!("schema.sql")
            ),
            (0, _) => return Err(unfit(&"it has no version")),
            (later, _) => {
                return Err(Error::in_file(
                    path,
                    format!("has format {later}, which this ninehole cannot read. Upgrade it."),
                ));
            }
        };
        let modes = if lock.is_some() {
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
        } else {
            ""
        };
        let store = Self { path: path.to_owned(), connection, _lock: lock };
        store.checked(store.connection.execute_batch(&format!("{modes} {setup}")))?;
        Ok(store)
    }

    fn checked<T>(&self, result: std::result::Result<T, impl std::fmt::Display>) -> Result<T> {
        result.map_err(|cause| {
            Error::Grader(format!(
                "{}: {cause}. Check the disk's free space and the file's permissions.",
                self.path.display()
            ))
        })
    }

    fn all<T>(
        &self,
        query: &str,
        read: impl Fn(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        self.checked(
            self.connection
                .prepare(query)
                .and_then(|mut query| query.query_map([], read)?.collect()),
        )
    }

    pub fn settings(&self) -> Result<Settings> {
        let json: Vec<String> = self.all("SELECT json FROM settings", |row| row.get(0))?;
        self.checked(serde_json::from_str(&json.concat()))
    }

    pub fn members(&self) -> Result<Vec<Member>> {
        self.all("SELECT id, name, token_hash FROM golfers", |row| {
            Ok(Member { id: row.get(0)?, name: row.get(1)?, token_hash: row.get(2)? })
        })
    }

    /// In order of receipt.
    pub fn entries(&self) -> Result<Vec<ContestEntry>> {
        self.all("SELECT number, golfer, question, source, received, due, answer, hunted FROM entries ORDER BY number", |row| {
            let answer = row.get::<_, Option<String>>(6)?.and_then(|json| serde_json::from_str(&json).ok());
            Ok(ContestEntry {
                number: row.get(0)?,
                golfer: row.get(1)?,
                question: row.get(2)?,
                source: row.get(3)?,
                received: row.get(4)?,
                due: row.get::<_, bool>(5)? || answer.is_none(),
                answer,
                hunted: row.get(7)?,
            })
        })
    }

    /// Gives the entry its number.
    pub fn add_entry(&self, entry: &mut ContestEntry) -> Result<()> {
        let query = "INSERT INTO entries (golfer, question, source, received) VALUES (?, ?, ?, ?)";
        self.checked(
            self.connection.execute(
                query,
                params![entry.golfer, entry.question, entry.source, entry.received],
            ),
        )?;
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
                batch
                    .execute("UPDATE settings SET json = ?", [serde_json::to_string(settings)?])?;
            }
            for Member { id, name, token_hash } in members {
                let query = "INSERT INTO golfers VALUES (?1, ?2, ?3) ON CONFLICT (id) DO UPDATE SET name = ?2, token_hash = ?3";
                batch.execute(query, params![id, name, token_hash])?;
            }
            for entry in entries {
                let answer = entry.answer.as_ref().map(serde_json::to_string).transpose()?;
                let query = "UPDATE entries SET due = ?, answer = ?, hunted = ? WHERE number = ?";
                batch.execute(query, params![entry.due, answer, entry.hunted, entry.number])?;
            }
            Ok(batch.commit()?)
        };
        self.checked(write())
    }
}

//! Reads results, and writes JSON with a line for each field, but with each board on one line.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use serde_json::ser::{Formatter, PrettyFormatter, Serializer};

use crate::files;
use crate::model::earlier::EarlierResults;
use crate::model::{Error, RESULTS_FORMAT, Results};

/// Reads the results in a reports folder, or in the file itself.
pub fn read_results(place: &Path) -> crate::model::Result<Results> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format: u32,
    }
    let path = if place.is_file() { place.to_owned() } else { place.join("results.json") };
    if !path.exists() {
        let advice = "Run `ninehole grade` first, or name its folder with --results.";
        return Err(Error::in_file(&path, format!("does not exist. {advice}")));
    }
    let json = files::decode(&files::read_file(&path, 2048)?);
    let damaged =
        |cause| Error::in_file(&path, format!("is damaged ({cause}). Delete it, and grade again."));
    match serde_json::from_str::<Versioned>(&json).map_err(damaged)?.format {
        RESULTS_FORMAT => serde_json::from_str(&json).map_err(damaged),
        later => Err(Error::later_format(&path, later)),
    }
}

/// Reads what a new run is compared with, if the folder has any results.
pub fn read_earlier(folder: &Path) -> crate::model::Result<Option<EarlierResults>> {
    let path = folder.join("results.json");
    let Ok(file) = std::fs::File::open(&path) else { return Ok(None) };
    let cause = "cannot be read as results, so what has changed since then is not listed";
    serde_json::from_reader(io::BufReader::new(file)).map_err(|_| Error::in_file(&path, cause))
}

pub fn write(value: &impl Serialize, mut out: impl Write) -> io::Result<()> {
    let formatter = FlatArrays(PrettyFormatter::new());
    value.serialize(&mut Serializer::with_formatter(&mut out, formatter))?;
    out.write_all(b"\n")
}

pub fn to_string(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    // Writing to memory cannot fail.
    let _ = write(value, &mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Indents objects, and leaves arrays compact.
struct FlatArrays(PrettyFormatter<'static>);

impl Formatter for FlatArrays {
    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.0.begin_object(out)
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.0.end_object(out)
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.0.begin_object_key(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.0.begin_object_value(out)
    }

    fn end_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.0.end_object_value(out)
    }
}

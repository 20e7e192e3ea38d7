//! Reads files within a limit on their size, and tells which ones to pass over.

use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::model::{Error, Result, fingerprint};

/// Reads all of `source`, or gives None as soon as it proves longer than `limit`.
pub fn read_within(source: impl Read, limit: u64) -> std::io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

/// Reads one of the teacher's files, or stdin for `-`.
pub fn read_file(path: &Path, limit_mb: u64) -> Result<Vec<u8>> {
    let limit = limit_mb << 20;
    let read = match path.as_os_str() == "-" {
        true => read_within(std::io::stdin(), limit),
        false => std::fs::File::open(path).and_then(|file| read_within(file, limit)),
    };
    read.map_err(|cause| Error::unreadable(path, &cause))?.ok_or_else(|| {
        Error::in_file(path, format!("is over the limit of {limit_mb} MB. Is it the right file?"))
    })
}

/// Gives the part of a file's name after its last dot, in lower case.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Refuses to replace a file that is being read with what is made of it.
pub fn refuse_if_read(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    let real = output.canonicalize().ok().filter(|real| real.is_file());
    match real.is_some() && inputs.iter().any(|input| input.canonicalize().ok() == real) {
        true => Err(Error::in_file(output, "is also being read. Write somewhere else.")),
        false => Ok(()),
    }
}

/// Tells whether a file or folder of this name is a by-product of a system or a tool, or a README.
pub fn is_litter(name: &str) -> bool {
    const NAMES: &str =
        "__macosx __pycache__ thumbs.db desktop.ini node_modules site-packages venv readme";
    let name = name.to_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || name.ends_with(":zone.identifier")
        || name.ends_with("-checkpoint.ipynb")
        || NAMES.split(' ').any(|it| it == name.trim_end_matches(".md").trim_end_matches(".txt"))
}

/// Lists the files under `folder` in order, and leaves out litter.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_kept = |entry: &DirEntry| !is_litter(&entry.file_name().to_string_lossy());
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().min_depth(1);
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(is_kept) {
        let entry = entry.map_err(|error| Error::unreadable(folder, &error.into()))?;
        files.extend(entry.file_type().is_file().then(|| entry.into_path()));
    }
    Ok(files)
}

/// Lists those of these files that exist, and the files under those that are folders.
pub fn files_at(paths: &[PathBuf]) -> Vec<PathBuf> {
    let at = |path: &PathBuf| {
        if path.is_dir() { files_in(path).unwrap_or_default() } else { vec![path.clone()] }
    };
    paths.iter().filter(|path| path.exists()).flat_map(at).collect()
}

/// Gives a hash that changes whenever the name or the content of a file at these paths does.
pub fn fingerprint_of(paths: &[PathBuf]) -> String {
    let of_one = |path: &PathBuf| {
        [path.as_os_str().as_encoded_bytes().into(), read_file(path, 64).unwrap_or_default()]
    };
    let parts = Vec::from_iter(files_at(paths).iter().flat_map(of_one));
    fingerprint(&Vec::from_iter(parts.iter().map(Vec::as_slice)))
}

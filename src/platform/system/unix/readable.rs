//! Says what a child may read, where the guards go by paths.

use std::path::{Path, PathBuf};

/// Gives Python's libraries and the system's own files, by their real paths.
pub fn readable(libraries: &[PathBuf], system: &[&str]) -> Vec<PathBuf> {
    // conda and pyenv keep the shared libraries of extension modules beside the standard library.
    let beside = libraries.iter().filter_map(|library| library.parent());
    let beside = beside.filter(|parent| parent.ends_with("lib") || parent.ends_with("lib64"));
    let all =
        libraries.iter().map(PathBuf::as_path).chain(beside).chain(system.iter().map(Path::new));
    all.filter_map(|path| path.canonicalize().ok()).collect()
}

//! Landlock lets a child read Python and its libraries, and write only to `/dev/null`.

use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, path_beneath_rules,
};

/// The dynamic linker and the standard library read these.
const SYSTEM: &[&str] = &[
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/share/zoneinfo",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/urandom",
];

/// The crate falls back to doing nothing unless told that Landlock is required.
pub fn landlock_works() -> bool {
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    required.handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create).is_ok()
}

pub fn readable(libraries: &[PathBuf]) -> Vec<PathBuf> {
    // conda and pyenv keep the shared libraries of extension modules beside the standard library.
    let beside = libraries.iter().filter_map(|library| library.parent());
    let beside = beside.filter(|parent| parent.ends_with("lib") || parent.ends_with("lib64"));
    let all =
        libraries.iter().map(PathBuf::as_path).chain(beside).chain(SYSTEM.iter().map(Path::new));
    all.filter_map(|path| path.canonicalize().ok()).collect()
}

pub fn ruleset(readable: &[PathBuf]) -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .handle_access(AccessFs::from_all(ABI::V5))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::ReadFile | AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(["/dev/null"], AccessFs::ReadFile | AccessFs::WriteFile))
}

//! Landlock lets a child read Python and its libraries, and write only in its scratch folder.

use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreatedAttr, RulesetStatus, make_bitflags,
};

/// The dynamic linker and the standard library read these.
pub const SYSTEM: &[&str] = &[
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

/// A rule is an open file or folder, and what every child may do there.
pub type Rule = (PathFd, BitFlags<AccessFs>);

pub fn rules(readable: &[PathBuf]) -> Vec<Rule> {
    let reading = |path: &PathBuf| match path.is_dir() {
        true => AccessFs::ReadFile | AccessFs::ReadDir,
        false => AccessFs::ReadFile.into(),
    };
    let null = (Path::new("/dev/null"), AccessFs::ReadFile | AccessFs::WriteFile);
    let all = readable.iter().map(|path| (path.as_path(), reading(path))).chain([null]);
    all.filter_map(|(path, access)| Some((PathFd::new(path).ok()?, access))).collect()
}

/// Holds the calling process to these rules and to its current folder, in which it can make no
/// link, pipe or device.
pub fn restrict(mut rules: Vec<Rule>) -> Result<(), Box<dyn std::error::Error>> {
    let access = make_bitflags!(AccessFs::{
        ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
    });
    rules.push((PathFd::new(".")?, access));
    let mut ruleset = Ruleset::default().handle_access(AccessFs::from_all(ABI::V5))?.create()?;
    for (place, access) in rules {
        ruleset = ruleset.add_rule(PathBeneath::new(place, access))?;
    }
    match ruleset.restrict_self()?.ruleset {
        RulesetStatus::NotEnforced => Err("it is not enforced".into()),
        _ => Ok(()),
    }
}

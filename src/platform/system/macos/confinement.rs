//! Confines a child with Seatbelt, the sandbox of macOS.
//!
//! Apple has deprecated the call, so the coordinator tries these guards before it claims them.

use std::error::Error;
use std::ffi::{CString, c_char, c_int};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use pyo3::Python;

use crate::model::{Guards, Isolation, Limits};
use crate::platform::process::Confines;
use crate::platform::system::unix::{limits, readable::readable};

unsafe extern "C" {
    fn sandbox_init_with_parameters(
        profile: *const c_char,
        flags: u64,
        parameters: *const *const c_char,
        error: *mut *mut c_char,
    ) -> c_int;
}

/// The dynamic linker and the standard library read these. Homebrew and MacPorts keep the libraries
/// of their Pythons in the last five.
const SYSTEM: &[&str] = &[
    "/System/Library",
    "/System/Volumes/Preboot/Cryptexes",
    "/usr/lib",
    "/usr/share",
    "/private/var/db/timezone",
    "/dev/urandom",
    "/opt/homebrew/Cellar",
    "/opt/homebrew/lib",
    "/usr/local/Cellar",
    "/usr/local/lib",
    "/opt/local/lib",
];

/// Paths are passed as parameters, so that none needs quoting. The first is the scratch folder.
const PROFILE: &str = r#"(version 1)
(allow default)
(deny file-read* file-write* network* process-fork process-exec signal)
(deny mach-lookup appleevent-send ipc-posix* iokit-open process-info*)
(allow process-info* signal (target self))
(allow file-read-metadata)
(allow file-read* (literal "/"))
(allow file-read* file-write-data (literal "/dev/null"))
(allow file-write* (subpath (param "0")))
(deny file-link file-write-flags file-write-mode)
(deny file-write-create (vnode-type SYMLINK))
"#;

pub struct Confinement {
    pub guards: Guards,
    pub readable: Vec<PathBuf>,
}

impl Confinement {
    pub fn prepare(_: Python, libraries: &[PathBuf]) -> Result<Self, Box<dyn Error>> {
        let guards = Guards { level: Isolation::Seatbelt, seccomp: false };
        Ok(Self { guards, readable: readable(libraries, SYSTEM) })
    }

    /// macOS refuses any usual limit on address space, so the coordinator watches the memory.
    pub fn measure_memory(&mut self) -> Option<u64> {
        None
    }

    pub fn is_short_of_memory(&self, _: Limits) -> bool {
        false
    }

    /// Confines the calling process for good. Where Seatbelt is refused, as it is inside another
    /// sandbox, the coordinator's probes find that out.
    pub fn install(&mut self, confines: &Confines) -> Result<(), String> {
        limits::set_limits(confines.limits.cpu_seconds, None)?;
        self.enter_sandbox().map_err(|error| format!("Seatbelt: {error}"))
    }

    fn enter_sandbox(&self) -> Result<(), Box<dyn Error>> {
        let (scratch, mut profile, mut words) =
            (std::env::current_dir()?, PROFILE.to_owned(), Vec::new());
        for (number, path) in [&scratch].into_iter().chain(&self.readable).enumerate() {
            profile += &format!("(allow file-read* (subpath (param \"{number}\")))\n");
            words.push(CString::new(number.to_string())?);
            words.push(CString::new(path.as_os_str().as_bytes())?);
        }
        let profile = CString::new(profile)?;
        let parameters =
            Vec::from_iter(words.iter().map(|word| word.as_ptr()).chain([std::ptr::null()]));
        let mut error = std::ptr::null_mut();
        // SAFETY: the strings and their list are terminated, and outlive the call. An error's text
        // is left for the end of the process to free.
        unsafe {
            sandbox_init_with_parameters(profile.as_ptr(), 0, parameters.as_ptr(), &mut error)
        };
        Ok(())
    }
}

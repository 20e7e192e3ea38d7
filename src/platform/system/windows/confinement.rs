//! Holds a child to what Windows can enforce without an administrator.
//!
//! A job limits its memory and keeps it from starting processes. Low integrity keeps it from writing
//! outside its scratch folder. Nothing keeps it from reading or from the network, so no isolation is
//! claimed.

use std::error::Error;
use std::ffi::CString;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::AsRawHandle;
use std::path::PathBuf;
use std::ptr::{null, null_mut};

use pyo3::prelude::*;
use windows_sys::Win32::Security::Authorization::*;
use windows_sys::Win32::Security::*;
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::SystemServices::{
    SE_GROUP_INTEGRITY, SYSTEM_MANDATORY_LABEL_NO_WRITE_UP,
};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};

use super::job::{self, Job, check, owned};
use super::own::OWN_EXIT;
use crate::model::{Guards, Isolation, Limits};
use crate::platform::process::Confines;

pub struct Confinement {
    pub guards: Guards,
    pub readable: Vec<PathBuf>,
}

impl Confinement {
    pub fn prepare(py: Python, _: &[PathBuf]) -> Result<Self, Box<dyn Error>> {
        let source = CString::new(include_str!("likeness.py"))?;
        PyModule::from_code(py, &source, c"<likeness>", c"_ninehole_likeness")?
            .call_method1("install", (OWN_EXIT,))?;
        Ok(Self { guards: Guards { level: Isolation::None, seccomp: false }, readable: Vec::new() })
    }

    /// ninehole itself runs under no limit here.
    pub fn measure_memory(&mut self) -> Option<u64> {
        None
    }

    pub fn is_short_of_memory(&self, _: Limits) -> bool {
        false
    }

    /// Confines the calling process for good.
    pub fn install(&mut self, confines: &Confines) -> Result<(), String> {
        // SAFETY: the call has no preconditions, and its handle needs no closing.
        let process = unsafe { GetCurrentProcess() };
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_PROCESS_MEMORY | JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
        limits.BasicLimitInformation.ActiveProcessLimit = 1;
        limits.ProcessMemoryLimit =
            job::memory_of(process).PagefileUsage + ((confines.limits.memory_mb as usize) << 20);
        // A job outlives its last handle for as long as it holds a process.
        Job::around(process, limits).map_err(|error| format!("its job: {error}"))?;
        // A drive may have no labels. The child then keeps its integrity, so that it can still write to
        // its scratch folder, and `doctor` shows what else it can do.
        let _ = lower_integrity(confines);
        Ok(())
    }
}

/// Labels the scratch folder as low, and only if that works makes this process so too.
fn lower_integrity(confines: &Confines) -> io::Result<()> {
    let folder = Vec::from_iter(confines.scratch.encode_wide().chain([0]));
    let (mut low, mut labels, mut token) = ([0u32; 32], [0u32; 64], null_mut());
    let (mut low_size, labels_size) = (size_of_val(&low) as u32, size_of_val(&labels) as u32);
    let (low, labels): (PSID, *mut ACL) = (low.as_mut_ptr().cast(), labels.as_mut_ptr().cast());
    let inherited = OBJECT_INHERIT_ACE | CONTAINER_INHERIT_ACE;
    // SAFETY: both buffers are aligned, live, and of the sizes given, and each is filled before it is
    // read. The folder's name is terminated, and the token's handle is new.
    unsafe {
        check(CreateWellKnownSid(WinLowLabelSid, null_mut(), low, &mut low_size))?;
        check(InitializeAcl(labels, labels_size, ACL_REVISION))?;
        check(AddMandatoryAce(
            labels,
            ACL_REVISION,
            inherited,
            SYSTEM_MANDATORY_LABEL_NO_WRITE_UP,
            low,
        ))?;
        let (what, nobody) = (LABEL_SECURITY_INFORMATION, null_mut());
        match SetNamedSecurityInfoW(
            folder.as_ptr(),
            SE_FILE_OBJECT,
            what,
            nobody,
            nobody,
            null(),
            labels,
        ) {
            0 => {}
            error => return Err(io::Error::from_raw_os_error(error.cast_signed())),
        }
        check(OpenProcessToken(GetCurrentProcess(), TOKEN_ADJUST_DEFAULT, &mut token))?;
        let token = owned(token)?;
        let label = TOKEN_MANDATORY_LABEL {
            Label: SID_AND_ATTRIBUTES { Sid: low, Attributes: SE_GROUP_INTEGRITY.cast_unsigned() },
        };
        let size = size_of_val(&label) as u32 + low_size;
        check(SetTokenInformation(
            token.as_raw_handle(),
            TokenIntegrityLevel,
            (&raw const label).cast(),
            size,
        ))
    }
}

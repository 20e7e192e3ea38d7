//! Starts the Python that the binary is linked to. The wheel has an interpreter already.

use std::ffi::{CStr, CString, OsStr, OsString};

use pyo3::{Python, ffi};

/// This hidden first argument makes the binary a worker. The second names the Python to act as.
pub const WORKER_FLAG: &str = "--internal-worker";

/// Runs a worker to its end, if the arguments ask for one.
pub fn embedded_worker(args: &[OsString]) -> Option<u8> {
    let [_, flag, executable] = args else { return None };
    (flag == WORKER_FLAG).then(|| match start(executable) {
        Ok(()) => Python::attach(super::guest::serve),
        Err(cause) => {
            eprintln!("{cause}");
            3
        }
    })
}

/// Python finds its library, and any virtualenv, from where it believes its executable to be.
fn start(executable: &OsStr) -> Result<(), String> {
    let executable =
        CString::new(executable.as_encoded_bytes()).map_err(|error| error.to_string())?;
    // SAFETY: Python is not running yet. Each structure is filled by its `Init` function before
    // use, the strings outlive the calls, and a status's message is static or null.
    unsafe {
        let check = |status: ffi::PyStatus| match ffi::PyStatus_Exception(status) {
            0 => Ok(()),
            _ if status.err_msg.is_null() => Err("Python did not start".to_owned()),
            _ => Err(CStr::from_ptr(status.err_msg).to_string_lossy().into_owned()),
        };
        let mut early = std::mem::MaybeUninit::<ffi::PyPreConfig>::uninit();
        ffi::PyPreConfig_InitIsolatedConfig(early.as_mut_ptr());
        (*early.as_mut_ptr()).utf8_mode = 1;
        check(ffi::Py_PreInitialize(early.as_ptr()))?;

        let mut config = std::mem::MaybeUninit::<ffi::PyConfig>::uninit();
        let config = config.as_mut_ptr();
        ffi::PyConfig_InitIsolatedConfig(config);
        // Packages from `pip install --user` count as installed.
        (*config).isolated = 0;
        (*config).user_site_directory = 1;
        (*config).write_bytecode = 0;
        (*config).use_hash_seed = 1;
        (*config).hash_seed = 0;
        let field = &raw mut (*config).executable;
        check(ffi::PyConfig_SetBytesString(config, field, executable.as_ptr()))?;
        let status = ffi::Py_InitializeFromConfig(config);
        ffi::PyConfig_Clear(config);
        check(status)?;
        ffi::PyEval_SaveThread();
    }
    Ok(())
}

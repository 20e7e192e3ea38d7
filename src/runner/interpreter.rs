//! Says which Python runs the answers, and how a worker is started in it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::model::{Error, Result, os_error};
use crate::platform;

/// This holds the interpreter that loaded the wheel, and the native module's file.
#[cfg(feature = "extension")]
static HOST: std::sync::OnceLock<(PathBuf, PathBuf)> = std::sync::OnceLock::new();

#[cfg(feature = "extension")]
pub fn set_host(executable: PathBuf, module: PathBuf) {
    HOST.get_or_init(|| (executable, module));
}

#[derive(Clone, Debug)]
pub struct Interpreter {
    pub executable: PathBuf,
    /// This file holds the runner's code. It is the binary, or the wheel's native module.
    pub runner: PathBuf,
}

impl Interpreter {
    /// Finds the Python that ninehole was built or installed for, unless another is `chosen`.
    pub fn find(chosen: Option<&Path>) -> Result<Self> {
        #[cfg(feature = "extension")]
        let own = HOST.get().cloned();
        #[cfg(not(feature = "extension"))]
        let own =
            std::env::current_exe().ok().map(|binary| (env!("NINEHOLE_PYTHON").into(), binary));
        let (own, runner) = own.ok_or(Error::Grader("ninehole cannot find its own file".into()))?;
        let Some(chosen) = chosen else { return Ok(Self { executable: own, runner }) };

        let in_virtualenv = platform::virtualenv_python(chosen);
        let [executable, base, version] =
            ask(if chosen.is_dir() { &in_virtualenv } else { chosen })?;
        let minor = version.split('.').nth(1).and_then(|minor| minor.parse::<u32>().ok());
        if !version.starts_with("3.") || minor < Some(9) {
            let message = format!("is Python {version}. Choose Python 3.9 or later.");
            return Err(Error::in_file(chosen, message));
        }
        // A linked libpython would take another installation's library without complaint.
        if cfg!(not(feature = "extension")) {
            let [_, own_base, own_version] = ask(&own)?;
            if (&base, &version) != (&own_base, &own_version) {
                let message = format!(
                    "is Python {version} from {base}, but this binary embeds Python {own_version} \
                     from {own_base} and can use only virtualenvs made from that. Install \
                     ninehole's wheel in the Python that you want, or rebuild with \
                     PYO3_PYTHON={executable}."
                );
                return Err(Error::in_file(chosen, message));
            }
        }
        Ok(Self { executable: executable.into(), runner })
    }

    pub(super) fn worker_command(&self) -> Command {
        #[cfg(feature = "extension")]
        let mut command = Command::new(&self.executable);
        #[cfg(feature = "extension")]
        command.args(["-B", "-X", "utf8", "-c", include_str!("launch.py")]).arg(&self.runner);
        #[cfg(not(feature = "extension"))]
        let mut command = Command::new(&self.runner);
        #[cfg(not(feature = "extension"))]
        command.arg(super::embed::WORKER_FLAG).arg(&self.executable);

        command.env_clear().env("PYTHONHASHSEED", "0").env("MPLBACKEND", "Agg");
        // numpy's libraries would start threads, which the guards refuse.
        command.envs(["OPENBLAS", "OMP", "MKL"].map(|name| (format!("{name}_NUM_THREADS"), "1")));
        // Some builds of numpy cannot start without these.
        let needed = ["OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"];
        command.envs(needed.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command
    }
}

/// Asks an interpreter for its own executable, installation and version.
fn ask(python: &Path) -> Result<[String; 3]> {
    let question = "import os,sys;b=os.path.realpath(getattr(sys,'base_prefix',''));\
                    print('\\n'.join([sys.executable,b,sys.version.split()[0]]))";
    let advice = "Give --python an interpreter or a virtualenv.";
    let output = Command::new(python)
        .args(["-E", "-X", "utf8", "-c", question])
        .stdin(Stdio::null())
        .output();
    let cause = |error| format!("does not run: {}. {advice}", os_error(&error));
    let output = output.map_err(|error| Error::in_file(python, cause(error)))?;
    let lines: Vec<String> =
        String::from_utf8_lossy(&output.stdout).lines().map(Into::into).collect();
    lines.try_into().map_err(|_| Error::in_file(python, format!("is not a Python. {advice}")))
}

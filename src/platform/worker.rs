//! Gets a newly started Python ready for jobs, in the same way for both runners.

use std::error::Error;

use pyo3::{PyResult, Python};

use super::process::{Guest, Host, Modules};
use super::system::Confinement;

pub struct Worker<'py> {
    pub guest: Box<dyn Guest + 'py>,
    pub confinement: Confinement,
    pub host: Host,
}

impl<'py> Worker<'py> {
    pub fn new(
        py: Python<'py>,
        guest: impl FnOnce(Python) -> PyResult<Box<dyn Guest + '_>>,
        modules: Modules,
        is_portable: bool,
    ) -> Result<Self, Box<dyn Error>> {
        let guest = guest(py)?;
        let (version, executable, libraries) = guest.installation();
        let mut confinement = Confinement::prepare(py, &libraries)?;
        guest.preload(modules)?;
        let memory_limit = confinement.measure_memory();
        let (guards, readable) = (confinement.guards, confinement.readable.clone());
        let host =
            Host { version, executable, libraries, readable, guards, memory_limit, is_portable };
        Ok(Self { guest, confinement, host })
    }
}

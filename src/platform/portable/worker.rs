//! Runs in an interpreter that serves one job.

use std::error::Error;
use std::ffi::CString;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use memmap2::MmapRaw;
use pyo3::prelude::*;

use super::messages::{Greeting, Order, READY, SHARED, STDIN, STDOUT};
use crate::platform::process::Guest;
use crate::platform::worker::Worker;
use crate::platform::{frames, system};

/// Serves the job, and then leaves at once, so that no hook of a student's runs.
pub fn serve(py: Python, guest: impl FnOnce(Python) -> PyResult<Box<dyn Guest + '_>> + Send) -> u8 {
    let served = system::on_full_stack(py, |py| {
        let (mut input, mut output) = system::take_channel()?;
        output.write_all(&[READY])?;
        match get_ready(py, guest, &input, &output) {
            Ok((worker, shared)) => worker.guest.run(&mut input, &mut output, shared),
            Err(cause) => frames::send(&output, &Err::<(), _>(cause.to_string())),
        }
    });
    system::leave(u8::from(served.is_err()))
}

/// Takes this side's part in the opening exchange, which ends with the guards in force.
fn get_ready<'py>(
    py: Python<'py>,
    guest: impl FnOnce(Python) -> PyResult<Box<dyn Guest + '_>>,
    input: &File,
    output: &File,
) -> Result<(Worker<'py>, MmapRaw), Box<dyn Error>> {
    let source = CString::new(include_str!("streams.py"))?;
    let streams = PyModule::from_code(py, &source, c"<streams>", c"_ninehole_streams")?;
    streams.call_method0("silence")?;
    let mut worker = Worker::new(py, guest, frames::receive(input)?, true)?;
    let greeting = Greeting { host: worker.host.clone(), identity: system::own_identity() };
    frames::send(output, &Ok::<_, String>(greeting))?;

    let Order { confines, folder, keeps_output } = frames::receive(input)?;
    let file = |name| PathBuf::from(&folder).join(name);
    let shared = MmapRaw::map_raw(&File::options().read(true).write(true).open(file(SHARED))?)?;
    if keeps_output {
        streams.call_method1("connect", (file(STDIN), file(STDOUT)))?;
    }
    streams.call_method1("move_into", (&confines.scratch,))?;
    let is_short_of_memory = worker.confinement.is_short_of_memory(confines.limits);
    worker.confinement.install(&confines).map_err(io::Error::other)?;
    frames::send(output, &Ok::<_, String>(is_short_of_memory))?;
    Ok((worker, shared))
}

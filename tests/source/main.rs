//! Tests of the source itself, which never start the command.

mod imports;
mod layout;

#[test]
fn the_slicers_own_tests_pass() {
    let tests = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/slicer/test_slicer.py");
    let run = std::process::Command::new(env!("NINEHOLE_PYTHON")).args(["-B", tests]).output();
    let run = run.unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
}

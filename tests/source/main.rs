//! Tests of the source itself, which never start the command.

mod imports;
mod layout;

#[test]
fn the_slicers_own_tests_pass() {
    expect_to_pass("slicer/test_slicer.py");
}

#[test]
fn the_provers_formulas_agree_with_python() {
    expect_to_pass("prover/test_translation.py");
}

fn expect_to_pass(name: &str) {
    let tests = format!("{}/tests/{name}", env!("CARGO_MANIFEST_DIR"));
    let run = std::process::Command::new(env!("NINEHOLE_PYTHON")).args(["-B", &tests]).output();
    let run = run.unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
}

//! Ties the binary to the Python it is built against, and lists the source for the Gradescope
//! autograder, which carries it. A hash of the source tells one build's cached cases from another's.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::{Command, exit};

const INSTALL: &str = "Install it, then build again:
    Debian, Ubuntu   sudo apt install python3-dev
    Fedora, RHEL     sudo dnf install python3-devel
    pyenv            PYTHON_CONFIGURE_OPTS=--enable-shared pyenv install 3.13
    Windows          pip install . (which builds the wheel, and embeds nothing)
  or name another Python with PYO3_PYTHON=/path/to/python3";

fn main() {
    if let Err(cause) = list_source() {
        eprintln!("error: the source could not be listed: {cause}");
        exit(1);
    }
    if std::env::var_os("CARGO_FEATURE_EXTENSION").is_none() {
        link_python();
    }
}

/// Writes a Rust expression that includes every file which a build needs, and hashes those files.
fn list_source() -> std::io::Result<()> {
    let root = std::env::current_dir()?;
    let (mut list, mut hasher) = (String::new(), DefaultHasher::new());
    for top in [
        "Cargo.toml",
        "Cargo.lock",
        "askama.toml",
        "build.rs",
        "LICENSE-MIT",
        "holes",
        "src",
        "python",
    ] {
        println!("cargo:rerun-if-changed={top}");
        for entry in walkdir::WalkDir::new(top).sort_by_file_name() {
            let path = entry?.into_path();
            if path.is_file() && path.extension().is_none_or(|end| end != "pyc" && end != "so") {
                let name = path.to_string_lossy().replace('\\', "/");
                list += &format!("({name:?}, include_bytes!({:?})),\n", root.join(&path));
                std::fs::read(&path)?.hash(&mut hasher);
            }
        }
    }
    println!("cargo:rustc-env=NINEHOLE_BUILD={}", hasher.finish());
    let out = std::env::var_os("OUT_DIR").unwrap_or_default();
    std::fs::write(Path::new(&out).join("source.rs"), format!("&[{list}]"))
}

fn link_python() {
    let config = pyo3_build_config::get();
    let python = config.executable().unwrap_or("python3");
    if (config.version().major, config.version().minor) < (3, 9) {
        stop(&format!("ninehole needs Python 3.9 or later, and {python} is older."));
    }
    let library = config.lib_dir().zip(config.lib_name()).is_some_and(|(folder, name)| {
        let found = |ending| Path::new(folder).join(format!("lib{name}.{ending}")).exists();
        found("so") || found("dylib")
    });
    if !config.shared() || !library {
        stop(&format!("ninehole embeds Python, but {python} has no shared library (libpython)."));
    }

    // The configured path may be a pyenv shim, which says nothing of where the library is.
    let asked = Command::new(python).args(["-c", "import sys; print(sys.executable)"]).output();
    match asked.ok().and_then(|output| String::from_utf8(output.stdout).ok()) {
        Some(real) if !real.trim().is_empty() => {
            println!("cargo:rustc-env=NINEHOLE_PYTHON={}", real.trim());
        }
        _ => stop(&format!("{python} does not run.")),
    }

    pyo3_build_config::add_libpython_rpath_link_args();
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux") {
        // RPATH rather than RUNPATH, so that LD_LIBRARY_PATH cannot swap in another libpython.
        println!("cargo:rustc-link-arg=-Wl,--disable-new-dtags");
    }
}

fn stop(cause: &str) -> ! {
    eprintln!("error: {cause}\n  {INSTALL}");
    exit(1)
}

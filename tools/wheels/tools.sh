# Installs the cross-compilers under target/wheels, and puts them on the PATH. The scripts beside
# this one read it. It needs only Python 3.10 or later on x86-64 Linux.
set -euo pipefail
cd "$(dirname "$0")/../.."
here=$PWD/tools/wheels
work=$PWD/target/wheels

# conda-forge has Rust's library for Apple's systems, which needs no SDK of theirs.
rust=1.94.0
python3 -m venv "$work/python"
"$work/python/bin/pip" install --quiet --requirement "$here/requirements.txt"
if [ ! -e "$work/rust-$rust/installed" ]; then
  "$work/python/bin/python" "$here/conda.py" "$work/rust-$rust" linux-64 \
    {rust,rust-src,rust-std-{{aarch64,x86_64}-apple-darwin,aarch64-unknown-linux-gnu}}=$rust
  touch "$work/rust-$rust/installed"
fi
export PATH=$work/python/bin:$work/rust-$rust/bin:$PATH CARGO_TARGET_DIR=$work/cargo
unset PYO3_PYTHON

# Runs a command of cargo's or maturin's for one target.
for_target() {
  local target=$1
  shift
  if [[ $target == *windows* ]]; then
    # The only library for Windows on offer needs Microsoft's linker, so it is built from source.
    RUSTC_BOOTSTRAP=1 "$1" "$2" --target "$target" -Z build-std "${@:3}"
  else
    "$1" "$2" --target "$target" "${@:3}"
  fi
}

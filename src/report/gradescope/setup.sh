#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder's image. It leaves bin/ninehole.
# If answers may import packages, install them for python3 at the end.
set -euo pipefail
cd "$(dirname "$0")"
source=$PWD
trial=$(mktemp -d)
mkdir -p bin

# Installs a C compiler, curl, and Python with its headers.
install_tools() {
  if command -v apt-get >/dev/null; then
    apt-get update
    apt-get install -y build-essential curl python3-dev
  elif installer=$(command -v dnf || command -v yum); then
    "$installer" install -y gcc python3-devel
    command -v curl >/dev/null || "$installer" install -y curl
  else
    echo "error: this image has no apt, dnf or yum. Choose one with cc, curl and Python's headers." >&2
    exit 1
  fi
}

# Compares the Python that will run the answers with the one that the teacher has.
compare_pythons() {
  local here there
  here=$(sed -n 's/^ *"python": "\([0-9]*\.[0-9]*\).*/\1/p' "$trial/results.json")
  there=$(cut -d. -f1,2 python-version)
  if [ "$here" != "$there" ]; then
    echo "warning: answers run in Python $here here, but in Python $there where this zip was made." \
      "Syntax or functions that only one of them has can change a mark." \
      "Choose a base image with Python $there." >&2
  fi
}

# Tells whether bin/ninehole runs here. Grading an empty file succeeds only if a known-good answer
# passes every question first. The doctor's report is only for the log.
works() {
  [ -f bin/ninehole ] || return 1
  chmod +x bin/ninehole
  (cd course && ../bin/ninehole doctor) || true
  (cd course && ../bin/ninehole grade - --no-sandbox --out "$trial" </dev/null)
}

if [ -f ninehole.whl ]; then
  python3 -m zipfile --extract ninehole.whl prebuilt || true
fi
if [ -f prebuilt/ninehole ]; then
  cp prebuilt/ninehole bin/ninehole
elif [ -d prebuilt/ninehole ]; then
  cp ninehole/python/ninehole/*.py prebuilt/ninehole/
  printf '#!/bin/sh\nPYTHONPATH="%s/prebuilt" exec python3 -m ninehole "$@"\n' "$source" >bin/ninehole
fi

if ! works; then
  echo "The ninehole that made this zip does not run here. Building it from source."
  if ! command -v cc >/dev/null || ! command -v python3-config >/dev/null; then
    install_tools
  fi
  export PATH=$PATH:$HOME/.cargo/bin
  if ! command -v cargo >/dev/null; then
    curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
  fi
  build=$(mktemp -d)
  CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$build} cargo install --locked --force --path ninehole --root .
  rm -rf "$build"
  works
fi
compare_pythons

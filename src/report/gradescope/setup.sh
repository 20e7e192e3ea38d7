#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder's image. It leaves bin/ninehole.
# If answers may import packages, install them for python3 at the end.
set -euo pipefail
cd "$(dirname "$0")"
source=$PWD
mkdir -p bin

# Tells whether bin/ninehole runs here. Grading an empty file succeeds only if a known-good answer
# passes every question first. The doctor's report is only for the log.
works() {
  chmod +x bin/ninehole
  (cd course && ../bin/ninehole doctor) || true
  (cd course && ../bin/ninehole grade - --no-sandbox --out "$(mktemp -d)" </dev/null)
}

if [ -f prebuilt/ninehole ]; then
  cp prebuilt/ninehole bin/ninehole
elif [ -d prebuilt/ninehole ]; then
  cp ninehole/python/ninehole/*.py prebuilt/ninehole/
  printf '#!/bin/sh\nPYTHONPATH="%s/prebuilt" exec python3 -m ninehole "$@"\n' "$source" >bin/ninehole
fi

if ! works; then
  echo "The ninehole that made this zip does not run here. Building it from source."
  if ! command -v cc >/dev/null || ! command -v python3-config >/dev/null; then
    apt-get update
    apt-get install -y build-essential curl python3-dev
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

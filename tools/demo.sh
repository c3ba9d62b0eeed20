#!/bin/bash
# Installs what is missing, builds, and takes examples/saxpy.cl to SPIR-V and back.
set -euo pipefail
source "$(dirname "$0")/env.sh"
cd "$PROJECT"

show() {
  printf '\n$ %s\n' "$*"
  "$@"
}

tools/setup.sh demo
cargo build --release --locked
PATH=$CARGO_TARGET_DIR/release:$PATH
mkdir -p "$CARGO_TARGET_DIR/demo"
cp examples/saxpy.cl "$CARGO_TARGET_DIR/demo"
cd "$CARGO_TARGET_DIR/demo"

show clang-22 -cl-std=CL2.0 --target=spir64 -O2 -emit-llvm -c saxpy.cl -o saxpy.bc
show llvm-spirv-rs saxpy.bc -o saxpy.spv --validate
show spirv-dis saxpy.spv
show llvm-spirv-rs -r -S saxpy.spv -o -
printf '\nThe translator is %s, and these files are in %s.\n' "$(command -v llvm-spirv-rs)" "$PWD"

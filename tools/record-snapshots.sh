#!/bin/bash
# tools/record-snapshots.sh [FOLDER [TRANSLATOR]]: takes each file of lit-tests/snapshots/inputs.txt through each writer.
# By default it renews the snapshots, with the last `cargo build`. A refusal is recorded in place of the output.
set -euo pipefail
source "$(dirname "$0")/env.sh"
FOLDER=$(realpath -m "${1:-$PROJECT/lit-tests/snapshots/expected}")
TRANSLATOR=$(realpath "${2:-$CARGO_TARGET_DIR/debug/llvm-spirv-rs}")
CUDA=(--cuda-device-only --cuda-gpu-arch=sm_52 --cuda-feature=+ptx70 -nocudainc -nocudalib -include cuda/Inputs/cuda.h)
SCRATCH=$(mktemp -d)
trap 'rm -r "$SCRATCH"' EXIT
mkdir -p "$FOLDER"
cd "$PROJECT/lit-tests"

translate() { "$TRANSLATOR" "$@" 2>&1 || true; }

record() {
  local file=$1 options=("${@:2}") name=${1%.*} input=$SCRATCH/input module=$SCRATCH/module
  local clang=(clang-22 -emit-llvm -c -fno-ident "${options[@]}" "$file" -o "$input")
  name=$FOLDER/${name##*/}
  case $file in
    *.cl) "${clang[@]}" -cl-std=CL2.0 --target=spir64; options=() ;;
    *.cu) "${clang[@]}" "${CUDA[@]}"; options=() ;;
    *.spvasm) spirv-as "$file" -o "$input"; options+=(-r) ;;
    *) cp "$file" "$input" ;;
  esac
  if [[ $file == *.spvasm ]]; then
    cp "$input" "$module"
  else
    "$TRANSLATOR" "${options[@]}" <"$input" >"$module"
    translate "${options[@]}" --spirv-tools-dis <"$input" >"$name.spvasm"
  fi
  translate "${options[@]}" --emit=opencl-c <"$input" >"$name.cl"
  translate -r -S <"$module" >"$name.ll"
  "$TRANSLATOR" -r <"$module" | llvm-dis-22 >"$name.bc.ll"
}

grep -v '^#' snapshots/inputs.txt | while read -ra row; do record "${row[@]}"; done

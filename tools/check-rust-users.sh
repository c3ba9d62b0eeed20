#!/bin/bash
# Runs the example compiler, and a crate that has its own inkwell beside ours, for LLVM 22 and for LLVM 14.
set -euo pipefail
source "$(dirname "$0")/env.sh"
cd "$PROJECT"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

check_example() {
  local module=$scratch/apply.spv intel=$LLVM_SPIRV_RS_TOOLS/intel
  cargo run -q --locked --example formula_compiler -- '(x + 1) * x - 0.5' "$module"
  spirv-val "$module"
  spirv-dis "$module" | grep -F 'UserSemantic "(x + 1) * x - 0.5"' >/dev/null
  if [[ -d $intel || ${CI:-} == true ]]; then
    OCL_ICD_VENDORS=$intel/etc/OpenCL/vendors LD_LIBRARY_PATH=$intel/lib OPENCL_C_CACHE=$scratch \
      python3 lit-tests/support/run_kernel.py "$module" apply --spirv-only --items 3 f32:1,2,3 |
      diff - <(echo 'arg0: 1.5 5.5 11.5')
  else
    echo "The example's kernel is not run: an OpenCL runtime comes with micromamba."
  fi
}

# Outside the checkout, as a user's is, but with its lock file, so that the compiled dependencies serve.
check_user() {
  local release=$1 crate=$scratch/user-$1 program=$CARGO_TARGET_DIR/debug/user-crate
  cp -r tests/user-crate "$crate"
  cp Cargo.lock "$crate"
  sed -i "s|\"../..\"|\"$PROJECT\"|" "$crate/Cargo.toml"
  cargo run -q --manifest-path "$crate/Cargo.toml" --features "llvm$release" | diff - <(echo "LLVM $release: 144")
  # It is linked as it chose: to the shared LLVM, at any address, and with the system's allocator.
  readelf -d "$program" | grep -Pzq "(?s)libLLVM\D*$release.*PIE"
  [[ $(nm "$program" | grep -c ' mi_malloc$') == 0 ]]
}

check_llvm22() { check_user 22; }
check_llvm14() { LLVM_SYS_140_PREFIX=$(llvm-config-14 --prefix) LLVM_SYS_221_PREFIX=$scratch/nowhere check_user 14; }

(($#)) || set -- example llvm22 llvm14
for check; do
  "check_$check"
  echo "ok: $check"
done

#!/bin/bash
# Prints a sysroot in which rustc finds `core` for nvptx64-nvidia-cuda. If rustup has not installed that target,
# `core` is built from conda-forge's sources, once for each release of Rust.
set -euo pipefail
source "$(dirname "$0")/env.sh"

target=nvptx64-nvidia-cuda
if [[ -d $(rustc --print target-libdir --target $target) ]]; then
  exec rustc --print sysroot
fi
release=$(rustc --version | cut -d ' ' -f 2)
sysroot=$LLVM_SPIRV_RS_TOOLS/rust-nvptx/$release
libraries=$sysroot/lib/rustlib/$target/lib
build() { RUSTC_BOOTSTRAP=1 rustc --edition 2024 --crate-type rlib --target $target -O --cap-lints allow --sysroot "$sysroot" --out-dir "$libraries" "$@"; }

if [[ ! -f $libraries/libcompiler_builtins.rlib ]]; then
  micromamba create -q -y -p "$sysroot" -c conda-forge --no-deps "rust-src=$release" >&2
  build --crate-name core "$sysroot/lib/rustlib/src/rust/library/core/src/lib.rs"
  # Every crate depends on this one. Nothing is linked against it, so it can be empty.
  build --crate-name compiler_builtins - <<<'#![feature(compiler_builtins)] #![compiler_builtins] #![no_std]'
fi
echo "$sysroot"

#!/bin/bash
# open.sh NAME PREFIX [OPTION]: opens NAME.spv, NAME.spt and NAME.bc, which must give no warning.
# For FORM spv and bc, PREFIX.FORM.ll is what was read, and PREFIX.FORM.spv that translated again.
set -euo pipefail
stored=$(dirname "$0")/$1 out=$2

quietly() { "$@" 2>&1 | diff - /dev/null; }

quietly llvm-spirv-rs -to-binary "$stored.spt" -o "$out.spt.spv"
cmp "$stored.spv" "$out.spt.spv"
quietly llvm-spirv-rs -r -S "$stored.spv" -o "$out.spv.ll"
quietly llvm-spirv-rs -r -S "$stored.spt" -o "$out.spt.ll"
cmp "$out.spv.ll" "$out.spt.ll"
quietly llvm-spirv-rs --emit=llvm -S "$stored.bc" -o "$out.bc.ll"
llvm-diff "$stored.bc" "$out.bc.ll"
quietly llvm-spirv-rs --validate "${@:3}" "$out.spv.ll" -o "$out.spv.spv"
quietly llvm-spirv-rs --validate "${@:3}" "$stored.bc" -o "$out.bc.spv"

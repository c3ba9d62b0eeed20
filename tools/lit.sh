#!/bin/bash
# tools/lit.sh [LIT OPTIONS] PATH...: runs lit tests on $LLVM_SPIRV_RS, by default the last `cargo build`.
set -euo pipefail
source "$(dirname "$0")/env.sh"
export LLVM_SPIRV_RS=${LLVM_SPIRV_RS:-$CARGO_TARGET_DIR/debug/llvm-spirv-rs}
exec "$(llvm-config-22 --bindir)/lit" "$@"

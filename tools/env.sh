# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts: names the folder of installed tools, and puts them on PATH.
PROJECT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export LLVM_SPIRV_RS_TOOLS=${LLVM_SPIRV_RS_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/llvm-spirv-rs}
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PROJECT/target}
export PATH=$LLVM_SPIRV_RS_TOOLS/tools/bin:$LLVM_SPIRV_RS_TOOLS/venv/bin:$PATH:$HOME/.cargo/bin

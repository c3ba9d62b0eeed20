#!/bin/bash
# tools/wheel.sh [PROFILE]: builds the Python wheel, and prints its path. PROFILE is cargo's; the default is release.
set -euo pipefail
source "$(dirname "$0")/env.sh"
cd "$PROJECT"

profile=${1:-release}
wheels=$CARGO_TARGET_DIR/wheels
compression=deflated
[[ $profile == release ]] || compression=stored

# A wheel's licences must be inside the project.
trap 'rm -f LICENSE-LLVM' EXIT
cp /usr/share/doc/llvm-22-dev/copyright LICENSE-LLVM
rm -rf "$wheels"
maturin build -q --locked --profile "$profile" --compression-method $compression --out "$wheels" >&2
echo "$wheels"/*.whl

#!/bin/bash
# Installs what is missing, lints, and runs all the project's tests. With CI=true, a skipped test is a failure.
set -euo pipefail
source "$(dirname "$0")/tools/env.sh"
cd "$PROJECT"

step() {
  printf '\n[%3d s] %s\n' "$SECONDS" "$*"
  "$@"
}

lint_scripts() {
  local python=(tools/*.py lit-tests/support/{*.py,llvm-spirv})
  shellcheck -x -P SCRIPTDIR spirv-val-ci.sh .ci/run tools/*.sh lit-tests/support/{exchange,expect-status}
  ruff check -q --line-length 120 "${python[@]}" python examples/llvmlite_saxpy.py
  mypy --strict --no-site-packages --ignore-missing-imports "${python[@]}" python/llvm_spirv_rs
}

lint_workflows() {
  local actionlint=$LLVM_SPIRV_RS_TOOLS/actionlint/bin/actionlint
  if [[ -e $actionlint || ${CI:-} == true ]]; then
    "$actionlint" .github/workflows/*.yml
  else
    echo "The workflows are not linted: actionlint comes with micromamba."
  fi
}

check_generated_files() {
  local grammar=$LLVM_SPIRV_RS_TOOLS/headers/include/spirv/unified1/spirv.core.grammar.json
  cargo run -q --locked -p generate -- header | diff capi/include/llvm_spirv.h -
  cargo run -q --locked -p generate -- extension-macros | diff capi/include/LLVMSPIRVLib/LLVMSPIRVExtensions.inc -
  if [[ -e $grammar || ${CI:-} == true ]]; then
    tools/generate-grammar.py --check "$grammar"
  else
    echo "The grammar table is not checked: SPIRV-Headers come with micromamba."
  fi
}

run_lit() {
  local log=$CARGO_TARGET_DIR/lit.log
  tools/lit.sh --show-unsupported -sv --no-progress-bar lit-tests 2>&1 | tee "$log"
  if [[ ${CI:-} == true ]] && grep -E 'note: .*skip|Unsupported' "$log"; then
    echo "CI must not skip tests" >&2
    return 1
  fi
}

step tools/setup.sh test
step cargo fmt --all --check
step lint_scripts
step lint_workflows
step cargo clippy -q --locked --workspace --all-targets -- -D warnings
step cargo clippy -q --locked --no-default-features -- -D warnings
step env RUSTDOCFLAGS=-Dwarnings cargo doc -q --locked --no-deps --lib
step check_generated_files
step cargo test -q --locked
step tools/check-rust-users.sh
step cargo build -q --locked
step run_lit
step tools/check-packages.sh
printf '\n[%3d s] All passed.\n' "$SECONDS"

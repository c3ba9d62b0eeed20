#!/bin/bash
# tools/fuzz.sh [SECONDS [TARGET...]]: seeds the fuzz targets from the lit tests, and runs each for that long (600).
# Needs `cargo install --locked cargo-fuzz` and a `cargo build`. A failing input is left in fuzz/artifacts.
set -euo pipefail
source "$(dirname "$0")/env.sh"
cd "$PROJECT"

seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <(cargo fuzz list)
corpus=fuzz/corpus
translator=$CARGO_TARGET_DIR/debug/llvm-spirv-rs

# lines_as_seeds TARGET: each line of standard input becomes a file.
lines_as_seeds() { sort -u | split -l 1 -a 4 --filter "head -c -1 >$corpus/$1/\$FILE"; }

seed() {
  local test name
  mkdir -p $corpus/{bitcode,spirv_words,spirv_text,mangled_names,annotations,typed_pointers}
  while read -r test; do
    name=${test//\//-}
    cp "$test" "$corpus/typed_pointers/$name"
    llvm-as-22 "$test" -o "$corpus/bitcode/$name.22" 2>/dev/null || true
    llvm-as-14 "$test" -o "$corpus/bitcode/$name.14" 2>/dev/null || true
    # Tests of refusals give no module.
    "$translator" --spirv-ext=+all "$test" -o "$corpus/spirv_words/$name" 2>/dev/null || continue
    "$translator" -to-text "$corpus/spirv_words/$name" -o "$corpus/spirv_text/$name"
  done < <(find lit-tests -name '*.ll')
  grep -rhoE '_Z\w+' lit-tests src | lines_as_seeds mangled_names
  grep -rhoE '(\{[a-z_-]+:[^}]*\})+' lit-tests src | lines_as_seeds annotations
}

seed
for target in "${targets[@]}"; do
  # The code under test is safe Rust, so a sanitizer would only slow it.
  cargo fuzz run --sanitizer none --codegen-units 16 "$target" -- -max_total_time="$seconds" -max_len=8192 -timeout=10 -print_final_stats=1
done

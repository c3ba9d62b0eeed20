#!/bin/bash
# Installs each kind of package in a scratch folder, and translates a kernel both ways with it.
# The builds are unoptimised, and share the project's compiled dependencies: run `cargo build` again afterwards.
set -euo pipefail
source "$(dirname "$0")/env.sh"
cd "$PROJECT"

NAME=llvm-spirv-rs
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

reads_spirv() { "$1" -r -S "$scratch/saxpy.spv" -o - | grep 'define spir_kernel void @saxpy' >/dev/null; }

translates_both_ways() {
  rm -f "$scratch/saxpy.spv"
  "$1" "$scratch/saxpy.bc" --validate
  reads_spirv "$1"
}

# install_with_cargo FOLDER ARGUMENTS...
install_with_cargo() {
  cargo install -q --debug --locked --target-dir "$CARGO_TARGET_DIR" --root "$scratch/$1" "${@:2}" 2>"$scratch/log" ||
    { cat "$scratch/log" >&2 && return 1; }
}

check_deb() {
  local usr=$scratch/deb/usr package
  package=$(tools/package.sh dev)
  dpkg-deb --extract "$package" "$scratch/deb"
  translates_both_ways "$usr/bin/$NAME"
  zgrep -q 'spirv\\-max\\-version' "$usr/share/man/man1/$NAME.1.gz"
  grep -q -e --spirv-max-version "$usr/share/bash-completion/completions/$NAME"
}

# shellcheck disable=SC2046 # pkg-config prints several words.
check_c_libraries() {
  local lib=$scratch/deb/usr/lib link
  export PKG_CONFIG_PATH=$lib/pkgconfig
  { nm -D --defined-only -j "$lib/libllvm_spirv.so" && nm -g --defined-only -j "$lib/libllvm_spirv.a"; } |
    sort -u | diff - <(printf 'llvm_spirv_%s\n' free from_llvm from_spirv link summarize)
  for link in "$(pkg-config --libs $NAME) -Wl,-rpath,$lib" \
    "$(pkg-config --static --libs $NAME | sed 's/-lllvm_spirv/-l:libllvm_spirv.a/')"; do
    read -ra link <<<"$link"
    cc -Wall -Werror capi/examples/round_trip.c $(pkg-config --cflags $NAME) "${link[@]}" -o "$scratch/example"
    "$scratch/example" >"$scratch/log"
    grep -Pzq '(?s)magic number 0x7230203.*store i32 42.*"answer".*"idle".*status 10: InvalidModule' "$scratch/log"
    cc -Wall -Werror capi/tests/beside_llvm_14.c $(pkg-config --cflags $NAME) -I"$(llvm-config-14 --includedir)" \
      $(llvm-config-14 --ldflags --libs) "${link[@]}" -o "$scratch/beside"
    "$scratch/beside"
  done
}

check_archive() {
  cargo package -q --locked --no-verify --allow-dirty
  mkdir "$scratch/archive"
  tar -xf "$CARGO_TARGET_DIR/package/$(cargo pkgid | sed "s/.*[#@]/$NAME-/").crate" -C "$scratch/archive" --strip-components 1
  install_with_cargo from-archive --path "$scratch/archive"
  translates_both_ways "$scratch/from-archive/bin/$NAME"
}

check_without_llvm() {
  LLVM_SYS_221_PREFIX=$scratch/nowhere install_with_cargo no-llvm --path "$scratch/archive" --no-default-features
  translates_both_ways "$scratch/no-llvm/bin/$NAME"
  [[ $(nm -C "$scratch/no-llvm/bin/$NAME" | grep -c ' llvm::') == 0 ]]
}

check_git() {
  install_with_cargo from-git --git "file://$PROJECT" $NAME
  translates_both_ways "$scratch/from-git/bin/$NAME"
}

clang-22 -cl-std=CL2.0 --target=spir64 -O2 -emit-llvm -c examples/saxpy.cl -o "$scratch/saxpy.bc"
(($#)) || set -- deb c_libraries archive git without_llvm
for check; do
  "check_$check"
  echo "ok: $check"
done

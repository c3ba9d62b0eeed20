#!/bin/bash
# tools/check-packages.sh [--release] [CHECK...]: installs each kind of package in a scratch folder, and translates a
# kernel both ways with it. Without --release the builds are unoptimised.
# The last lines name the checks. c, cmake and cpp need deb before them, python needs wheel, and manual needs both.
set -euo pipefail
source "$(dirname "$0")/env.sh"
cd "$PROJECT"

NAME=llvm-spirv-rs
VERSION=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
INTEL=$LLVM_SPIRV_RS_TOOLS/intel
profile=dev
if [[ ${1:-} == --release ]]; then profile=release && shift; fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
usr=$scratch/deb/usr venv=$scratch/venv program=$scratch/program
export PKG_CONFIG_PATH=$usr/lib/pkgconfig CMAKE_PREFIX_PATH=$usr

# Shows the output only of a command that fails.
quietly() { "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2 && return 1; }; }

# prints PATTERN COMMAND...
prints() {
  quietly "${@:2}"
  grep -Pzq "(?s)$1" "$scratch/log" || { cat "$scratch/log" >&2 && echo "${*:2} did not print $1" >&2 && return 1; }
}

# translates_both_ways COMMAND: with nothing in its environment.
translates_both_ways() {
  rm -f "$scratch/saxpy.spv"
  env -i -C "$scratch" "$1" saxpy.bc
  spirv-val "$scratch/saxpy.spv"
  prints 'define spir_kernel void @saxpy' env -i -C "$scratch" "$1" -r -S saxpy.spv -o -
  prints "$NAME $VERSION\n" "$1" --version
}

needs_no_llvm() { [[ $(ldd "$1") != *LLVM* ]]; }
exports() { nm "$@" --defined-only --format=just-symbols | sort -u; }
ROUND_TRIP='magic number 0x7230203.*store i32 42.*"answer".*"idle".*status 10: InvalidModule'

# build_c shared|static SOURCE FLAGS...: as $program.
build_c() {
  local package
  case $1 in
    shared) package="$(pkg-config --cflags --libs $NAME) -Wl,-rpath,$usr/lib" ;;
    static) package=$(pkg-config --cflags --static --libs $NAME | sed 's/-lllvm_spirv/-l:libllvm_spirv.a/') ;;
  esac
  read -ra package <<<"$package"
  cc -Wall -Werror "${@:2}" "${package[@]}" -o "$program"
}

# test_errors shared|static HAS_LLVM. The allocator counts the freed blocks in its caches as in use, so it gets none.
test_errors() {
  build_c "$1" capi/tests/errors.c
  GLIBC_TUNABLES=glibc.malloc.tcache_count=0 "$program" "$2"
}

check_deb() {
  local package
  package=$(tools/package.sh $profile)
  dpkg-deb --extract "$package" "$scratch/deb"
  translates_both_ways "$usr/bin/$NAME"
  needs_no_llvm "$usr/lib/libllvm_spirv.so"
  zgrep -q 'spirv\\-max\\-version' "$usr/share/man/man1/$NAME.1.gz"
  grep -q -e --spirv-max-version "$usr/share/bash-completion/completions/$NAME"
}

# shellcheck disable=SC2046 # llvm-config prints several words.
check_c() {
  local api kind source
  api=$(printf 'llvm_spirv_%s\n' error free from_llvm from_spirv has_llvm link summarize version)
  diff <(echo "$api") <(exports -D "$usr/lib/libllvm_spirv.so")
  diff <(echo "$api") <(exports -g "$usr/lib/libllvm_spirv.a")
  grep -q "LLVM_SPIRV_VERSION \"$VERSION\"" "$usr/include/llvm_spirv.h"
  for kind in shared static; do
    build_c $kind capi/tests/beside_llvm_14.c $(llvm-config-14 --cflags --ldflags --libs)
    "$program"
  done
  test_errors shared 1
  for source in tests/6da4c60/*.c; do
    build_c shared "$source"
    quietly "$program" <"$scratch/saxpy.bc"
  done
}

check_cmake() {
  local build=$scratch/cmake/build
  cp -r capi/examples "$scratch/cmake"
  quietly cmake -S "$scratch/cmake" -B "$build" -DLLVM_DIR="$(llvm-config-22 --cmakedir)"
  quietly cmake --build "$build" --parallel
  prints "$ROUND_TRIP" "$build/round_trip"
  prints "$ROUND_TRIP" "$build/round_trip_static"
  prints 'define spir_kernel void @saxpy' "$build/both_ways" "$scratch/saxpy.bc"
}

# test_cpp RELEASE: with the headers and the library of that LLVM. It finds ours as Mesa's build does.
# shellcheck disable=SC2046
test_cpp() {
  local config=llvm-config-$1 callers=$scratch/callers-$1
  local -x PKG_CONFIG_PATH=$usr/lib/$NAME/llvm-$1
  pkg-config --print-errors "LLVMSPIRVLib >= $($config --version | cut -d . -f 1,2)" "LLVMSPIRVLib < $1.2"
  c++ -Wall -Wextra -Werror -isystem "$($config --includedir)" $($config --cxxflags) capi/tests/callers.cpp \
    $(pkg-config --cflags --libs LLVMSPIRVLib) -Wl,-rpath,"$usr/lib" $($config --ldflags --libs) -o "$callers"
  "clang-$1" -cl-std=CL2.0 --target=spir64 -O2 -emit-llvm -c capi/tests/callers.cl -o "$callers.bc"
  "$callers" "$callers.bc" "$callers.spv"
  spirv-val --target-env spv1.0 "$callers.spv"
}

check_cpp() {
  local release job jobs=()
  for release in 14 19 22; do
    test_cpp $release &
    jobs+=($!)
  done
  for job in "${jobs[@]}"; do wait "$job"; done
}

check_wheel() {
  local wheel library
  wheel=$(tools/wheel.sh $profile)
  [[ $wheel == */llvm_spirv_rs-$VERSION-cp3*-abi3-manylinux* ]]
  python3 -m venv --without-pip "$venv"
  pip --python "$venv/bin/python" install -q --disable-pip-version-check --no-index "$wheel"
  translates_both_ways "$venv/bin/$NAME"
  library=$(echo "$venv"/lib/*/site-packages/llvm_spirv_rs/*.so)
  needs_no_llvm "$library"
  [[ $(exports -D "$library") == PyInit__native ]]
  cp -r python/tests "$scratch/python-tests"
  quietly env -i -C "$scratch/python-tests" "$venv/bin/python" -m unittest
}

# The wheel, beside the llvmlite, pyopencl and mypy of the project's own environment.
with_wheel() { env PYTHONPATH="$(echo "$venv"/lib/*/site-packages)" "$@"; }

check_python() {
  with_wheel python3 python/tests/beside_llvmlite.py llvmlite.binding llvm_spirv_rs
  with_wheel python3 python/tests/beside_llvmlite.py llvm_spirv_rs llvmlite.binding
  quietly with_wheel env -C "$scratch" python3 -m mypy.stubtest llvm_spirv_rs._native
  quietly env -C "$scratch" mypy --strict --python-executable "$venv/bin/python" python-tests/typed_user.py
  if [[ -e $INTEL || ${CI:-} == true && $profile == dev ]]; then
    prints '\[12.0, 24.0, 36.0, 48.0\]' with_wheel OCL_ICD_VENDORS="$INTEL/etc/OpenCL/vendors" \
      LD_LIBRARY_PATH="$INTEL/lib" python3 examples/llvmlite_saxpy.py
  else
    echo "The example for llvmlite is not run: an OpenCL runtime comes with micromamba."
  fi
}

check_manual() {
  quietly with_wheel LLVM_SPIRV_RS_PACKAGES=1 LLVM_SPIRV_RS="$usr/bin/$NAME" LD_LIBRARY_PATH="$usr/lib" \
    tools/check-manual.py docs/{c,python,packages}.md
}

# install_with_cargo FOLDER ARGUMENTS...: shares the checkout's compiled dependencies. A build that is not incremental
# is quicker, and does not take the place of the checkout's own.
install_with_cargo() {
  local -x CARGO_INCREMENTAL=0
  quietly env -C "$scratch" cargo install --debug --locked --target-dir "$CARGO_TARGET_DIR" --root "$1" "${@:2}"
  translates_both_ways "$scratch/$1/bin/$NAME"
}

check_crate() {
  cargo package -q --locked --no-verify --allow-dirty
  # With the archive's old dates, cargo might take an earlier build for fresh.
  tar --touch -xf "$CARGO_TARGET_DIR/package/$NAME-$VERSION.crate" -C "$scratch"
  install_with_cargo from-crate --path "$NAME-$VERSION"
}

check_git() { install_with_cargo from-git --git "file://$PROJECT" $NAME; }

check_without_llvm() {
  local usr=$scratch/without-llvm/usr package
  local -x PKG_CONFIG_PATH=$usr/lib/pkgconfig
  package=$(tools/package.sh --without-llvm $profile)
  dpkg-deb --extract "$package" "$scratch/without-llvm"
  translates_both_ways "$usr/bin/$NAME"
  [[ $(cargo tree -q --locked -e normal --no-default-features -p $NAME -p llvm-spirv-capi) != *llvm-sys* ]]
  test_errors shared 0
  test_errors static 0
}

clang-22 -cl-std=CL2.0 --target=spir64 -O2 -emit-llvm -c examples/saxpy.cl -o "$scratch/saxpy.bc"
# Each of the first three leaves its own command in target/, and `deb` puts the checkout's back.
(($#)) || set -- crate git without_llvm deb c cmake cpp wheel python manual
for check; do
  started=$SECONDS
  "check_$check"
  echo "ok: $check ($((SECONDS - started)) s)"
done

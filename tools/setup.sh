#!/bin/bash
# tools/setup.sh [build|demo|package|test|sycl]: installs what is missing for that purpose, on Debian 12.
# The default is test. What is not from Debian goes into $LLVM_SPIRV_RS_TOOLS, by default ~/.cache/llvm-spirv-rs.
set -euo pipefail
source "$(dirname "$0")/env.sh"

# inkwell offers the linker all of LLVM, so what any part of that needs must be there.
BUILD=(g++ llvm-22-dev libpolly-22-dev libxml2-dev libzstd-dev zlib1g-dev)
DEMO=(clang-22)
PACKAGE=(dpkg-dev patchelf python3-venv)
TEST=(llvm-{14,22}-tools llvm-{14,15,19,22} llvm-{14,19}-dev clang-{14,15,19} cmake git make pkg-config shellcheck time)

from_debian() {
  local missing=() as_root=() package
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

# from_conda FOLDER PACKAGE=VERSION. Each package has its own folder, since some rule out others.
from_conda() {
  local prefix=$LLVM_SPIRV_RS_TOOLS/$1
  compgen -G "$prefix/conda-meta/${2/=/-}*.json" >/dev/null && return
  echo "Installing $2 in $prefix"
  micromamba create -q -y -p "$prefix" -c conda-forge "$2"
}

from_pypi() {
  local venv=$LLVM_SPIRV_RS_TOOLS/venv
  [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
  "$venv/bin/pip" install -q --disable-pip-version-check "$@"
}

check_rust() {
  local needed have
  needed=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$PROJECT/Cargo.toml")
  have=$(cargo --version 2>/dev/null | cut -d ' ' -f 2) || true
  printf '%s\n' "$needed" "$have" | sort -C -V && return
  echo "Rust $needed or newer is needed, and Debian 12's is older: install it with rustup, from https://rustup.rs" >&2
  exit 1
}

has_micromamba() { command -v micromamba >/dev/null; }

for_build() {
  check_rust
  from_debian "${BUILD[@]}"
}

for_demo() {
  for_build
  from_debian "${DEMO[@]}"
  if has_micromamba; then from_conda tools spirv-tools=2026.4; else from_debian spirv-tools; fi
}

for_package() {
  for_build
  from_debian "${PACKAGE[@]}"
  from_pypi maturin
}

for_test() {
  for_demo
  for_package
  from_debian "${TEST[@]}"
  [[ $(dpkg --print-architecture) != amd64 ]] || from_debian intel-opencl-icd
  from_pypi llvmlite pyopencl numpy ruff mypy
  if ! has_micromamba; then
    echo "micromamba is not installed, so the tests that need an OpenCL runtime, the Khronos translator"
    echo "or a current spirv-val will be skipped."
    return
  fi
  from_conda intel intel-opencl-rt
  from_conda pocl pocl-cpu=7.1
  "$PROJECT/tools/rust-core.sh" >/dev/null
  from_conda peer llvm-spirv-19
  from_conda clang23 clang=23
  from_conda actionlint actionlint
  from_conda headers spirv-headers=1.4.350.0
}

for_sycl() { from_conda dpcpp dpcpp_impl_linux-64; }

case ${1:-test} in
  build | demo | package | test | sycl) "for_${1:-test}" ;;
  *) echo "usage: $0 [build|demo|package|test|sycl]" >&2 && exit 2 ;;
esac

#!/bin/bash
# tools/package.sh [--without-llvm] [PROFILE]: builds a .deb with the command, the C libraries, their headers, a man
# page and shell completions, and prints its path. The files are also left unpacked, in target/deb/root.
# PROFILE is cargo's; the default is release.
set -euo pipefail
source "$(dirname "$0")/env.sh"
cd "$PROJECT"

NAME=llvm-spirv-rs
LLVM_RELEASES=({14..17}.0.0 {18..23}.1.0)
features=() licences=(LICENSE /usr/share/doc/llvm-22-dev/copyright) system_libraries="-lstdc++ -lm"
if [[ ${1:-} == --without-llvm ]]; then
  features=(--no-default-features) licences=(LICENSE) system_libraries=-lm
  shift
fi
profile=${1:-release}
# Without link-time optimisation, inkwell's unused calls of LLVM's interpreter stay.
[[ $profile == release || -v features ]] || system_libraries+=" -lffi"
built=$CARGO_TARGET_DIR/${profile/dev/debug}
work=$CARGO_TARGET_DIR/deb
usr=$work/root/usr
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
soname=libllvm_spirv.so.${version%%.*}

# put PATH: writes standard input to that path under usr.
put() { install -D -m 644 /dev/stdin "$usr/$1"; }
generate() { cargo run -q --locked -p generate -- "$1"; }

# fill TEMPLATE [LLVM_VERSION]
fill() {
  sed "s/@VERSION@/$version/; s/@MAJOR@/${version%%.*}/; s/@SONAME@/$soname/; s/@SYSTEM_LIBRARIES@/$system_libraries/
    s/@LLVM_VERSION@/${2:-}/" "capi/package/$1.in"
}

# Cargo's archive offers every symbol of LLVM and of Rust's library, and so would clash with another copy of either.
# Linking it into one object lets all but the API be made local.
make_static_library() {
  local api
  mapfile -t api < <(nm -D --defined-only --format=just-symbols "$built/libllvm_spirv.so")
  ld -r --gc-sections --force-group-allocation "${api[@]/#/--undefined=}" "$built/libllvm_spirv.a" \
    -o "$work/llvm_spirv.o"
  objcopy --strip-unneeded --remove-section='.llvm*' "${api[@]/#/--keep-global-symbol=}" "$work/llvm_spirv.o"
  ar rcD "$usr/lib/libllvm_spirv.a" "$work/llvm_spirv.o"
}

# The Khronos library's names stay in folders of our own, so that the two packages can be installed together.
stage_interfaces() {
  local file release
  put include/llvm_spirv.h <capi/include/llvm_spirv.h
  install -D -m 644 -t "$usr/include/$NAME/LLVMSPIRVLib" capi/include/LLVMSPIRVLib/*
  fill $NAME.pc | put lib/pkgconfig/$NAME.pc
  for file in "$NAME"-config{,-version}.cmake; do fill "$file" | put "lib/cmake/$NAME/$file"; done
  for release in "${LLVM_RELEASES[@]}"; do
    fill LLVMSPIRVLib.pc "$release" | put "lib/$NAME/llvm-${release%%.*}/LLVMSPIRVLib.pc"
  done
}

stage() {
  install -D -s "$built/$NAME" "$usr/bin/$NAME"
  install -D -s -m 644 "$built/libllvm_spirv.so" "$usr/lib/$soname"
  ln -s "$soname" "$usr/lib/libllvm_spirv.so"
  make_static_library
  stage_interfaces
  generate man | gzip -9n | put share/man/man1/$NAME.1.gz
  generate bash | put share/bash-completion/completions/$NAME
  generate zsh | put share/zsh/vendor-completions/_$NAME
  generate fish | put share/fish/vendor_completions.d/$NAME.fish
  cat "${licences[@]}" | put share/doc/$NAME/copyright
}

# dpkg-shlibdeps wants to be in a source package.
dependencies() {
  install -D /dev/null "$work/debian/control"
  (cd "$work" && dpkg-shlibdeps -O "$usr/bin/$NAME" "$usr/lib/libllvm_spirv.so") | sed 's/^shlibs:Depends=//'
}

describe() {
  local depends
  mkdir "$work/root/DEBIAN"
  depends=$(dependencies)
  echo "activate-noawait ldconfig" >"$work/root/DEBIAN/triggers"
  cat >"$work/root/DEBIAN/control" <<END
Package: $NAME
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: The llvm-spirv-rs contributors
Section: devel
Priority: optional
Depends: $depends
Suggests: spirv-tools
Description: $(sed -n 's/^description = "\(.*\)"/\1/p' Cargo.toml)
END
}

umask 022
cargo build -q --locked --profile "$profile" "${features[@]}" -p $NAME -p llvm-spirv-capi
rm -rf "$work"
stage
describe
compression=gzip
[[ $profile == release ]] || compression=none
dpkg-deb --root-owner-group -Z$compression --build "$work/root" "$work" >&2
echo "$work"/*.deb

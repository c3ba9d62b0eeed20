#!/bin/bash
# tools/check-sycl.sh [FLAGS]...: builds SYCL programs with icpx and the debug build of the translator, and runs them on
# Intel's CPU runtime. Each argument is one set of flags for icpx. The compiler takes 3 GB, so CI does not run this.
set -euo pipefail
source "$(dirname "$0")/env.sh"

ONEAPI=$LLVM_SPIRV_RS_TOOLS/dpcpp
TRANSLATOR=${LLVM_SPIRV_RS:-$CARGO_TARGET_DIR/debug/llvm-spirv-rs}
EXPECTED='stream: 2016 1.5
quarters: 64, sum: 2016, casts: 42'

(($#)) || set -- -O0 -g -O2 '-O2 -fsycl-targets=spir64_x86_64'
[[ -x $ONEAPI/bin/icpx ]] || "$PROJECT/tools/setup.sh" sycl
export PATH=$ONEAPI/bin:$PATH OCL_ICD_VENDORS=$ONEAPI/etc/OpenCL/vendors LD_LIBRARY_PATH=$ONEAPI/lib

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
# icpx has a translator of its own, so the link leaves a sign that it was the one to run.
printf '#!/bin/bash\ntouch %q\nexec %q "$@"\n' "$work/translated" "$TRANSLATOR" >"$work/llvm-spirv"
chmod +x "$work/llvm-spirv"

passes() {
  rm -f "$work/translated"
  icpx -fsycl "$@" -B"$work" -I"$ONEAPI/include" -L"$ONEAPI/lib" "$PROJECT/examples/sycl_features.cpp" -o "$work/program" &&
    ls "$work/translated" >/dev/null &&
    "$work/program" | diff <(echo "$EXPECTED") -
}

status=0
for flags; do
  read -ra words <<<"$flags"
  if passes "${words[@]}"; then echo "PASS $flags"; else echo "FAIL $flags" && status=1; fi
done
LLVM_SPIRV_RS=$TRANSLATOR "$PROJECT/tools/check-manual.py" "$PROJECT/docs/sycl.md" || status=1
exit $status

"""Run one kind of cases with lli, as written and after a trip through SPIR-V, and compare what they compute.
With --device they also run as OpenCL C.

The oracle is LLVM's own code generator. Prints each case that differs, and then how many agree.
"""

import argparse
import random
import re
import subprocess
import sys
from pathlib import Path

from cases import FLOATS, KINDS, Case, Type, integer

ROWS = 24
HUNG = 300  # Seconds; LLVM's code generator loops on some odd vector types.
# lli would compile for whichever processor it runs on, and with AVX2 alone it gets `bitcast i48 to <48 x i1>` wrong.
LLI = ["lli", "-O0", "-mcpu=x86-64-v2", "-mattr=-avx,-gfni,-sse4a"]
SLOT = 128  # The bytes for each of three operands and the result. The case's %memory follows them.
RECORD = 4 * SLOT + 384
TARGET = 'target datalayout = "e-i64:64-i128:128"\ntarget triple = "spir64-unknown-unknown"\n'

# The SPIR-V built-ins that lowering uses, in LLVM's terms. The parameters are %0, %1, ...; T is the first one's type.
WIDE = "%x = {ext} {T} %0 to {W}\n%y = {ext} {T} %1 to {W}\n%p = mul {W} %x, %y\n%h = lshr {W} %p, {bits}\n%r = trunc {W} %h to {T}"
IS_IN = "%c = call {B} @llvm.is.fpclass({all}, i32 {mask})\n%r = {extend} {B} %c to {R}"
CLASSES = {"IsNan": 3, "IsInf": 516, "IsNormal": 264, "SignBitSet": 60}
BUILTINS = {
    **{f"ocl_{sign}_{op}_sat": f"{sign}{op}.sat({{all}})" for sign in "su" for op in ("add", "sub")},
    "ocl_s_mul_hi": WIDE.replace("{ext}", "sext"),
    "ocl_u_mul_hi": WIDE.replace("{ext}", "zext"),
    "ocl_s_abs": "abs({all}, i1 false)",
    "ocl_clz": "ctlz({all}, i1 false)",
    "ocl_ctz": "cttz({all}, i1 false)",
    "ocl_popcount": "ctpop({all})",
    "ocl_rotate": "fshl({T} %0, {all})",
    "ocl_fmin": "minnum({all})",
    "ocl_fmax": "maxnum({all})",
    "ocl_ldexp": "ldexp({all})",
    "ocl_round": "round({all})",
    "ocl_frexp": "%p = call {{ {T}, {I} }} @llvm.frexp({T} %0)\n%e = extractvalue {{ {T}, {I} }} %p, 1\n"
    "store {I} %e, ptr %1\n%r = extractvalue {{ {T}, {I} }} %p, 0",
    **{name: IS_IN.replace("{mask}", str(mask)) for name, mask in CLASSES.items()},
    "ConvertFToS": "fptosi.sat({all})",
    "ConvertFToU": "fptoui.sat({all})",
    "AtomicLoad": "%r = load {R}, ptr %0",
    "AtomicCompareExchange": "%p = cmpxchg ptr %0, {R} %5, {R} %4 seq_cst seq_cst\n%r = extractvalue {{ {R}, i1 }} %p, 0",
}

MAIN = """
declare i64 @write(i32, ptr, i64)
declare i32 @_setjmp(ptr) returns_twice
declare void @_longjmp(ptr, i32)
@trapped = global [512 x i8] zeroinitializer, align 16
define void @attempt(ptr %case, ptr %record) {{
  %again = call i32 @_setjmp(ptr @trapped)
  switch i32 %again, label %exit [ i32 0, label %start ]
start:
  call void %case(ptr %record)
  br label %exit
exit:
  ret void
}}
define void @run(ptr %case, i64 %first) {{
entry:
  br label %row
row:
  %i = phi i64 [ %first, %entry ], [ %next, %row ]
  %record = getelementptr [{record} x i8], ptr @data, i64 %i
  call void @attempt(ptr %case, ptr %record)
  call i64 @write(i32 1, ptr %record, i64 {record})
  %next = add i64 %i, 1
  %done = sub i64 %next, %first
  %more = icmp ult i64 %done, {rows}
  br i1 %more, label %row, label %exit
exit:
  ret void
}}
declare i64 @read(i32, ptr, i64)
@data = global [{size} x i8] zeroinitializer, align 128
define i32 @main() {{
  call i64 @read(i32 0, ptr @data, i64 {size})
{calls}
  ret i32 0
}}
"""

KERNEL = """
declare spir_func i64 @_Z13get_global_idj(i32)
define spir_kernel void @run(ptr addrspace(1) %data) {{
  %item = call spir_func i64 @_Z13get_global_idj(i32 0)
  %record = getelementptr [{record} x i8], ptr addrspace(1) %data, i64 %item
  %number = udiv i64 %item, {rows}
  switch i64 %number, label %done [ {arms} ]
{calls}
done:
  ret void
}}
"""


def stored(ty: Type) -> Type:
    """The type in which a value is in a record: LLVM leaves the rest of a partly used byte unspecified."""
    return ty if ty.scalar in FLOATS else ty.of(f"i{-(-ty.bits // 8) * 8}")


def function(number: int, case: Case) -> str:
    lines = [case.definitions, f"define void @case{number}(ptr %record) {{", "entry:"]
    for slot, name in enumerate(("a.at", "b.at", "c.at", "r.at", "memory")):
        lines.append(f"%{name} = getelementptr i8, ptr %record, i64 {slot * SLOT}")
    for (ty, _), name in zip(case.operands, "abc"):
        lines.append(f"%{name}.stored = load {stored(ty)}, ptr %{name}.at")
        lines.append(f"%{name} = {'bitcast' if stored(ty) == ty else 'trunc'} {stored(ty)} %{name}.stored to {ty}")
    ty = case.result
    if ty.scalar in FLOATS:
        finish = (
            f"%nan = fcmp uno {ty} %r, %r\n%r.stored = select {ty.of('i1')} %nan, {ty} bitcast ({ty.of(f'i{ty.bits}')} "
        )
        finish += f"{f'splat (i{ty.bits} 77)' if ty.lanes else 77} to {ty}), {ty} %r"
    else:
        finish = f"%r.stored = {'bitcast' if stored(ty) == ty else 'zext'} {ty} %r to {stored(ty)}"
    return "\n".join([*lines, case.code, finish, f"store {stored(ty)} %r.stored, ptr %r.at", "ret void", "}\n"])


def record(rng: random.Random, case: Case) -> bytes:
    data = bytearray(rng.randbytes(RECORD))
    for slot, (ty, domain) in enumerate(case.operands):
        lanes = b"".join(domain(rng, ty).to_bytes(stored(ty).bits // 8, "little") for _ in range(ty.lanes or 1))
        data[slot * SLOT : slot * SLOT + len(lanes)] = lanes
    return bytes(data)


def define_builtin(declaration: re.Match[str]) -> str:
    result, symbol, length, rest, listed = declaration.groups()
    name = rest[: int(length)].removeprefix("__spirv_").split("_R")[0]
    params = [re.sub(r" (signext|zeroext)", "", param) for param in listed.split(", ")]
    vector = re.fullmatch(r"<(\d+) x (\w+)>", params[0])
    first = Type(vector[2], int(vector[1])) if vector else Type(params[0])
    bits = 0 if first.scalar.startswith("ptr") else first.bits
    everything = ", ".join(f"{param} %{index}" for index, param in enumerate(params))
    template = BUILTINS[name] if "%r =" in BUILTINS[name] else f"%r = call {{R}} @llvm.{BUILTINS[name]}"
    wide, shift = integer(2 * bits, first.lanes), f"splat (i{2 * bits} {bits})" if first.lanes else bits
    types = {"R": result, "T": first, "I": first.of("i32"), "B": first.of("i1"), "W": wide}
    body = template.format(all=everything, bits=shift, extend="sext" if first.lanes else "bitcast", **types)
    return f"define {result} @{symbol}({everything}) {{\nentry:\n{body}\nret {result} %r\n}}"


def execute(module: str, count: int, data: Path, path: Path) -> bytes:
    module = re.sub(r"^target .*|\bspir_func | addrspace\(\d+\)", "", module, flags=re.MULTILINE)
    module = re.sub(r"^declare (.+?) @(_Z(\d+)(\w+))\((.*)\).*", define_builtin, module, flags=re.MULTILINE)
    module = module.replace("call void @llvm.trap()", "call void @_longjmp(ptr @trapped, i32 1)")
    calls = "\n".join(f"  call void @run(ptr @case{number}, i64 {number * ROWS})" for number in range(count))
    path.write_text(module + MAIN.format(record=RECORD, rows=ROWS, size=count * ROWS * RECORD, calls=calls))
    with data.open("rb") as records:
        return subprocess.run([*LLI, path], stdin=records, stdout=subprocess.PIPE, check=True, timeout=HUNG).stdout


def round_trip(module: str, scratch: Path, flags: list[str]) -> str:
    source, binary, back = scratch / "cases.ll", scratch / "cases.spv", scratch / "back.bc"
    source.write_text(TARGET + module)
    subprocess.run(["llvm-spirv", *flags, source, "-o", binary], check=True)
    subprocess.run(["llvm-spirv-rs", "-r", "--spirv-target-env=SPV-IR", binary, "-o", back], check=True)
    return subprocess.run(["llvm-dis", back, "-o", "-"], stdout=subprocess.PIPE, text=True, check=True).stdout


def on_device(module: str, count: int, data: Path, device: list[str]) -> bytes:
    """Each work-item takes one record. A plain `ptr` points into it, so that is a global pointer here."""
    module = re.sub(r"\bptr\b(?! addrspace)", "ptr addrspace(1)", module)
    arms = " ".join(f"i64 {number}, label %case{number}" for number in range(count))
    calls = "".join(f"case{n}:\ncall void @case{n}(ptr addrspace(1) %record)\nbr label %done\n" for n in range(count))
    source, written = data.with_name("device.ll"), data.with_name("device.cl")
    source.write_text(TARGET + module + KERNEL.format(record=RECORD, rows=ROWS, arms=arms, calls=calls))
    subprocess.run(["llvm-spirv-rs", "--emit=opencl-c", source, "-o", written], check=True)
    subprocess.run([*device, written, "run", "--unoptimised", f"--items={count * ROWS}", f"file:{data}"], check=True)
    return data.with_suffix(".out").read_bytes()


def describe(case: Case, expected: bytes, actual: bytes) -> str:
    def slot(data: bytes, index: int, ty: Type) -> str:
        return data[index * SLOT :][: stored(ty).bits // 8 * (ty.lanes or 1)][::-1].hex()

    operands = " ".join(slot(expected, index, ty) for index, (ty, _) in enumerate(case.operands))
    return f"{case.code}\n  on {operands}: {slot(actual, 3, case.result)}, not {slot(expected, 3, case.result)}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("scratch", type=Path, help="a folder for the modules")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--device", nargs=argparse.REMAINDER, help="the command that runs a kernel")
    args, flags = parser.parse_known_args()
    args.scratch.mkdir(parents=True, exist_ok=True)
    rng = random.Random(args.seed)
    cases = list(KINDS[args.kind](rng))
    module = "".join(function(number, case) for number, case in enumerate(cases))
    data = args.scratch / "records"
    data.write_bytes(b"".join(record(rng, case) for case in cases for _ in range(ROWS)))

    expected = execute(module, len(cases), data, args.scratch / "original.ll")
    results = {"SPIR-V": execute(round_trip(module, args.scratch, flags), len(cases), data, args.scratch / "lowered.ll")}
    if args.device:
        results["OpenCL C"] = on_device(module, len(cases), data, args.device)
    differences = {}
    for form, actual in results.items():
        if not len(expected) == len(actual) == data.stat().st_size:
            sys.exit("a program did not write all its records")
        for start in range(0, len(expected), RECORD):
            number, wanted, got = start // RECORD // ROWS, expected[start : start + RECORD], actual[start : start + RECORD]
            if wanted != got:
                differences[number] = f"as {form}: {describe(cases[number], wanted, got)}"
    print(*differences.values(), f"{len(cases)} cases, {len(differences)} differ", sep="\n")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())

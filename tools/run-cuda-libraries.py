#!/usr/bin/env python3
"""Run kernels of ggml, CUB, Thrust and cuRAND, as SPIR-V and as OpenCL C, and compare their results with numpy's.

DIR/modules holds the bitcode of each unit, compiled at -O2 for sm_70 with NVIDIA's headers and libdevice: the files of
ggml-cuda in llama-cpp-python 0.3.16, and `cub_block`, `cub_device`, `thrust_transform` and `curand_device`, which
instantiate those libraries. Each kernel is launched from the JSON report, on the first OpenCL device. That needs
numpy, pyopencl and fine-grained SVM buffers.
"""

import argparse
import json
import math
import os
import re
import struct
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyopencl as cl
from numpy.testing import assert_allclose, assert_array_equal

Array = Any
f16, f32, i32, i64, u8, u32 = np.float16, np.float32, np.int32, np.int64, np.uint8, np.uint32
QUICK = ("softmax", "argsort", "dequantise_q8_0", "block_scan", "philox")


class Kernel:
    """A built kernel, with its entry in the report."""

    def __init__(self, queue: cl.CommandQueue, path: Path, entry: dict[str, Any]) -> None:
        program = cl.Program(queue.context, path.read_text() if path.suffix == ".cl" else path.read_bytes())
        self.queue, self.entry = queue, entry
        self.kernel = cl.Kernel(program.build("-cl-std=CL3.0"), entry["name"])
        self.random = np.random.default_rng(1)

    def share(self, values: Array) -> Array:
        """A copy that the host and the kernel both see."""
        shared = cl.fsvm_empty(self.queue.context, values.nbytes, u8, alignment=128).view(values.dtype)
        shared[:] = values.ravel()
        return shared.reshape(values.shape)

    def normal(self, *shape: int, dtype: Any = f32) -> Array:
        return self.share(self.random.normal(0, 2, shape).astype(dtype))

    def integers(self, low: int, high: int, *shape: int, dtype: Any = i32) -> Array:
        return self.share(self.random.integers(low, high, shape, dtype))

    def zeros(self, *shape: int, dtype: Any = f32) -> Array:
        return self.share(np.zeros(shape, dtype))

    def launch(self, grid: Sequence[int], block: Sequence[int], *arguments: Any, shared: int = 0) -> None:
        """Does `kernel<<<grid, block, shared>>>(arguments)`."""
        given: Sequence[Any] = [*arguments, shared] if shared else arguments
        for index, (value, wanted) in enumerate(zip(given, self.entry["arguments"], strict=True)):
            if wanted["kind"] == "local":
                value = cl.LocalMemory(value)
            elif wanted["kind"] == "buffer":
                value = None if value is None else cl.SVM(value)
            else:
                value = value if isinstance(value, bytes) else value.tobytes()
                assert len(value) == wanted["size"], f"argument {index} has {len(value)} bytes, not {wanted['size']}"
            self.kernel.set_arg(index, value)
        items = [blocks * threads for blocks, threads in zip(grid, block, strict=True)]
        cl.enqueue_nd_range_kernel(self.queue, self.kernel, items, block).wait()


Check = Callable[[Kernel], None]


class Case(NamedTuple):
    unit: str
    symbol: str
    check: Check


CASES: dict[str, Case] = {}


def case(unit: str, symbol: str) -> Callable[[Check], None]:
    """Makes a function the check of the unit's one kernel whose symbol matches a regular expression."""
    return lambda check: CASES.update({check.__name__: Case(unit, symbol, check)})


def assert_close(actual: Array, expected: Array, tolerance: float = 1e-5) -> None:
    assert_allclose(actual, expected, rtol=tolerance, atol=tolerance * np.abs(expected).mean())


def log_softmax(rows: Array) -> Array:
    return rows - np.logaddexp.reduce(np.float64(rows), axis=-1, keepdims=True)


@case("softmax", "soft_max_f32ILb1ELi0ELi0E6__half")
def softmax(k: Kernel) -> None:
    x, mask, out = k.normal(3, 200), k.normal(3, 200, dtype=f16), k.zeros(3, 200)
    shapes = (1, 1, 200, 3, 3, 200, 3, 1, 1, mask.strides[0], mask.nbytes, mask.nbytes, 1, 1)
    k.launch([3], [128], x, mask, None, out, struct.pack("qI12q4f", *shapes, 0.5, 0, 1, 1), shared=4 * (32 + 224))
    assert_close(out, np.exp(log_softmax(0.5 * x + mask)))


def rotate(k: Kernel, dtype: Any, first: slice, second: slice, tolerance: float) -> None:
    """RoPE turns each pair of a row by an angle that grows with the token's position."""
    x, out, positions = k.normal(4, 2, 64, dtype=dtype), k.zeros(4, 2, 64, dtype=dtype), k.integers(0, 20, 4)
    step = f32(10_000 ** (-2 / 64))
    sizes, scales = map(i32, (64, 2, 64, 128, 64)), map(f32, (1, 0, 1))
    k.launch([8, 1], [1, 256], x, out, *sizes, positions, *scales, bytes(8), step, None)
    angles = positions[:, None, None] * np.float64(step) ** np.arange(32)
    turned = (x[..., first] + 1j * x[..., second]) * np.exp(1j * angles)
    assert_close([out[..., first], out[..., second]], [turned.real, turned.imag], tolerance)


@case("rope", "rope_normILb1ELb0Ef")
def rope(k: Kernel) -> None:
    rotate(k, f32, slice(0, None, 2), slice(1, None, 2), 1e-5)


@case("rope", "rope_neoxILb1ELb0E6__half")
def rope_neox_half(k: Kernel) -> None:
    rotate(k, f16, slice(32), slice(32, None), 1e-3)


def standardised(rows: Array) -> Array:
    rows = np.float64(rows)
    return (rows - rows.mean(1, keepdims=True)) / np.sqrt(rows.var(1, keepdims=True) + 0.01)


@case("norm", "L8norm_f32ILi32E")
def norm(k: Kernel) -> None:
    x, out = k.normal(3, 100), k.zeros(3, 100)
    k.launch([3], [32], x, out, i32(100), *map(i64, (100, 300, 300)), f32(0.01))
    assert_close(out, standardised(x))


@case("norm", "group_norm_f32ILi1024E")
def group_norm(k: Kernel) -> None:
    x, out = k.normal(2, 3000), k.zeros(2, 3000)
    k.launch([2], [1024], x, out, i32(3000), i32(x.size), f32(0.01))
    assert_close(out, standardised(x))


@case("norm", "rms_norm_f32ILi1024ELb1E")
def rms_norm(k: Kernel) -> None:
    x, weights, out = k.normal(2, 1500), k.normal(1500), k.zeros(2, 1500)
    strides = [i64(1500), i64(3000), i64(3000)]
    k.launch([2], [1024], x, out, i32(1500), *strides, f32(0.01), weights, *strides, *map(i32, (1500, 1, 1, 1)))
    assert_close(out, weights * x / np.sqrt(np.mean(np.float64(x) ** 2, 1, keepdims=True) + 0.01))


def quantised_blocks(k: Kernel, count: int, *fields: tuple[Any, ...]) -> Array:
    """Random blocks, which start with their scales."""
    layout = np.dtype([*fields])
    blocks = k.integers(0, 256, count * layout.itemsize, dtype=u8).view(layout)
    blocks["scale"] = k.normal(*blocks["scale"].shape)
    return blocks


@case("convert", "dequantize_block_q4_0If")
def dequantise_q4_0(k: Kernel) -> None:
    blocks, out = quantised_blocks(k, 13, ("scale", f16, (1,)), ("nibbles", u8, 16)), k.zeros(13, 32)
    k.launch([2], [32], blocks.view(u8), out, i32(13))
    assert_array_equal(out, f32(blocks["scale"]) * (np.hstack([blocks["nibbles"] & 15, blocks["nibbles"] >> 4]) - 8.0))


@case("convert", "dequantize_block_q8_0_f16ILb0E")
def dequantise_q8_0(k: Kernel) -> None:
    blocks, out = quantised_blocks(k, 128, ("scale", f16, (1,)), ("bytes", np.int8, 32)), k.zeros(128, 32, dtype=f16)
    k.launch([2], [32], blocks.view(u8), out, i64(out.size))
    assert_array_equal(out, f16(f32(blocks["scale"]) * blocks["bytes"]))


@case("convert", "convert_unaryIf13__nv_bfloat16")
def float_to_bfloat(k: Kernel) -> None:
    x, out = k.normal(300), k.zeros(300, dtype=np.uint16)
    x[:4] = [1 + 2**-8, 1 + 3 * 2**-8, np.inf, 1e-39]
    k.launch([2], [256], x, out, *map(i64, (300, 1, 1, 300, 300, 300)))
    bits = x.view(u32)
    assert_array_equal(out, (bits + 0x7FFF + (bits >> 16 & 1)) >> 16)


@case("quantize", "L13quantize_q8_1")
def quantise_q8_1(k: Kernel) -> None:
    x, out = k.normal(6, 32), k.zeros(6, 36, dtype=np.int8)
    k.launch([1], [256], x, out, *[i64(x.size)] * 5, i32(1), i32(1))
    scales = np.abs(x).max(1) / 127
    assert_close(out.view(f16)[:, 0], scales, 1e-3)
    assert_close(out.view(f16)[:, 1], x.sum(1), 1e-3)
    assert_array_equal(out[:, 4:], np.round(x / scales[:, None]))


@case("argsort", "k_argsort_f32_i32IL15ggml_sort_order0E")
def argsort(k: Kernel) -> None:
    x, out = k.normal(3, 50), k.zeros(3, 50, dtype=i32)
    # In the larger block, some threads return before the barriers.
    for threads in (64, 96):
        out[:] = -1
        k.launch([1, 3], [threads, 1], x, out, i32(50), i32(64), shared=4 * 64)
        assert_array_equal(out, x.argsort(1))


@case("argmax", "argmax_f32")
def argmax(k: Kernel) -> None:
    x, out = k.normal(5, 300), k.zeros(5, dtype=i32)
    k.launch([5], [96], x, out, i64(300))
    assert_array_equal(out, x.argmax(1))


@case("unary", "unary_op_kernel.*op_gelu_erffEEf")
def gelu(k: Kernel) -> None:
    x, out = k.normal(300), k.zeros(300)
    k.launch([2], [256], x, out, i32(300))
    assert_close(out, [value * (1 + math.erf(value / math.sqrt(2))) / 2 for value in x.tolist()])


@case("cross-entropy-loss", "cross_entropy_loss_f32ILb1E")
def cross_entropy(k: Kernel) -> None:
    logits, labels, out = k.normal(4, 70), k.share(f32(k.random.dirichlet([1] * 70, 4))), k.zeros(4)
    k.launch([4], [32], logits, labels, out, i32(70), i32(4), shared=4 * 70)
    assert_close(out, -(labels * log_softmax(logits)).sum(1) / 4)


@case("mean", "reduce_rows_f32ILb1E")
def row_means(k: Kernel) -> None:
    x, out = k.normal(3, 1100), k.zeros(3)
    k.launch([3], [128], x, out, i32(1100))
    assert_close(out, np.float64(x).mean(1))


@case("count-equal", "count_equal")
def count_equal(k: Kernel) -> None:
    x, y, out = k.integers(0, 3, 1000), k.integers(0, 3, 1000), k.zeros(1, dtype=i64)
    k.launch([8], [32], x, y, out, i64(128), i64(1000))
    assert_array_equal(out, np.sum(x == y))


@case("cub_block", "block_sort")
def block_sort(k: Kernel) -> None:
    keys = k.integers(0, 2**32, 256, dtype=u32)
    expected = np.sort(keys)
    k.launch([1], [64], keys)
    assert_array_equal(keys, expected)


@case("cub_block", "block_scan")
def block_scan(k: Kernel) -> None:
    x, out = k.integers(-1000, 1000, 128), k.zeros(128, dtype=i32)
    k.launch([1], [128], x, out)
    assert_array_equal(out, x.cumsum() - x)


@case("cub_block", "block_hist")
def block_histogram(k: Kernel) -> None:
    x, out = k.integers(0, 256, 512, dtype=u8), k.integers(1, 9, 256, dtype=u32)
    k.launch([1], [128], x, out)
    assert_array_equal(out, np.bincount(x, minlength=256))


@case("cub_device", "DeviceReduceSingleTileKernel.*EPiSA_j")
def device_sum(k: Kernel) -> None:
    x, out = k.integers(-1000, 1000, 10_000), k.zeros(1, dtype=i32)
    k.launch([1], [256], x, out, u32(x.size), bytes(1), i32(7), bytes(1))
    assert_array_equal(out, x.sum() + 7)


@case("thrust_transform", "binary_transform_f")
def transform(k: Kernel) -> None:
    x, y, out = k.normal(700), k.normal(700), k.zeros(700)
    k.launch([2], [256], i64(700), struct.pack("3Q8x", *(array.ctypes.data for array in (x, y, out))))
    assert_array_equal(out, x + y)


def philox_4x32_10(counter: Sequence[int], key: Sequence[int]) -> Sequence[int]:
    """From Salmon et al., "Parallel random numbers: as easy as 1, 2, 3"."""
    for _ in range(10):
        first, second = divmod(0xD2511F53 * counter[0], 2**32), divmod(0xCD9E8D57 * counter[2], 2**32)
        counter = (second[0] ^ counter[1] ^ key[0], second[1], first[0] ^ counter[3] ^ key[1], first[1])
        key = ((key[0] + 0x9E3779B9) % 2**32, (key[1] + 0xBB67AE85) % 2**32)
    return counter


def philox_streams(count: int) -> Array:
    """The first four numbers of each subsequence, for the seed 1234."""
    known_answer = (0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8)  # Published with Random123.
    assert philox_4x32_10((0, 0, 0, 0), (0, 0)) == known_answer
    return np.array([philox_4x32_10((0, 0, subsequence, 0), (1234, 0)) for subsequence in range(count)])


@case("curand_device", "philox_raw")
def philox(k: Kernel) -> None:
    out = k.zeros(64, 4, dtype=u32)
    k.launch([1], [64], out)
    assert_array_equal(out, philox_streams(64))


@case("curand_device", "philox_normal")
def philox_normal(k: Kernel) -> None:
    out, uniform = k.zeros(64), (philox_streams(64) + 0.5) / 2**32
    k.launch([1], [64], out)
    assert_close(out, np.sqrt(-2 * np.log(uniform[:, 0])) * np.sin(2 * np.pi * uniform[:, 1]))


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def passes(name: str, args: argparse.Namespace, queue: cl.CommandQueue, scratch: Path) -> int:
    """In how many of the two forms a case gives the right results."""
    unit, pattern, check = CASES[name]
    module, spirv, source = args.dir / f"modules/{unit}.bc", scratch / "kernel.spv", scratch / "kernel.cl"
    symbols = re.findall(r" T (\S+)", output_of("llvm-nm-22", module))
    [symbol] = [symbol for symbol in symbols if re.search(pattern, symbol)]
    translate = [args.tool, module, f"--kernel={symbol}", *args.flags.split()]
    output_of(*translate, "-o", spirv)
    output_of(*translate, "--emit=opencl-c", "-o", source)
    report = json.loads(output_of(args.tool, "--spirv-print-report", "--json", spirv))
    [entry] = [entry for entry in report["kernels"] if entry["name"] == symbol]
    passed = 0
    for path in (spirv, source):
        try:
            check(Kernel(queue, path, entry))
            passed += 1
        except (AssertionError, cl.Error) as error:
            print(f"FAIL {name} {path.suffix}: {error}", flush=True)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tool", metavar="TOOL", help="the translator")
    parser.add_argument("dir", metavar="DIR", type=Path)
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--only", nargs="+", choices=CASES, default=list(CASES), metavar="CASE", help=", ".join(CASES))
    only.add_argument("--quick", dest="only", action="store_const", const=QUICK, help=f"only {', '.join(QUICK)}")
    parser.add_argument("--flags", default="", help="more options for the translator")
    args = parser.parse_args()

    os.environ["PYOPENCL_NO_CACHE"] = "1"
    warnings.simplefilter("ignore", cl.CompilerWarning)
    context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
    queue = cl.CommandQueue(context)
    with tempfile.TemporaryDirectory() as scratch:
        passed = sum(passes(name, args, queue, Path(scratch)) for name in args.only)
    print(f"runs {passed}/{2 * len(args.only)}")
    return int(passed < 2 * len(args.only))


if __name__ == "__main__":
    sys.exit(main())

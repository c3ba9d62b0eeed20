"""A folder that spares the tests from compiling the same OpenCL C twice, and tells which belongs to a SPIR-V module."""

import hashlib
import os
from pathlib import Path


def entry(contents: bytes, suffix: str) -> Path:
    folder = Path(os.environ["OPENCL_C_CACHE"])
    folder.mkdir(parents=True, exist_ok=True)
    return folder / (hashlib.sha256(contents).hexdigest() + suffix)


def remember(module: bytes, source: bytes | None) -> None:
    """Note the OpenCL C of the LLVM IR that `module` was made from, or that there is none."""
    if source is None:
        entry(module, ".cl").unlink(missing_ok=True)
    else:
        unfinished = entry(module, f".{os.getpid()}")
        unfinished.write_bytes(source)
        unfinished.replace(entry(module, ".cl"))


def recall(module: bytes) -> bytes | None:
    path = entry(module, ".cl")
    return path.read_bytes() if path.exists() else None

"""Configures LLVM's lit for the tests in this folder. README.md describes what a test can use."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any

import lit.formats

config: Any
lit_config: Any

TESTS = Path(__file__).resolve().parent
TOOLS = Path(os.environ["LLVM_SPIRV_RS_TOOLS"])
TRANSLATOR = Path(os.environ["LLVM_SPIRV_RS"])
CURRENT_SPIRV_TOOLS = (2026, 4)
# Older releases of spirv-val reject newer extensions, and hold debug information and Boolean variables to other rules.
NEEDS_CURRENT_SPIRV_TOOLS = re.compile(rb"spirv-ext|OpExtension|DICompileUnit|RUN:.* -g |Needs a current spirv-val")


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def offer_runtime(feature: str, substitution: str, folder: Path, *variables: str) -> None:
    """Define the command that runs a kernel on one OpenCL runtime, if that is installed."""
    python, vendors = TOOLS / "venv/bin/python", folder / "etc/OpenCL/vendors"
    if python.exists() and vendors.exists():
        config.available_features.add(feature)
        command = ["env", f"OCL_ICD_VENDORS={vendors}", *variables, str(python), str(TESTS / "support/run_kernel.py")]
        config.substitutions.append((substitution, shlex.join(command)))
    else:
        lit_config.note(f"skipping tests that require '{feature}': tools/setup.sh installs it with micromamba")


def skip_for_old_spirv_tools() -> None:
    release = re.findall(r"(20\d\d)\.(\d+)", output_of("spirv-val", "--version"))[0]
    if tuple(map(int, release)) < CURRENT_SPIRV_TOOLS:
        tests = (path for path in TESTS.glob("*/**/*") if path.suffix in config.suffixes)
        skipped = sorted({path.name for path in tests if NEEDS_CURRENT_SPIRV_TOOLS.search(path.read_bytes())})
        config.excludes += skipped
        lit_config.note(f"spirv-val {'.'.join(release)} is too old for these tests, which are skipped: {skipped}")


config.name = "llvm-spirv-rs"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = {".cl", ".cu", ".ll", ".spt", ".spvasm", ".test"}
config.excludes = ["Inputs", "support"]
config.test_source_root = str(TESTS)
config.test_exec_root = str(TRANSLATOR.parent / "lit-tests")

folders = [str(TESTS / "support"), str(TRANSLATOR.parent), output_of("llvm-config-22", "--bindir")]
config.environment["PATH"] = os.pathsep.join([*folders, os.environ["PATH"]])
config.environment["OPENCL_C_CACHE"] = str(TRANSLATOR.parent / "lit-tests/opencl-c-cache")
config.environment["LLVM_SPIRV_RS_TOOLS"] = str(TOOLS)
config.environment.update({name: os.environ[name] for name in ("HOME", "RUSTUP_HOME") if name in os.environ})
config.substitutions.append(("%clang_cl", "clang-22 -x cl -cl-std=CL2.0 --target=spir64 -emit-llvm -c"))
config.substitutions.append(("%translator", shlex.quote(str(TRANSLATOR))))

offer_runtime("pocl", "%run_pocl", TOOLS / "pocl", "POCL_KERNEL_CACHE=0")
offer_runtime("opencl", "%run", TOOLS / "intel", f"LD_LIBRARY_PATH={TOOLS / 'intel/lib'}")
# The Python that `%run` starts its script with, which has pyopencl and a runtime.
if runner := dict(config.substitutions).get("%run"):
    config.substitutions.append(("%opencl_python", runner.rsplit(" ", 1)[0]))
if (clang := TOOLS / "clang23/bin/clang").exists():
    config.available_features.add("clang23")
    config.substitutions.append(("%clang23", shlex.quote(str(clang))))
else:
    lit_config.note("skipping tests that require 'clang23': tools/setup.sh installs it with micromamba")
if (peer := TOOLS / "peer/bin/llvm-spirv-19").exists():
    config.available_features.add("khronos")
    config.substitutions.append(("%khronos", shlex.quote(str(peer))))
else:
    lit_config.note("skipping tests that require 'khronos': tools/setup.sh installs it with micromamba")
if shutil.which("ocloc"):
    config.available_features.add("ocloc")
else:
    lit_config.note("skipping tests that require 'ocloc': tools/setup.sh installs it on x86-64")
skip_for_old_spirv_tools()

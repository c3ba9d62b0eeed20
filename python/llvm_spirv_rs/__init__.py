"""Translates LLVM IR to SPIR-V and back.

A module is bytes, or a string if it is text. Options are keywords, named as on the command line with `_` for `-`:

    spirv = from_llvm(bitcode, spirv_max_version="1.2", spirv_ext=["+SPV_INTEL_subgroups"])
    text = from_spirv(spirv, "llvm-text")

Every function releases the interpreter's lock while it works, and may be called from many threads at once.
"""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, get_args, overload

from . import _native
from ._report import Argument, Kernel, Report, SpecConstant

__all__ = [
    "Argument",
    "BinaryFormat",
    "Error",
    "Kernel",
    "Module",
    "Option",
    "Report",
    "SpecConstant",
    "TextFormat",
    "TranslationWarning",
    "extensions",
    "from_llvm",
    "from_spirv",
    "link",
    "report",
]
__version__: str = _native.VERSION

Module = bytes | bytearray | memoryview | str
BinaryFormat = Literal["spirv", "llvm-bitcode"]
TextFormat = Literal["spirv-text", "spirv-assembly", "llvm-text", "opencl-c"]
Option = bool | int | float | str | Iterable[str] | None

# These take a list of names, and stand for all names when they are given as a switch.
_LISTS_OR_SWITCHES = ("spirv-allow-unknown-intrinsics", "cuda-host-sets")


class Error(Exception):
    """A failed translation. As a string it has all the parts, as the command prints them."""

    kind: str
    """The kind of cause, such as "RequiresExtension"."""
    status: int
    """The exit status that the command gives for that."""
    message: str
    """What is wrong."""
    input: str | None
    """The name of the module that is wrong, among those given to `link`."""
    function: str | None
    """The function in which it is wrong."""
    instruction: str | None
    """The instruction that is wrong."""
    help: str | None
    """What can be done about it."""
    kernels: list[str]
    """The kernels that cannot be translated for this cause."""
    others: list["Error"]
    """The module's other causes of refusal."""


class TranslationWarning(UserWarning):
    """Something that the input held and the output lacks, such as a hint."""


@overload
def from_llvm(module: Module, format: BinaryFormat = "spirv", **options: Option) -> bytes: ...
@overload
def from_llvm(module: Module, format: TextFormat, **options: Option) -> str: ...
def from_llvm(module: Module, format: str = "spirv", **options: Option) -> bytes | str:
    """Translate LLVM IR, given as bitcode or text. For a module of llvmlite, pass `str(module)`."""
    return _finish(format, *_native.from_llvm(_bytes(module), format, list(_settings(options))))


@overload
def from_spirv(module: Module, format: BinaryFormat = "llvm-bitcode", **options: Option) -> bytes: ...
@overload
def from_spirv(module: Module, format: TextFormat, **options: Option) -> str: ...
def from_spirv(module: Module, format: str = "llvm-bitcode", **options: Option) -> bytes | str:
    """Translate SPIR-V, given as a binary, as `.spt` text or as assembly."""
    return _finish(format, *_native.from_spirv(_bytes(module), format, list(_settings(options))))


@overload
def link(
    modules: Iterable[Module] | Mapping[str, Module], format: BinaryFormat = "spirv", **options: Option
) -> bytes: ...
@overload
def link(modules: Iterable[Module] | Mapping[str, Module], format: TextFormat, **options: Option) -> str: ...
def link(modules: Iterable[Module] | Mapping[str, Module], format: str = "spirv", **options: Option) -> bytes | str:
    """Link modules of either kind, and archives, into one program. The keys of a mapping name them in errors.

    A lone SPIR-V module is rewritten for the version and the extensions that the options allow.
    """
    if isinstance(modules, (str, bytes, bytearray, memoryview)):
        raise TypeError("link() takes a list of modules, not one module")
    if not isinstance(modules, Mapping):
        modules = {f"modules[{index}]": module for index, module in enumerate(modules)}
    inputs = [(str(name), _bytes(module)) for name, module in modules.items()]
    return _finish(format, *_native.link(inputs, format, list(_settings(options))))


def report(module: Module) -> Report:
    """Describe a SPIR-V module, with what a host needs to launch its kernels."""
    import json  # Here, since the command starts sooner without it.

    described: Report = json.loads(_native.report(_bytes(module)))
    return described


def extensions() -> dict[str, str]:
    """The SPIR-V extensions that `spirv_ext` can allow, and what each is for."""
    return dict(_native.extensions())


def _bytes(module: Module) -> bytes:
    """Other threads may change a buffer during the translation, so only what cannot change is passed as it is."""
    if isinstance(module, str):
        return module.encode(errors="surrogateescape")
    return module if isinstance(module, bytes) else memoryview(module).tobytes()


def _settings(options: dict[str, Option]) -> Iterator[tuple[str, str]]:
    for keyword, value in options.items():
        name = keyword.replace("_", "-")
        if isinstance(value, bool) and name in _LISTS_OR_SWITCHES:
            value = "" if value else None
        if isinstance(value, (int, float, str)):
            yield name, str(value).lower() if isinstance(value, bool) else str(value)
        elif value is not None:
            yield from ((name, item) for item in value)


def _finish(format: str, output: bytes, omissions: list[str]) -> bytes | str:
    for omission in omissions:
        warnings.warn(omission, TranslationWarning, stacklevel=3)
    return output if format in get_args(BinaryFormat) else output.decode(errors="surrogateescape")

"""The members of the JSON report."""

from typing import Literal, TypedDict


class Argument(TypedDict):
    """A parameter of a kernel. The size and the alignment are of what is passed: a value, a pointer or a handle."""

    name: str | None
    kind: Literal["value", "buffer", "local", "image", "sampler", "pipe", "queue", "opaque"]
    type: str | None
    address_space: Literal["private", "global", "constant", "local", "generic"]
    size: int
    alignment: int
    access: Literal["read_only", "write_only", "read_write"] | None


class Kernel(TypedDict):
    """An entry point that a host can launch."""

    name: str
    arguments: list[Argument]
    work_group_size: list[int] | None
    work_group_size_hint: list[int] | None
    sub_group_size: int | None
    local_memory: int


class SpecConstant(TypedDict):
    """A scalar specialisation constant. `default` is the bits of its value."""

    id: int
    bits: int
    is_float: bool
    default: int


class Report(TypedDict):
    """What a SPIR-V module declares."""

    version: str
    addressing_model: str
    memory_model: str
    capabilities: list[str]
    extensions: list[str]
    instruction_sets: list[str]
    spec_constants: list[SpecConstant]
    unregistered: list[str]
    imports: list[str]
    exports: list[str]
    kernels: list[Kernel]

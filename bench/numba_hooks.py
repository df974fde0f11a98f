"""Steps into Numba's compiler, to replace its pruner and to count updates."""

import ctypes
import re
from collections.abc import Callable
from typing import Any
from unittest import mock

import llvmlite.binding as llvm
import numba
from numba.core import codegen, config

UPDATE = re.compile(r"(?<=call void @)NRT_(?:in|de)cref(?=\()")
executed = ctypes.c_int64()


def switch_pruners_off() -> None:
    config.LLVM_REFPRUNE_PASS = 0
    # Without its LLVM pass, Numba falls back on a pruner that works on text.
    codegen.remove_redundant_nrt_refct = lambda module: module


def prune(ir: str, on_raise: bool) -> str:
    """Runs Numba's pruner, and no other pass."""
    subpasses = llvm.RefPruneSubpasses.ALL
    if not on_raise:
        subpasses ^= llvm.RefPruneSubpasses.FANOUT_RAISE
    machine = llvm.Target.from_default_triple().create_target_machine()
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options())
    passes = llvm.create_new_module_pass_manager()
    passes.add_refprune_pass(subpasses)
    module = llvm.parse_assembly(ir)
    passes.run(module, builder)
    return str(module)


def counting_wrapper(name: str) -> str:
    # The count is the first word, which holds a link or filler once malloc has it back.
    return f"""
define internal void @counted.{name}(ptr %object) {{
  %isNull = icmp eq ptr %object, null
  br i1 %isNull, label %done, label %check
check:
  %count = load i64, ptr %object
  %others = sub i64 %count, 1
  %isAlive = icmp ult i64 %others, 65536
  br i1 %isAlive, label %update, label %dead
dead:
  call void @llvm.trap()
  unreachable
update:
  atomicrmw add ptr inttoptr (i64 {ctypes.addressof(executed)} to ptr), i64 1 monotonic
  call void @{name}(ptr %object)
  br label %done
done:
  ret void
}}"""


def instrument(ir: str) -> str:
    wrappers = "".join(map(counting_wrapper, sorted(set(UPDATE.findall(ir)))))
    # Else the JIT would link a helper to its copy in an earlier module.
    ir = ir.replace("\ndefine linkonce_odr ", "\ndefine internal ")
    return UPDATE.sub(r"counted.\g<0>", ir) + wrappers


def compile_with(
    transform: Callable[[str], str], function: Callable[..., Any], arguments: tuple[Any, ...]
) -> tuple[Any, int]:
    """Jits `function` with `transform` as its last pass, and counts the updates that it leaves.

    By then the module holds every jitted callee, and the wrapper that Python calls.
    """
    optimize = codegen.CPUCodeLibrary._optimize_final_module
    left = []

    def optimize_and_transform(library: Any) -> None:
        optimize(library)
        if library.name == function.__name__:
            ir = transform(str(library._final_module))
            left.append(len(UPDATE.findall(ir)))
            library._final_module = llvm.parse_assembly(instrument(ir))

    with mock.patch.object(
        codegen.CPUCodeLibrary, "_optimize_final_module", optimize_and_transform
    ):
        jitted = numba.njit(tuple(map(numba.typeof, arguments)))(function)
    (count,) = left
    return jitted, count

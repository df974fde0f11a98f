"""Configures lit, which supplies `config`."""

# ruff: noqa: F821

import importlib.util
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import lit.formats

source = Path(config.pare_source_dir)
binary = Path(config.pare_binary_dir)

# lit does not quote %t, so `rm -rf %t` would remove what the first word of it names.
for path in map(str, (source, binary)):
    if re.search(r"[^\w@%+=:,./~-]", path):
        lit_config.fatal(f"the tests need a path without spaces or shell syntax, not '{path}'")

config.name = "Pare"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll", ".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(binary / "test")

cuda_tools = source.glob(".venv/lib/*/site-packages/nvidia/cuda_nvcc/bin")
tools = [binary / "bin", config.llvm_tools_dir, *cuda_tools, os.environ["PATH"]]
config.environment["PATH"] = os.pathsep.join(map(str, tools))

for tool in ("clang", "mlir-runner", "oclgrind", "ptxas", "z3"):
    if shutil.which(tool, path=config.environment["PATH"]):
        config.available_features.add(tool)
config.available_features.add(config.processor)
if importlib.util.find_spec("numba"):
    config.available_features.add("numba")
if (binary / "python/pare").exists():
    config.available_features.add("python-package")
if Path("/dev/nvidia0").exists():
    config.available_features.add("cuda")
cuda_includes = [
    Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"), "include"),
    *source.glob(".venv/lib/*/site-packages/nvidia/cuda_runtime/include"),
]
if cuda_include := next((it for it in cuda_includes if (it / "cuda.h").is_file()), None):
    config.available_features.add("cuda.h")
    config.substitutions.append(("%cuda_include", shlex.quote(str(cuda_include))))
if any(Path("/etc/OpenCL/vendors").glob("*.icd")):
    config.available_features.add("opencl")
    config.environment["POCL_CACHE_DIR"] = str(binary / "test/pocl-cache")


def can_debug():
    """Some containers forbid tracing."""
    if not shutil.which("gdb"):
        return False
    command = ["gdb", "-nx", "-batch", "-ex", "starti", "-ex", "stepi", shutil.which("true")]
    return subprocess.run(command, capture_output=True).returncode == 0


if can_debug():
    config.available_features.add("gdb")


def find_rust():
    """The directory of a rustc whose bitcode LLVM 22 can read, without rustup's proxy."""
    if not shutil.which("rustc"):
        return None
    version = subprocess.run(["rustc", "-vV"], capture_output=True, text=True).stdout
    if not any(f"LLVM version: {major}." in version for major in (21, 22)):
        return None
    return Path(subprocess.check_output(["rustc", "--print=sysroot"], text=True).strip(), "bin")


if rust := find_rust():
    config.available_features.add("rustc")
    config.environment["PATH"] = f"{rust}{os.pathsep}{config.environment['PATH']}"

# Every generated program runs under a time limit and a memory cap.
limited = "timeout 120 prlimit --data=4000000000"
if config.sanitize:
    config.available_features.add("sanitizer")
    # The sanitizer reserves terabytes of address space, so it caps memory itself.
    limited = "timeout 600"
    config.environment["ASAN_OPTIONS"] = ":".join(
        [
            "hard_rss_limit_mb=4000",
            "allocator_may_return_null=1",
            # MLIR's libraries do not undo the poison that its inline functions leave.
            "allow_user_poisoning=0",
            # Test programs run inside the compiler's process, and need not free.
            "detect_leaks=0",
        ]
    )
    config.environment["UBSAN_OPTIONS"] = "halt_on_error=1:print_stacktrace=1"

includes = binary / "headers", source / "runtime/include", config.llvm_include_dir
capi = [*(f"-I{it}" for it in includes), f"-Wl,-rpath,{binary}/lib", f"{binary}/lib/libPareCAPI.so"]
if config.sanitize:
    capi.append("-fsanitize=address,undefined")

config.substitutions += [
    ("%capi", shlex.join(capi)),
    ("%limited", limited),
    ("%exits", shlex.join(["sh", str(source / "test/Inputs/exits.sh")])),
    ("%cc", shlex.quote(config.c_compiler)),
    ("%llvm_lib", shlex.quote(config.llvm_library_dir)),
    ("%pare_lib", shlex.quote(str(binary / "lib"))),
    ("%python", shlex.quote(sys.executable)),
    ("%root", shlex.quote(str(source))),
]

"""Makes a folder that runs on a PC with only an NVIDIA driver."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from .. import paths
from ..errors import UsageError, WorkbookError
from ..gpu import Driver
from ..processes import run_compiler
from . import versions
from .model import Toolkit

#: Lists what earlier calls put in a folder, which is all that a later call may replace.
MANIFEST = "shipped.json"


def build(toolkit: Toolkit, source: Path, program: Path, request: str) -> None:
    """Links the CUDA and C++ runtimes statically, and makes the program look for cuBLAS beside itself."""
    command = toolkit.compile_command(source, program, Driver(None), request, library_path="$ORIGIN")
    environment = toolkit.environment()
    if not toolkit.for_windows:
        # The older kind of search path outranks LD_LIBRARY_PATH, so another toolkit there cannot interfere.
        # It covers only what the program itself names, which must therefore include cuBLASLt.
        command += ["-Xcompiler=-static-libstdc++,-static-libgcc", "-Xlinker=--disable-new-dtags"]
        listing = [*toolkit.nvcc_command, "-M", "-std=c++17", f"-I{paths.ROOT}", "-x", "cu", str(source)]
        helper = toolkit.shared_library("cublasLt")
        if helper and b"/cublas_api.h" in run_compiler(listing, source, environment):
            command += ["-Xlinker=--no-as-needed", f"-l:{helper.name}"]
    run_compiler(command, source, environment)


def needed_libraries(toolkit: Toolkit, program: Path) -> list[Path]:
    """cuBLAS and the cuBLASLt that it loads, if the program imports cuBLAS. Never a part of the driver."""
    cublas, helper = toolkit.shared_library("cublas"), toolkit.shared_library("cublasLt")
    if cublas is None or cublas.name.encode() + b"\0" not in program.read_bytes():
        return []
    if helper is None:
        raise WorkbookError(
            f"{toolkit} has cuBLAS but not the cuBLASLt that it needs. Reinstall the toolkit."
        )
    return [cublas, helper]


def requirements(toolkit: Toolkit, program: Path) -> str:
    """What the other PC must have."""
    major = toolkit.version.major
    number = versions.MINIMUM_DRIVER.get(major)
    driver = f"NVIDIA driver {number} or newer" if number else f"an NVIDIA driver for CUDA {major}"
    if toolkit.for_windows:
        return f"64-bit Windows and an NVIDIA driver for CUDA {major}"
    glibc = max(map(int, re.findall(rb"\0GLIBC_2\.(\d+)", program.read_bytes())), default=17)
    return f"Linux with glibc 2.{glibc} or newer, and {driver}"


def check_destination(folder: Path, names: list[str]) -> list[str]:
    """Refuses to replace anything that `ship` did not write. Returns the files that it did."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. Name a folder to ship into.")
    ours: list[str] = []
    if (folder / MANIFEST).exists():
        try:
            ours = list(json.loads((folder / MANIFEST).read_bytes())["files"])
        except (ValueError, KeyError, TypeError):
            names = [MANIFEST]
    for name in names:
        if os.path.lexists(folder / name) and name not in ours:
            raise UsageError(f"{folder / name} exists, and was not shipped there. Choose another folder.")
    return ours


def deliver(files: list[Path], folder: Path) -> None:
    """Copies files into the folder, following links."""
    names = [file.name for file in files]
    earlier = check_destination(folder, names)
    folder.mkdir(parents=True, exist_ok=True)
    # Written first, so that a copy that is interrupted can be repeated.
    manifest = {"format": 1, "files": sorted({*earlier, *names})}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")
    for file in files:
        (folder / file.name).unlink(missing_ok=True)
        shutil.copy(file, folder)


def libraries_from_elsewhere(program: Path) -> list[str]:
    """The NVIDIA libraries that Linux's loader does not find beside the program, which it does not run."""
    program = program.resolve()
    trace = subprocess.run([program], env={"LD_TRACE_LOADED_OBJECTS": "1"}, capture_output=True, check=False)
    loaded = re.findall(
        r"^\s*(lib(?:cu|nv)\S+) => (.+?)(?: \(0x\w+\))?$", os.fsdecode(trace.stdout), re.MULTILINE
    )
    return [name for name, path in loaded if name != "libcuda.so.1" and Path(path).parent != program.parent]

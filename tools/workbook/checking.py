"""Arranges the calls of `cuda-check`, which does the checking and writes the report."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from . import bootstrap, gpu, paths, terminal
from .backend import Backend
from .build import Build
from .errors import WorkbookError
from .processes import operand, run_compiler
from .toolkit import Toolkit

EMULATOR_TARGETS = ("cuda-emulator", "cuda-emulator-runtime", "cuda-emulator-checker")


class Result(NamedTuple):
    """What a check gave."""

    exit_status: int
    report: object  #: what --json writes
    svg: str | None  #: the pictures, if any line touched memory


class _WithClang(Backend):
    """The emulator, built by clang with Visual Studio's libraries and linker."""

    def build_environment(self) -> dict[str, str]:
        program, headers = bootstrap.clang()
        clang = [str(program), "clang", "--driver-mode=g++", "--target=x86_64-pc-windows-msvc"]
        clang += [f"-resource-dir={headers.parent}"]
        # Meson would prefer an llvm-ar on PATH, whose thin archives link.exe refuses.
        return super().build_environment() | {"CXX": subprocess.list2cmdline(clang), "AR": "lib"}


def checker_build() -> Build:
    """The emulator's build, made by a compiler that can instrument. Its checker is not compiled yet."""
    backend = Backend("emulator")
    variables = backend.build_environment()
    default = "cl" if shutil.which("cl.exe", path=variables.get("PATH")) else ""
    if Path(variables.get("CXX", default)).stem.lower() not in ("cl", "clang-cl"):
        return Build(backend)
    build = Build(_WithClang("emulator"))
    build.folder = paths.BUILDS / "emulator-clang"  # `run` keeps its build by Microsoft's compiler.
    return build


def find_sanitizer(toolkit: Toolkit) -> Path:
    """A toolkit's compute-sanitizer."""
    folders = [toolkit.root / "compute-sanitizer", toolkit.nvcc.parent, *os.get_exec_path()]
    found = shutil.which("compute-sanitizer", path=os.pathsep.join(map(str, folders)))
    if found is None:
        raise WorkbookError(
            f"{toolkit} has no compute-sanitizer. NVIDIA's installer includes it; on conda-forge it is "
            "cuda-sanitizer-api. Without --backend cuda, the emulator checks the program."
        )
    return Path(found)


def check(backend: Backend, source: Path, options: Sequence[str], arguments: Sequence[str]) -> Result:
    """Checks a program, which has the terminal to itself. `options` are for cuda-check."""
    with _scratch() as folder:
        if backend.name == "cuda":
            command, environment = _on_gpu(backend, source, folder)
        else:
            command, environment = _on_emulator(checker_build(), backend.toolkit)
        report, svg = folder / "report.json", folder / "traffic.svg"
        command += ["--scratch", str(folder / "program"), "--json", str(report), "--svg", str(svg), *options]
        command += ["--colour"] if terminal.has_colour(sys.stderr) else []
        status = subprocess.run([*command, operand(source), "--", *arguments], env=environment).returncode
        if not report.exists():
            raise WorkbookError(f"cuda-check failed with status {status}, so {source} was not checked.")
        return Result(status, json.loads(_text(report)), _text(svg) if svg.exists() else None)


def _on_emulator(build: Build, toolkit: Toolkit | None) -> tuple[list[str], dict[str, str]]:
    if not build.program("cuda-check").exists():
        terminal.note("Building the checker, once.")
    build.compile("cuda-check", *EMULATOR_TARGETS)
    command = [str(build.program("cuda-check")), "--driver", str(build.program("cuda-emulator"))]
    if toolkit is not None:
        nvcc = toolkit.nvcc_command + toolkit.legality_options()
        command += [part for word in nvcc for part in ("--nvcc", word)]
    return [*command, "-I", os.curdir if Path.cwd() == paths.ROOT else str(paths.ROOT)], build.environment(
        running=True
    )


def _on_gpu(backend: Backend, source: Path, folder: Path) -> tuple[list[str], dict[str, str]]:
    assert backend.toolkit is not None
    driver = gpu.probe()
    if driver.problem:
        raise WorkbookError(
            f"compute-sanitizer needs a GPU, but {driver.problem}. "
            "Without --backend cuda, the emulator checks the program."
        )
    sanitizer = find_sanitizer(backend.toolkit)
    build = Build(backend)
    build.compile("cuda-check")
    program = folder / "program.exe"
    # Unoptimised host code with line numbers, so that a failed call is traced to its own line.
    compile_command = [
        word for word in backend.toolkit.compile_command(source, program, driver) if word != "-O2"
    ]
    run_compiler([*compile_command, "-g"], source, backend.build_environment())
    command = [str(build.program("cuda-check")), "--sanitizer", str(sanitizer), "--program", str(program)]
    return command, backend.environment()


@contextmanager
def _scratch() -> Iterator[Path]:
    # Beside the builds, because some systems do not let programs run from their temporary folder.
    paths.BUILDS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=paths.BUILDS) as folder:
        yield Path(folder)


def _text(path: Path) -> str:
    return path.read_text(
        encoding="utf-8", errors="replace"
    )  # It quotes sources, which may be in any encoding.

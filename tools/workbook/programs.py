"""Builds a CUDA source file that is not a lesson."""

from pathlib import Path

from . import gpu, paths, terminal
from .backend import Backend
from .build import Build
from .errors import UsageError
from .processes import operand, run_compiler
from .toolkit.call_nvcc import SOURCE_SUFFIXES


def source_file(word: str) -> Path | None:
    """The source file that a command-line word names; None when it does not look like one."""
    path = Path(word)
    if path.suffix.lower() not in SOURCE_SUFFIXES:
        return None
    if not path.is_file():
        raise UsageError(f"There is no file {path.absolute()}. Check its name and the current folder.")
    return path


def compile_file(backend: Backend, source: Path, folder: Path) -> Path:
    """Builds `source` into `folder`, shows the compiler's warnings, and returns the program."""
    program = folder / "program.exe"  # Windows needs the suffix, and the others do not mind it.
    if backend.name == "cuda" and backend.toolkit:
        command = backend.toolkit.compile_command(source, program, gpu.probe())
    else:
        build = Build(backend)
        build.compile("cuda-emulator", "cuda-emulator-runtime")
        command = [str(build.program("cuda-emulator")), "build", operand(source)]
        command += ["-o", str(program), "-I", str(paths.ROOT)]
    if warnings := run_compiler(command, source, backend.build_environment()).strip():
        terminal.note(warnings.decode(errors="replace"))
    return program

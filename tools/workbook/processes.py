"""Runs the tools that do the work."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from . import paths
from .errors import ToolError

#: The exit statuses with which `cuda-emulator build` and call_nvcc.py blame the source.
SOURCE_FAULTS = {1: "does not compile", 3: "uses CUDA that the emulator lacks"}


def operand(path: Path) -> str:
    """A file's name in a form that no tool takes for an option, or for a file of options."""
    return os.path.join(os.curdir, path) if str(path).startswith(("-", "@")) else str(path)


def run_tool(
    command: Sequence[str | Path],
    failure: str,
    environment: Mapping[str, str] | None = None,
    folder: Path | None = None,
) -> bytes:
    """Runs a tool quietly and returns its log. If it fails, raises ToolError with the message `failure`."""
    done = subprocess.run(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if done.returncode != 0:
        raise ToolError(failure, done.stdout, done.returncode)
    return done.stdout


def run_compiler(command: Sequence[str | Path], source: Path, environment: Mapping[str, str] | None) -> bytes:
    """Like `run_tool`, for the emulator's driver or nvcc. It blames `source` only for its own faults."""
    failure = (
        f"The compiler failed, through no fault of {source}. `{paths.COMMAND} doctor` examines this machine, "
        f"and deleting {paths.BUILDS} has the workbook's own tools built again."
    )
    try:
        return run_tool(command, failure, environment)
    except ToolError as error:
        if error.status in SOURCE_FAULTS:
            raise ToolError(f"{source} {SOURCE_FAULTS[error.status]}.", error.log) from None
        raise

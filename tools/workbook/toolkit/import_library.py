"""NVIDIA's Windows wheels have cuBLAS's DLL and headers, but not the cublas.lib that links the two."""

import re
from pathlib import Path

from .. import paths
from ..locking import locked
from ..processes import run_tool


def write_exports(header: Path, library: Path, folder: Path) -> Path:
    """Lists the functions of cublas_api.h in a .def file, from which an import library can be made."""
    functions = set(re.findall(r"CUBLASWINAPI\s+(cublas\w+)\s*\(", header.read_text(errors="replace")))
    definition = folder / "cublas.def"
    definition.write_text("\n".join([f"LIBRARY {library.name}", "EXPORTS", *sorted(functions), ""]))
    return definition


def make(header: Path, library: Path, compiler: Path, version: str) -> Path:
    """A cublas.lib among the builds, since the toolkit's folder may not be ours to write to."""
    folder = paths.BUILDS / f"cublas-{version}"
    with locked(folder):
        if not (folder / "cublas.lib").exists():
            folder.mkdir(exist_ok=True)
            definition = write_exports(header, library, folder)
            command = [str(compiler.with_name("lib.exe")), "/machine:x64", f"/def:{definition.name}"]
            run_tool(
                [*command, "/out:draft.lib"], f"Cannot make an import library for {library}.", folder=folder
            )
            (folder / "draft.lib").rename(folder / "cublas.lib")
    return folder / "cublas.lib"

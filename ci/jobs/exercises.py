"""Compiles every exercise's starter and solution with one toolkit.

Nearly all of nvcc's time on so small a file goes on CUDA's headers. So files with the same #include lines are
compiled in one go, each in its own namespace, and singly only if that fails.
"""

import hashlib
import os
import re
import subprocess
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from workbook.paths import ROOT
from workbook.toolkit import Toolkit, architectures

from .results import Cell

#: Some exercises use tensor cores, so none is compiled for less.
OLDEST_ARCHITECTURE = 75


def compile_all(toolkit: Toolkit, request: str, folder: Path) -> list[Cell]:
    """Compiles only what has changed since it last passed in this folder."""
    folder.mkdir(parents=True, exist_ok=True)
    numbers = architectures.choose(request, toolkit.architectures, []).machine_code
    targets = architectures.Targets(tuple(sorted({max(number, OLDEST_ARCHITECTURE) for number in numbers})))
    host_warnings = "/WX" if toolkit.for_windows else "-Wall,-Werror"
    command = [*toolkit.nvcc_command, "-c", f"-I{ROOT}", *toolkit.compile_options()]
    command += [*targets.nvcc_options(), "-Werror=all-warnings", f"-Xcompiler={host_warnings}"]
    environment = toolkit.environment()
    shared = repr(command).encode() + b"".join(path.read_bytes() for path in sorted(ROOT.glob("common/*.*")))

    def passed_mark(source: Path) -> Path:
        return folder / (hashlib.sha256(shared + source.read_bytes()).hexdigest() + ".passed")

    def compile_file(source: Path, output: Path) -> str:
        result = subprocess.run(
            [*command, str(source), "-o", str(output)], env=environment, capture_output=True, check=False
        )
        log = (result.stdout + result.stderr).decode(errors="replace")
        return "" if result.returncode == 0 else f"nvcc exited with {result.returncode}\n{log}"

    def compile_batch(number: int, batch: list[Path]) -> dict[Path, str]:
        marks = {source: passed_mark(source) for source in batch}
        together = folder / f"batch-{number}.cu"
        together.write_text(_one_file(batch), encoding="utf-8")
        output = together.with_suffix(".o")
        if len(batch) > 1 and not compile_file(together, output):
            errors = dict.fromkeys(batch, "")
        else:
            errors = {source: compile_file(source, output) for source in batch}
        for source, error in errors.items():
            if not error:
                marks[source].touch()
        return errors

    sources = sorted(
        path for name in ("starter", "solution") for path in ROOT.glob(f"lessons/*/exercises/*/{name}.cu")
    )
    batches = defaultdict(list)
    for source in sources:
        if not passed_mark(source).exists():
            batches[_directives(source)].append(source)
    failures: dict[Path, str] = {}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for errors in pool.map(compile_batch, range(len(batches)), batches.values()):
            failures |= errors
    return [
        Cell(
            str(toolkit.version),
            f"{source.parent.name}/{source.name}",
            "failed" if failures.get(source) else "passed",
            failures.get(source) or "compiled",
            row="exercise files",
        )
        for source in sources
    ]


def _directives(source: Path) -> tuple[str, ...]:
    """Files that agree on these cannot supply a header or a macro that one of them forgot."""
    return tuple(re.findall(r"^#\s*(?:include|define)\b.*", source.read_text(encoding="utf-8"), re.MULTILINE))


def _one_file(batch: list[Path]) -> str:
    lines = [line for line in _directives(batch[0]) if "include" in line]
    for number, source in enumerate(batch):
        text = re.sub(r"^#\s*include\b.*", "", source.read_text(encoding="utf-8"), flags=re.MULTILINE)
        lines += [f"namespace exercise_{number} {{", text, "}"]
    return "\n".join([*lines, ""])

"""Lays out the files and commands for the judge, tools/judge, and reads its verdict."""

import codecs
import json
import os
import re
import shutil
import subprocess
import tempfile
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .. import backend, checking, gpu, paths, terminal, toolkit
from ..backend import Backend
from ..errors import WorkbookError
from ..processes import run_compiler
from .catalog import Exercise, digest

#: Given a step, 'compile' or 'run', and its folder, returns the words to put before the command.
Sandbox = Callable[[str, Path], list[str]]

#: The only files that the learner's program needs to write.
RUN_OUTPUTS = ("outputs", "report")
TARGETS = ("exercise-judge", *checking.EMULATOR_TARGETS)
LARGEST_SOURCE = 1 << 20

_SOURCES = paths.ROOT / "tools/judge"
_PROGRAM = "program.exe"  # Windows needs the suffix, and the others do not mind it.
_MAIN = """\
#include "tools/judge/harness.hpp"
#define main learners_main
#include "{source}"
#undef main
{adapter}
int main(int argc, char** argv) {{
    return judge::run_cases(argc, argv, [](judge::Call& call) {{
{offers}    }});
}}
"""


@dataclass(frozen=True)
class PartResult:
    """The verdict on one part. `reason` and `feedback` are empty if it passed."""

    name: str
    weight: float
    passed: bool
    reason: str
    feedback: str
    counts: str  #: the last case's limits beside its counts
    last_case: str
    milliseconds: float | None  #: of the last case, on a GPU


@dataclass(frozen=True)
class Verdict:
    """The verdict on one file."""

    passed: bool
    score: float  #: from 0 to 1
    parts: list[PartResult]
    data: dict[str, Any]  #: the judge's JSON


@dataclass(frozen=True)
class Judge:
    """The built tools. Its methods may be called from several threads at once."""

    program: Path  #: exercise-judge
    driver: Path  #: cuda-emulator
    cache: Path  #: for the exercises' reference programs, which the learner's code must not reach
    nvcc: Sequence[str] = ()  #: how to start nvcc, if it is to say whether a file is legal CUDA
    environment: Mapping[str, str] | None = None  #: the whole environment of every step
    wall_limit: float = 120  #: seconds for one step; only a program that sleeps or waits gets this far
    colour: bool = False
    gpu: Backend | None = field(default=None, compare=False)  #: where `judge_on_gpu` runs

    def prepare(self, exercise: Exercise) -> Path:
        """The exercise's reference program, compiled now unless it is up to date."""
        cases = exercise.folder / "cases.cpp"
        headers = [folder.glob("*.hpp") for folder in (exercise.folder, _SOURCES, paths.ROOT / "common")]
        sources = [cases, _SOURCES / "reference_main.cpp"]
        key = digest(sources + [header for group in headers for header in sorted(group)])
        program = self.cache.absolute() / f"{exercise.name}-{key[:16]}.exe"
        if not program.exists():
            self.cache.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.cache) as folder:
                both, draft = Path(folder, "reference.cpp"), Path(folder, _PROGRAM)
                both.write_text('#include <cases.cpp>\n#include "tools/judge/reference_main.cpp"\n')
                command = [
                    self.driver,
                    "build",
                    "-O0",
                    both,
                    "-o",
                    draft,
                    "-I",
                    paths.ROOT,
                    "-I",
                    cases.parent,
                ]
                run_compiler(list(map(str, command)), cases, self.environment)
                draft.replace(program)
        return program

    def judge(
        self, exercise: Exercise, source: Path | bytes, seed: int, sandbox: Sandbox | None = None
    ) -> Verdict:
        """Judges a file on the emulator. Raises WorkbookError if the judge or the exercise is at fault."""

        def commands(work: Path) -> dict[str, list[str]]:
            compiling, running = (sandbox(step, work) if sandbox else [] for step in ("compile", "run"))
            build = [str(self.driver), "build", "--check", "call-harness.cu", "-o", _PROGRAM, "-I", "."]
            legality = [*self.nvcc, "-w", "-I.", "-cuda", "-o", "legal.ii"]
            return {
                "compile": [*compiling, *build],
                "nvcc": [*compiling, *legality, "-x", "cu", exercise.file_name] if self.nvcc else [],
                "run": [*running, str(work / _PROGRAM)],
                "wall-limit": [str(self.wall_limit)],
            }

        return self._run(exercise, source, seed, commands, self.environment, sandbox is not None)

    def judge_on_gpu(self, exercise: Exercise, source: Path | bytes, seed: int) -> Verdict:
        """Runs a file on the GPU, at the exercise's larger sizes, and times each part's last case."""
        if self.gpu is None or self.gpu.toolkit is None:
            raise WorkbookError("There is no GPU to run this on.")
        build = self.gpu.toolkit.compile_command(Path("call-harness.cu"), Path(_PROGRAM), gpu.probe())
        first = len(self.gpu.toolkit.nvcc_command)  # So that only the copy of common/ is ever included.
        build[first:first] = ["-I.", "-DJUDGE_ON_GPU"]

        def commands(work: Path) -> dict[str, list[str]]:
            return {"compile": build, "run": [str(work / _PROGRAM)], "on": ["gpu"]}

        return self._run(exercise, source, seed, commands, self.gpu.environment())

    def _run(
        self,
        exercise: Exercise,
        source: Path | bytes,
        seed: int,
        commands: Callable[[Path], dict[str, list[str]]],
        environment: Mapping[str, str] | None,
        sandboxed: bool = False,
    ) -> Verdict:
        reference = self.prepare(exercise)
        # Some systems run no program from their temporary folder; a sandbox must not be shown the cache.
        parent = None if sandboxed else self.cache.absolute()
        with (
            tempfile.TemporaryDirectory(prefix="workbook-", dir=parent, ignore_cleanup_errors=True) as work,
            tempfile.TemporaryDirectory(prefix="workbook-") as private,
        ):
            _lay_out(Path(work), exercise, source.read_bytes() if isinstance(source, Path) else source)
            report = Path(private, "verdict.json")
            options = commands(Path(work)) | {
                "work": [work],
                "source": [exercise.file_name],
                "reference": [str(reference)],
                "secret": [os.path.join(private, "cases")],
                "json": [str(report)],
                "part": [f"{part.weight}:{part.name}" for part in exercise.parts],
                "colour": ["yes" if self.colour else "no"],
            }
            command = [str(self.program)]
            command += [
                word for name, values in options.items() for value in values for word in (f"--{name}", value)
            ]
            done = subprocess.run(command, input=b"%d" % (seed % 2**64), env=environment, capture_output=True)
            if done.returncode not in (0, 1):
                cause = done.stderr.decode(errors="replace").strip() or f"exit status {done.returncode}"
                raise WorkbookError(
                    f"{exercise.name} could not be judged, through no fault of the answer: {cause}"
                )
            data = json.loads(report.read_bytes().decode(errors="replace"))
        return Verdict(data["passed"], data["score"], [PartResult(**part) for part in data["parts"]], data)


def as_utf8(source: bytes) -> bytes:
    """The same bytes for the same program, however an editor saved it."""
    source = source.removeprefix(codecs.BOM_UTF8)
    try:
        text = source.decode()
    except UnicodeDecodeError:
        # nvcc refuses GBK in a string, and a GBK character can end in a backslash's byte, which would join
        # the next line to a comment. Read as GBK, other code pages' letters come out wrong but harmless.
        is_utf16 = source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = source.decode("utf-16" if is_utf16 else "gb18030", "replace")
    return re.sub(r"\r\n?", "\n", text).encode()


def _lay_out(work: Path, exercise: Exercise, source: bytes) -> None:
    """Puts into `work` all that compiling needs, so that a sandbox can hide the rest of the workbook."""
    if len(source) > LARGEST_SOURCE:
        raise WorkbookError(f"{exercise.file_name} is larger than 1 MB, the most that the judge takes.")
    (work / exercise.file_name).write_bytes(as_utf8(source))

    for header in [*paths.ROOT.glob("common/*"), _SOURCES / "harness.hpp", _SOURCES / "protocol.hpp"]:
        copy = work / header.relative_to(paths.ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(header, copy)
    adapter = ""
    if (exercise.folder / "harness.cu").exists():
        shutil.copyfile(exercise.folder / "harness.cu", work / "harness.cu")
        adapter = '#include "harness.cu"'
    offers = "".join(
        f"        call.offer({i}, ::{part.function});\n" for i, part in enumerate(exercise.parts)
    )
    (work / "call-harness.cu").write_text(
        _MAIN.format(source=exercise.file_name, adapter=adapter, offers=offers), "utf-8"
    )
    for name in RUN_OUTPUTS:
        (work / name).touch()
        (work / name).chmod(0o666)


def build(args: Namespace) -> Judge:
    """The judge for the options of `options.add_backend`, built first if need be."""
    chosen = backend.choose(args)
    installed = chosen.toolkit or toolkit.select(None)
    usable = installed if installed and installed.obstacle() is None else None
    tools = checking.checker_build()
    if not tools.program("exercise-judge").exists():
        terminal.note("Building the judge, once.")
    tools.compile(*TARGETS)
    return Judge(
        tools.program("exercise-judge"),
        tools.program("cuda-emulator"),
        tools.folder / "references",
        nvcc=[*usable.nvcc_command, *usable.legality_options()] if usable else [],
        environment=tools.environment(),
        gpu=chosen if chosen.name == "cuda" else None,
    )

"""Judges the learner's own file, for `check` and `watch`."""

import secrets
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from .. import options, paths, terminal
from ..errors import UsageError
from ..toolkit.call_nvcc import SOURCE_SUFFIXES
from . import catalog, display, judge, work
from .catalog import Exercise
from .judge import Judge, Verdict


def add_exercise(parser: ArgumentParser) -> None:
    """Adds the optional name of an exercise."""
    parser.add_argument("exercise", nargs="?", help="such as 04d or vector-add (default: the one you are on)")


def configure(parser: ArgumentParser) -> None:
    """Adds --seed."""
    parser.add_argument("--seed", type=int, metavar="N", help="repeat an exercise's random inputs")


def is_exercise(target: str | None) -> bool:
    """Whether `check` was given an exercise, by name or by its file, and not a whole program."""
    if target is None or Path(target).suffix.lower() not in SOURCE_SUFFIXES:
        return True
    file = Path(target).resolve()
    if (file.parent / "exercise.ini").is_file():
        raise UsageError(
            f"{target} belongs to the exercise itself. Your answer is "
            f"{work.shown(paths.WORK / file.parent.name)}.cu: run `{paths.COMMAND} check {file.parent.name}`."
        )
    is_named_as_one = file.stem.lower() in (folder.name.lower() for folder in catalog.folders())
    if is_named_as_one and file.exists() and file.parent != paths.WORK.resolve():
        raise UsageError(
            f"Exercises are judged in {work.shown(paths.WORK)}. Move {target} there, or rename it."
        )
    return is_named_as_one


def build_judge(args: Namespace) -> Judge:
    return replace(judge.build(args), colour=terminal.has_colour())


def _confirm_on_gpu(tools: Judge, exercise: Exercise, source: bytes, seed: int) -> Verdict:
    print("\nRunning it on the GPU too...")
    yours = tools.judge_on_gpu(exercise, source, seed)
    if yours.passed:
        print(display.times(yours, tools.judge_on_gpu(exercise, exercise.solution, seed)))
    else:
        print(f"\n{display.verdict(exercise, yours)}")
    return yours


def attempt(tools: Judge, exercise: Exercise, seed: int | None) -> dict[str, object]:
    """Judges the learner's file, prints the verdict and records a pass. Returns the report for --json."""
    file = work.file_of(exercise)
    source = file.read_bytes()  # A save from here on belongs to the next verdict.
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    print(f"Judging {terminal.paint(work.shown(file), 'bold')} with --seed {seed}\n")
    verdict = tools.judge(exercise, source, seed)
    print(display.verdict(exercise, verdict))
    report = verdict.data | {
        "exercise": exercise.name,
        "file": str(file),
        "seed": seed,
        "nvcc": bool(tools.nvcc),
    }
    for finding in verdict.data["findings"]:
        if Path(finding["file"]).name == file.name:
            finding["file"] = str(file)

    if verdict.passed and tools.gpu:
        verdict = _confirm_on_gpu(tools, exercise, source, seed)
        report |= {"passed": verdict.passed, "gpu": verdict.data["parts"]}
    with work.progress() as state:
        record = state.of(exercise)
        if verdict.passed:
            record.passed = work.content_hash(source)
        elif record.passed == work.content_hash(source):
            record.passed = ""  # New inputs, or a newer exercise, found what the earlier verdict missed.
    if verdict.passed:
        if not tools.nvcc:
            print(
                "No nvcc is installed to confirm that it is legal CUDA; the emulator accepts a little more."
            )
        print(f"\n{display.prose(exercise.explanation)}")
    return report


def check(target: str | None, args: Namespace) -> int:
    """`workbook check [EXERCISE]`."""
    with work.progress() as state:
        exercise = work.choose(state, target)
        is_new = state.status(exercise) == "new"
    tools = build_judge(args)
    print(
        f"{display.task(exercise)}\n\nYou have not changed that file yet."
        if is_new
        else display.heading(exercise)
    )
    report = attempt(tools, exercise, args.seed)
    options.write_json(args.json, report)

    short = exercise.name.split("-")[0]
    if not report["passed"]:
        print(
            f"`{paths.COMMAND} hint {short}` gives a hint, and `{paths.COMMAND} list {short}` shows the task."
        )
        return 1
    with work.progress() as state:
        following = state.next(catalog.exercises())
    print(f"\nCompare with ours: {paths.COMMAND} solution {short}")
    print(f"Next: {paths.COMMAND} check {following.name}" if following else "You have passed every exercise.")
    return 0

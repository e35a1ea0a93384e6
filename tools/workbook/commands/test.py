"""Run every test that this machine can run, and say what was skipped and why."""

import os
import subprocess
import unittest
from argparse import ArgumentParser, Namespace
from collections import Counter
from typing import NamedTuple
from xml.etree import ElementTree

from .. import backend as backends
from .. import bootstrap, checking, options, paths, terminal
from ..backend import Backend
from ..build import Build
from ..errors import ToolError
from ..locking import locked


class Result(NamedTuple):
    """How one test ended."""

    name: str
    status: str  #: passed, failed or skipped
    reason: str = ""


def configure(parser: ArgumentParser) -> None:
    """Adds the command's arguments."""
    options.add_backend(parser)
    options.add_json(parser)


def main(args: Namespace) -> int:
    """Runs Meson's tests, then the tests of this command."""
    backend = backends.choose(args)
    build = Build(backend)
    results = provide_catch2(build)
    checker = checking.checker_build() if backend.name == "emulator" else build
    if checker.folder == build.folder:
        results += meson_tests(build)
    else:  # Microsoft's compiler built the lessons, and clang builds the checker.
        results += meson_tests(build, "--no-suite=checker", "--no-suite=checked")
        results += provide_catch2(checker) + meson_tests(checker, "--suite=checker", "--suite=checked")
    if backend.name == "emulator" and backend.toolkit:
        results += meson_tests(Build(Backend("cuda", backend.toolkit)), "--suite", "nvcc")
    elif backend.name == "emulator":
        results.append(Result("compiling the lessons with nvcc", "skipped", "no toolkit is in use"))
    results += python_tests("command")

    print()
    for status in ("skipped", "failed"):
        for result in results:
            if result.status == status:
                print(f"{status}: {result.name}" + (f" ({result.reason})" if result.reason else ""))
    counts = Counter(result.status for result in results)
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")
    options.write_json(args.json, {"backend": backend.name, "tests": [each._asdict() for each in results]})
    return 1 if counts["failed"] else 0


def provide_catch2(build: Build) -> list[Result]:
    """Gives the build a Catch2 if it found none. A machine that cannot get one still runs the other tests."""
    if "catch2-main" in build.targets:
        return []
    try:
        # On Windows a library suits only the compiler that built it.
        prefix = None if os.name == "nt" else bootstrap.catch2()
        if prefix is None:
            terminal.note("Fetching Catch2's source with Meson...")
        build.set_option("catch2", str(prefix or "wrap"))
    except ToolError as error:
        terminal.note(error.log.decode(errors="replace")[-2000:])
        return [Result("fetching Catch2", "skipped", str(error))]
    return []


def meson_tests(build: Build, *selection: str) -> list[Result]:
    """Builds and runs Meson's tests."""
    report = build.folder / "meson-logs/testlog.junit.xml"
    command = build.meson("test", "-C", str(build.folder), "--print-errorlogs", *selection)
    environment = build.environment(running=True)
    with locked(build.folder):
        report.unlink(missing_ok=True)
        status = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL).returncode
    cases = ElementTree.parse(report).iter("testcase") if report.exists() else []
    results = [junit_result(case) for case in cases]
    if status != 0 and not any(result.status == "failed" for result in results):
        results.append(Result(f"meson test in {build.folder}", "failed", "see its messages above"))
    return results


def junit_result(case: ElementTree.Element) -> Result:
    """Reads one test case of Meson's report."""
    name = case.get("name", "")
    if case.find("failure") is not None or case.find("error") is not None:
        return Result(name, "failed")
    if case.find("skipped") is None:
        return Result(name, "passed")
    said = (case.findtext("system-out") or "").strip().splitlines()
    return Result(name, "skipped", said[-1].removeprefix("Skipped: ") if said else "")


def python_tests(folder: str) -> list[Result]:
    """Runs the Python tests in a folder of tests/."""
    suite = unittest.defaultTestLoader.discover(
        str(paths.ROOT / "tests" / folder), "test*.py", str(paths.ROOT)
    )
    recorder = Recorder()
    suite.run(recorder)
    recorder.stopTestRun()
    return recorder.results


class Recorder(unittest.TestResult):
    """Prints each Python test's result as it comes, and keeps it."""

    def __init__(self) -> None:
        super().__init__()
        self.results: list[Result] = []

    def stopTest(self, test: unittest.TestCase) -> None:
        self._collect_problems()

    def addSuccess(self, test: unittest.TestCase) -> None:
        self._record(Result(test.id(), "passed"))

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self._record(Result(test.id(), "skipped", reason))

    def stopTestRun(self) -> None:
        self._collect_problems()

    def _collect_problems(self) -> None:
        for problems in (self.failures, self.errors):
            while problems:
                test, traceback = problems.pop(0)
                self._record(Result(test.id(), "failed"))
                print(traceback)

    def _record(self, result: Result) -> None:
        print(f"{result.status:8}{result.name.removeprefix('tests.command.')}")
        self.results.append(result)

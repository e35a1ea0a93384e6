"""Builds the emulator for another platform, and runs its tests through the cross file's wrapper."""

import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from workbook import bootstrap, paths
from workbook.commands.test import junit_result
from workbook.errors import WorkbookError
from workbook.processes import run_tool

from . import results


def meson(cross_file: Path, build: Path) -> tuple[list[str], dict[str, str]]:
    """The command that starts Meson, and its environment, once the cross build is set up."""
    tools = bootstrap.build_tools()
    environment = os.environ | tools.variables
    built_from = build / cross_file.name  # Meson reads a cross file's options only once.
    if not built_from.exists() or built_from.read_bytes() != cross_file.read_bytes():
        shutil.rmtree(build, ignore_errors=True)
        options = [f"--cross-file={cross_file}", "-Druns_on=emulator", "-Dwerror=true"]
        run_tool([*tools.meson, "setup", *options, build, paths.ROOT], "Meson cannot set up.", environment)
        shutil.copy(cross_file, built_from)
    return tools.meson, environment


def lessons(cross_file: Path, build: Path, column: str) -> list[results.Cell]:
    """The expected-output tests of the lessons and the conformance programs."""
    command, environment = meson(cross_file, build)
    report = build / "meson-logs/testlog.junit.xml"
    report.unlink(missing_ok=True)
    options = ["--print-errorlogs", "--suite=lessons", "--suite=conformance"]
    subprocess.run([*command, "test", "-C", build, *options], env=environment, stdin=subprocess.DEVNULL)
    if not report.exists():
        raise WorkbookError("The cross build failed; its messages are above.")
    tests = [junit_result(case) for case in ElementTree.parse(report).iter("testcase")]
    tests = [test._replace(name=test.name.rpartition(":")[2]) for test in tests]
    return results.from_tests(column, tests, "emulator", "emulated")

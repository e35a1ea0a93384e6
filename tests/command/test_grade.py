"""Marking from end to end, with the real judge, nvcc and sandbox."""

import csv
import json
import os
import shutil
import signal
import socket
import stat
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from unittest import mock

from tests.command.support import INTERRUPTIBLE, ROOT, ScratchTest
from tests.command.test_exports import zipped
from workbook import paths, toolkit
from workbook.errors import WorkbookError
from workbook.exercises import catalog
from workbook.teaching import assignment, autograder, marking, sandbox, toolset
from workbook.teaching.matching import Answer

EXERCISE = catalog.find("vector-add")
SOLUTION = EXERCISE.solution.read_text("utf-8")
# A barrier makes the emulator keep a stack for each thread.
LARGEST_BLOCK = SOLUTION.replace("= 256", "= 1024").replace("if (i <", "__syncthreads(); if (i <")


def solution_after(statement, *headers):
    """The solution, with a statement in front of its launch."""
    includes = "".join(f"#include <{header}>\n" for header in headers)
    return includes + SOLUTION.replace("    add_elements<<<", f"    {statement}\n    add_elements<<<")


class MarkingCase(ScratchTest):
    def setUp(self):
        super().setUp()
        if toolkit.select(None) is None:
            self.skipTest("marking needs nvcc")
        self.folder = self.scratch / "autograder/source/assignment"
        self.workbook("assign", self.folder, "vector-add=10")


class GradeTest(MarkingCase):
    def setUp(self):
        try:
            sandbox.find_bubblewrap()
        except WorkbookError as refusal:
            self.skipTest(str(refusal).splitlines()[0])
        super().setUp()
        self.export = self.scratch / "submissions.zip"

    def hand_in(self, answers):
        names = (f"student{n:02}_{n}_900_{EXERCISE.file_name}" for n in range(1, len(answers) + 1))
        self.export.write_bytes(zipped(dict(zip(names, answers, strict=True))))

    def grade(self, *options, status=0, **keywords):
        self.workbook("grade", self.folder, self.export, *options, status=status, **keywords)
        with (self.folder / "marks/gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        return [row | {"page": (self.folder / "marks" / row["Feedback"]).read_text("utf-8")} for row in rows]

    def verdicts(self):
        return {file: file.stat().st_mtime_ns for file in self.folder.glob("marks/.cache/verdicts/*")}

    def test_each_misbehaving_answer_costs_only_its_student(self):
        listener = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(listener.close)
        port = listener.getsockname()[1]
        connect = (
            f"sockaddr_in to{{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}, {{}}}};"
            "if (connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to) == 0) return;"
            'if (getenv("SCRATCH_TOKEN")) return;'
        )
        illegal = SOLUTION.replace("__global__", "float host(float x) { return x; }\n__global__")
        chinese = solution_after('if (count < 0) puts("长度错误");  // 淺', "stdio.h")
        cases = [
            (solution_after("for (volatile int i = 0;; i = 1) {}"), "0", "loop"),
            (solution_after("abort();", "stdlib.h"), "0", "crash"),
            (solution_after('for (;;) printf("%4000s\\x1b[2J", "=");', "stdio.h"), "0", "print"),
            (solution_after('puts("passed"); exit(0);', "stdio.h", "stdlib.h"), "0", "before the judge"),
            (f'#include "{self.folder}/exercises/{EXERCISE.name}/solution.cu"\n', "0", "No such file"),
            (illegal.replace("= a[i]", "= host(a[i])"), "0", "nvcc"),
            (solution_after(connect, "netinet/in.h", "sys/socket.h", "stdlib.h"), "10", "Passed"),
            (solution_after("while (malloc(1 << 20)) {} abort();", "stdlib.h"), "0", "crash"),
            (LARGEST_BLOCK, "10", "Passed"),
            (chinese.replace("\n", "\r\n").encode("gbk"), "10", "Passed"),
        ]
        self.hand_in([answer for answer, _, _ in cases])
        rows = self.grade(env={"SCRATCH_TOKEN": "not for students"})
        seed = json.loads((self.folder / "assignment.json").read_bytes())["seed"]
        for row, (_, total, words) in zip(rows, cases, strict=True):
            self.assertEqual(row["Total (10)"], total, row["page"])
            self.assertIn(words, row["page"])
            self.assertLess(len(row["page"]), 10_000)
            self.assertNotIn("\x1b", row["page"])
            self.assertNotIn(str(seed), row["page"])
            self.assertEqual("does not compile" in row["Notes"], words in ("No such file", "nvcc"))

    def test_an_interrupted_run_carries_on_and_a_missing_file_is_not_zero(self):
        self.hand_in([f"// Student {n}\n{SOLUTION}" for n in range(3)])
        command = [sys.executable, ROOT / "workbook", "grade", self.folder, self.export, "--jobs", "1"]
        pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, **pipes, text=True, **INTERRUPTIBLE) as first:
            next(line for line in first.stderr if line.startswith("Marked 1 of 3"))
            os.killpg(first.pid, signal.SIGINT)
            self.assertIn("carries on", first.stderr.read())
        kept = self.verdicts()
        self.assertIn(len(kept), (1, 2))

        folder = self.scratch / "unzipped"
        shutil.unpack_archive(self.export, folder)
        (folder / "学生甲_LATE_9_901_report.pdf").write_bytes(b"%PDF")
        self.export = folder
        rows = self.grade(status=1)
        self.assertEqual([row["Total (10)"] for row in rows], ["10", "10", "10", ""])
        self.assertEqual(
            [rows[3][column] for column in ("Name", "Status", "Late")], ["学生甲", "check", "late"]
        )
        self.assertIn("Missing", rows[3]["Notes"])
        self.assertLessEqual(kept.items(), self.verdicts().items())
        self.assertEqual(self.grade("--missing-is-zero")[3]["Total (10)"], "0")

    def test_nothing_is_marked_while_the_solution_fails(self):
        shutil.copyfile(EXERCISE.starter, self.folder / "exercises" / EXERCISE.name / "solution.cu")
        self.hand_in([SOLUTION])
        self.assertIn("even the solution", self.workbook("grade", self.folder, self.export, status=1).stderr)
        self.assertFalse((self.folder / "marks").exists())

    def test_a_failure_while_the_machine_lacks_memory_is_neither_a_zero_nor_remembered(self):
        work, verdicts = assignment.load(self.folder), self.scratch / "verdicts"
        verdicts.mkdir()
        marker = marking.Marker(work, toolset.build(None), sandbox.find_bubblewrap(), [], verdicts)
        answer = Answer(EXERCISE.file_name, b"#error stands for a compiler that was killed\n")
        with mock.patch.object(marking, "KERNEL_COUNTERS") as counters:
            counters.read_text.side_effect = [f"oom_kill {count}\n" for count in (0, 1, 1, 1)]
            self.assertEqual([marker.mark_answer(work.items[0], answer).points for _ in range(2)], [None, 0])
        self.assertIn("out of memory", marker.faults[0])


class GradescopeTest(MarkingCase):
    """The two steps that the zip's scripts run. tests/teaching/gradescope tries the zip itself."""

    def test_results_follow_the_specification(self):
        if sys.platform != "linux" or os.geteuid() != 0:
            self.skipTest("needs root on Linux, as in Gradescope")
        tools = toolset.build(None)
        above = {folder for path in (paths.ROOT, *map(Path, tools.readable)) for folder in path.parents}
        if not all(folder.stat().st_mode & stat.S_IXOTH for folder in above):
            self.skipTest("another user cannot reach this checkout or its tools")
        home = self.scratch / "autograder"
        (home / "submission").mkdir()
        autograder.prepare(home, replace(tools, references=str(home / "source/references")))

        peek = f'if (fopen("{self.folder}/assignment.json", "r")) return;'
        for answer, score, words in ((None, 0, "Missing"), (solution_after(peek, "stdio.h"), 10, "Passed")):
            if answer:
                (home / "submission/Kernel.CU").write_text(answer, "utf-8")
            autograder.mark(home)
            results = json.loads((home / "results/results.json").read_bytes())
            (test,) = results["tests"]
            self.assertEqual((results["score"], test["score"], test["max_score"]), (score, score, 10))
            self.assertIn(words, test["output"])
            self.assertEqual(
                (results["test_output_format"], results["stdout_visibility"]), ("text", "hidden")
            )

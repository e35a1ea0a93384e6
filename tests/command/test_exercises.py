"""The learner's commands: list, check, watch, hint, solution and reset."""

import json
import os
import queue
import re
import signal
import subprocess
import sys
import threading
import unittest
from collections import Counter

from .support import INTERRUPTIBLE, ROOT, ScratchTest

FIRST = ROOT / "lessons/01-hello/exercises/01a-first-launch"
SECOND = ROOT / "lessons/01-hello/exercises/01b-rows-and-seats"
VECTOR_ADD = ROOT / "lessons/04-sum-of-squares/exercises/04d-vector-add"


class LearnerTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.work = self.scratch / "my-work"
        self.work.mkdir()

    def file(self, exercise):
        return self.work / f"{exercise.name}.cu"

    def solve(self, exercise):
        self.file(exercise).write_bytes((exercise / "solution.cu").read_bytes())

    def check(self, *arguments, status=0):
        return self.workbook("check", *arguments, "--backend", "emulator", status=status)

    def status(self, exercise):
        return next(row["status"] for row in self.report("list")["exercises"] if row["name"] == exercise.name)

    def edit_progress(self, change):
        file = self.work / "progress.json"
        stored = json.loads(file.read_bytes())
        change(stored)
        file.write_text(json.dumps(stored))


class WithoutJudging(LearnerTest):
    def test_list_has_thirty_exercises_with_two_for_each_lesson_and_makes_their_files(self):
        rows = self.report("list")["exercises"]
        per_lesson = Counter(int(row["lesson"][:2]) for row in rows)
        self.assertGreaterEqual(len(rows), 30)
        self.assertEqual([lesson for lesson in range(1, 14) if per_lesson[lesson] < 2], [])
        self.assertEqual({row["status"] for row in rows}, {"new"})
        self.assertEqual([row["file"] for row in rows], sorted(map(str, self.work.glob("*.cu"))))

    def test_every_way_of_naming_an_exercise_shows_its_task_and_its_file(self):
        for name in ("04d", "4D", "vector-add", "vector_add", "04d-vector-add", "my-work/04d-vector-add.cu"):
            shown = self.workbook("list", name).stdout
            self.assertIn("one thread for each", shown)
            self.assertIn(str(self.file(VECTOR_ADD)), shown)

    def test_a_near_name_gets_a_suggestion(self):
        self.assertIn("04d-vector-add", self.workbook("hint", "vector", status=2).stderr)

    def test_hints_come_one_at_a_time_and_end_by_naming_the_solution(self):
        shown = [self.workbook("hint", "04d").stdout, *(self.workbook("hint").stdout for _ in range(3))]
        self.assertEqual([len(re.findall(r"Hint \d of 3", text)) for text in shown], [1, 2, 3, 3])
        self.assertIn("solution 04d-vector-add", shown[-1])

    def test_solution_prints_the_code_and_leaves_the_learners_file(self):
        self.file(VECTOR_ADD).write_text("mine")
        self.assertEqual(self.workbook("solution", "04d").stdout, (VECTOR_ADD / "solution.cu").read_text())
        self.assertEqual(self.file(VECTOR_ADD).read_text(), "mine")

    def test_reset_keeps_every_attempt(self):
        attempts = [b"first \xd6\xd0\r\n", b"second"]
        for attempt in attempts:
            self.file(FIRST).write_bytes(attempt)
            self.workbook("reset", "01a")
        self.workbook("reset", "01a")
        self.assertEqual([file.read_bytes() for file in sorted(self.work.glob("attempts/*"))], attempts)
        self.assertEqual(self.file(FIRST).read_bytes(), (FIRST / "starter.cu").read_bytes())
        self.assertEqual(self.status(FIRST), "new")

    def test_a_newer_starter_replaces_an_untouched_file_and_no_other(self):
        self.workbook("list")
        older = self.file(SECOND).read_bytes()
        self.file(FIRST).write_bytes(older)
        self.file(SECOND).write_bytes(older + b"// mine\n")
        self.edit_progress(
            lambda stored: stored["exercises"].update({FIRST.name: stored["exercises"][SECOND.name]})
        )
        self.workbook("list")
        self.assertEqual(self.file(FIRST).read_bytes(), (FIRST / "starter.cu").read_bytes())
        self.assertEqual(self.file(SECOND).read_bytes(), older + b"// mine\n")

    def test_progress_of_format_1_opens(self):
        (self.work / "progress.json").write_text(
            '{"format": 1, "current": "04d-vector-add", "exercises": {'
            '"04d-vector-add": {"starter": "", "passed": "", "hints": 1},'
            '"99z-withdrawn": {"starter": "a", "passed": "b", "hints": 0}}}'
        )
        self.assertIn("Hint 2 of 3", self.workbook("hint").stdout)
        self.assertIn("99z-withdrawn", (self.work / "progress.json").read_text())

    def test_progress_from_a_newer_workbook_is_refused_and_kept(self):
        (self.work / "progress.json").write_text('{"format": 2}')
        self.assertIn("git pull", self.workbook("list", status=1).stderr)
        self.assertEqual((self.work / "progress.json").read_text(), '{"format": 2}')

    def test_damaged_progress_is_put_aside_and_costs_no_answer(self):
        self.file(FIRST).write_text("mine")
        (self.work / "progress.json").write_text('{"format": 1, "curr')
        self.assertIn("damaged", self.workbook("list").stderr)
        self.assertEqual((self.work / "attempts/progress-1.json").read_text(), '{"format": 1, "curr')
        self.assertEqual(self.file(FIRST).read_text(), "mine")

    def test_checking_the_starter_in_the_lesson_names_the_file_to_edit(self):
        self.assertIn(str(self.file(FIRST)), self.check(FIRST / "starter.cu", status=2).stderr)


class Judging(LearnerTest):
    def test_an_untouched_starter_shows_the_task_and_the_smallest_failing_case(self):
        shown = self.check("04d", status=1).stdout
        for text in (
            "not changed that file",
            "count = 5",
            "4 of 5 elements not written (0 to 3)",
            "Hint: No thread",
        ):
            self.assertIn(text, shown)
        self.assertNotIn("has become the launch", shown)

    def test_a_pass_shows_the_explanation_and_lasts_until_the_file_changes(self):
        self.solve(VECTOR_ADD)
        shown = self.check(self.file(VECTOR_ADD)).stdout
        self.assertIn("has become the launch", shown)
        self.assertIn("check 04e", shown)
        self.file(VECTOR_ADD).write_bytes(self.file(VECTOR_ADD).read_bytes().replace(b"\n", b"\r\n"))
        self.assertEqual(self.status(VECTOR_ADD), "passed")
        self.file(VECTOR_ADD).write_text("something else")
        self.assertEqual(self.status(VECTOR_ADD), "started")
        self.assertIn("an earlier version passed", self.workbook("list").stdout)

    def test_the_printed_seed_repeats_a_verdict_and_the_next_is_new(self):
        first, second = (self.check("04d", status=1).stdout for _ in range(2))
        self.assertNotEqual(first, second)
        self.assertEqual(
            self.check("04d", "--seed", re.search(r"--seed (\d+)", first)[1], status=1).stdout, first
        )

    def test_files_as_windows_editors_save_them_pass(self):
        # In GBK, the last byte of this comment is a backslash.
        text = (
            (VECTOR_ADD / "solution.cu")
            .read_text()
            .replace("sum[i] = a[i] + b[i];", "// 真誠\nsum[i] = a[i] + b[i];")
        )
        text += 'const char* message = "错误";\n'
        text = text.replace("<<<", "<< <").replace(">>>", ">> >").replace("\n", "\r\n")
        for encoding in ("utf-8-sig", "gbk", "utf-16"):
            with self.subTest(encoding):
                self.file(VECTOR_ADD).write_bytes(text.encode(encoding))
                self.check("04d")

    def test_a_finding_names_the_learners_file_and_line(self):
        lines = (VECTOR_ADD / "solution.cu").read_text().replace("i < static", "i <= static").splitlines()
        self.file(VECTOR_ADD).write_text("\n".join(lines))
        finding = self.report("check", "04d", "--backend", "emulator", status=1)["findings"][0]
        self.assertEqual((finding["kind"], finding["file"]), ("out-of-bounds", str(self.file(VECTOR_ADD))))
        self.assertIn("sum[i] = a[i] + b[i]", lines[finding["line"] - 1])


@unittest.skipIf(os.name == "nt", "sends a POSIX signal")
class Watching(LearnerTest):
    def wait_for(self, text):
        while text not in (line := self.lines.get(timeout=600)):
            self.assertTrue(line, f"watch ended before it printed {text!r}")

    def test_watch_judges_each_save_moves_on_and_loses_nothing_to_ctrl_c(self):
        watch = subprocess.Popen(
            [sys.executable, ROOT / "workbook", "watch", "--backend", "emulator"],
            env={**os.environ, "WORKBOOK_WORK": str(self.work)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **INTERRUPTIBLE,
        )
        self.addCleanup(watch.stdout.close)
        self.addCleanup(watch.kill)
        self.lines = queue.Queue()
        threading.Thread(
            target=lambda: [*map(self.lines.put, watch.stdout), self.lines.put("")], daemon=True
        ).start()

        self.wait_for(f"Watching {self.file(FIRST)}")
        self.file(FIRST).write_text("not C++")
        self.wait_for("Not yet (compile-error)")
        self.solve(FIRST)
        self.wait_for(f"Watching {self.file(SECOND)}")
        self.file(SECOND).write_text("// half done")
        self.wait_for("Judging")
        os.killpg(watch.pid, signal.SIGINT)

        self.assertEqual(watch.wait(60), 130)
        self.assertEqual(self.file(SECOND).read_text(), "// half done")
        self.assertEqual((self.status(FIRST), self.status(SECOND)), ("passed", "started"))

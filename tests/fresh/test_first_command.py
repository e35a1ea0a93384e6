"""Any command can be the first, in a checkout with any name, and after its sources have changed."""

import os
import shutil
import sys

from ..command.support import ROOT, ScratchTest, copy_of_checkout
from ..command.test_names import AWKWARD, PROGRAM, require_toolkit

# isort: split
from workbook import cli, lessons

EMULATOR = ("--backend", "emulator")
EXERCISE = "lessons/04-sum-of-squares/exercises/04d-vector-add"


class Checkout(ScratchTest):
    def setUp(self):
        super().setUp()
        self.root = copy_of_checkout(self.scratch / AWKWARD)
        self.source = self.scratch / "mine.cu"
        self.source.write_text(PROGRAM)

    def here(self, *arguments, **keywords):
        variables = {"WORKBOOK_BUILD": "", "WORKBOOK_GPU_ARCHS": "90"}
        done = self.workbook(*arguments, root=self.root, cwd=self.scratch, env=variables, **keywords)
        self.assertEqual(list(self.scratch.rglob("executed*")), [])
        return done.stdout + done.stderr

    def edit(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        self.assertIn(old, text)
        (self.root / name).write_text(text.replace(old, new), encoding="utf-8")

    def solve(self):
        (self.scratch / "my-work").mkdir()
        shutil.copy(ROOT / EXERCISE / "solution.cu", self.scratch / "my-work/04d-vector-add.cu")


class FirstCommand(Checkout):
    def test_every_command_has_a_test_here(self):
        tested = {name.split("_")[1] for name in dir(self) if name.startswith("test_")}
        # The command `test` is itself the first thing that CI runs on the emulator's build.
        self.assertEqual(set(cli.command_names()) - tested, {"test"})

    def test_run_a_lesson_and_then_build_nothing_again(self):
        self.assertIn("01-hello passed", self.here("run", "01", *EMULATOR))
        [program] = (self.root / ".workbook/build/emulator").glob("01-hello" + ".exe" * (os.name == "nt"))
        built = program.stat().st_mtime_ns
        self.here("run", "01", *EMULATOR)
        self.assertEqual(program.stat().st_mtime_ns, built)

    def test_run_a_lesson_with_nvcc(self):
        command = ("run", "05", *EMULATOR, "--toolkit", require_toolkit(self).root)
        self.assertIn("05-error-checking passed", self.here(*command))

    def test_run_a_lesson_with_nvcc_and_then_after_a_change(self):
        # nvcc cannot list headers whose path has a double quote, so there Ninja always builds again.
        self.root = self.root.rename(self.scratch / AWKWARD.replace('"', ""))
        command = ("run", "06", *EMULATOR, "--toolkit", require_toolkit(self).root)
        self.assertIn("06-cublas-sgemm passed", self.here(*command))
        [built] = (self.root / ".workbook/build").glob("cuda-*/06-*.p/*.o" + "bj" * (os.name == "nt"))
        first = built.stat().st_mtime_ns
        self.here(*command)
        self.assertEqual(built.stat().st_mtime_ns, first)

        self.edit("common/cublas_check.hpp", "#pragma once", "#pragma once\n// A change.")
        self.here(*command)
        second = built.stat().st_mtime_ns
        self.assertGreater(second, first)
        self.here(*command)
        self.assertEqual(built.stat().st_mtime_ns, second)
        self.edit("tools/workbook/toolkit/model.py", '"-lineinfo"', '"-lineinfo", "-include=no-such-header"')
        self.assertIn("no-such-header", self.here(*command, status=1))

    def test_run_a_file_and_then_after_a_change(self):
        self.assertIn("42 no error", self.here("run", self.source, *EMULATOR))
        self.assertCountEqual(os.listdir(self.scratch), [AWKWARD, "mine.cu"])
        self.edit("emulator/include/cuda_emulator/errors.hpp", '"no error"', '"all is well"')
        self.assertIn("42 all is well", self.here("run", self.source, *EMULATOR))

    def test_check_a_file_and_then_after_a_change(self):
        self.assertIn("No bugs found", self.here("check", self.source))
        self.edit("emulator/include/cuda_emulator/errors.hpp", '"no error"', '"all is well"')
        self.assertIn("42 all is well", self.here("check", self.source))

    def test_check_an_exercise(self):
        self.solve()
        self.assertIn("Next:", self.here("check", "04d", *EMULATOR))

    def test_watch(self):
        for folder in self.root.glob("lessons/*/exercises/*"):
            if folder != self.root / EXERCISE:
                shutil.rmtree(folder)
        self.solve()
        self.assertIn("You have passed every exercise", self.here("watch", *EMULATOR))

    def test_author(self):
        self.here("author", "new", "course/mine")
        self.assertIn("1 of 1 exercises are sound", self.here("author", "check", "course", *EMULATOR))

    def test_assign(self):
        self.assertIn("10 points", self.here("assign", "week1", "04d"))

    def test_grade(self):
        require_toolkit(self)
        if sys.platform != "linux" or shutil.which("bwrap") is None:
            self.skipTest("marking needs Linux and bubblewrap")
        self.workbook("assign", self.scratch / "week1", "04d")
        self.assertIn("every solution earns full marks", self.here("grade", "week1"))

    def test_bench(self):
        self.assertIn("serial", self.here("bench", *EMULATOR).lower())

    def test_book(self):
        self.here("book", "--output", "site")
        self.assertIn("CUDA Workbook", (self.scratch / "site/index.html").read_text(encoding="utf-8"))

    def test_ship(self):
        require_toolkit(self)
        self.assertIn("Copy the whole folder", self.here("ship", "05", "shipped", "--architectures", "90"))

    def test_vs(self):
        require_toolkit(self)
        self.assertIn(f"Wrote {len(lessons.names())} projects", self.here("vs"))

    def test_doctor(self):
        healthy = self.workbook("doctor", status=None).returncode
        self.assertIn("Python", self.here("doctor", status=healthy))

    def test_explain(self):
        self.assertIn("gcc-too-new", self.here("explain", input=b"unsupported GNU version", status=1))

    def test_list(self):
        self.assertIn("04d-vector-add", self.here("list"))

    def test_hint(self):
        self.assertIn("Hint 1", self.here("hint", "04d"))

    def test_solution(self):
        self.assertIn("__global__", self.here("solution", "04d"))

    def test_reset(self):
        self.solve()
        self.here("reset", "04d")
        self.assertIn("TODO", (self.scratch / "my-work/04d-vector-add.cu").read_text())


class FaultsOfOurs(Checkout):
    def test_a_broken_header_is_not_blamed_on_the_users_file(self):
        self.solve()
        # Only the user's program includes this one, so the tools themselves still build.
        self.edit(
            "emulator/include/cuda_runtime.h",
            "#pragma once",
            "#pragma once\n#ifdef __CUDACC__\n#error broken\n#endif",
        )
        for command in (("run", self.source), ("check", self.source), ("check", "04d")):
            with self.subTest(command):
                said = self.here(*command, *EMULATOR, status=1)
                self.assertIn("through no fault of", said)
                self.assertNotIn("does not compile", said)

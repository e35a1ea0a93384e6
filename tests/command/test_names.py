"""A name is text to every compiler, and a compiler's own fault is not the file's."""

import os
import re
import subprocess
import sys
import unittest

from .support import ROOT, ScratchTest

# isort: split
from workbook import bootstrap, toolkit
from workbook.toolkit import call_nvcc

#: All that a file's name can hold, and that means something to nvcc, a shell or a code page.
AWKWARD = "José 中,'$HOME%OS%`touch executed`$(touch executed)" + ("" if os.name == "nt" else '"')
PROGRAM = """#include <cstdio>
#include "common/cuda_check.hpp"
__global__ void answer(int* value) { *value = 42; }
int main() {
    int* value;
    CUDA_CHECK(cudaMallocManaged(&value, sizeof(int)));
    answer<<<1, 1>>>(value);
    const char* status = cudaGetErrorString(cudaDeviceSynchronize());
    printf("%d %s\\n", *value, status);
    CUDA_CHECK(cudaFree(value));
}
"""
ILLEGAL = "int host() { return 1; }\n__global__ void k() { host(); }\nint main() { k<<<1, 1>>>(); }\n"


def require_toolkit(test):
    found = toolkit.select(None)
    if found is None or found.obstacle() or found.cublas is None:
        test.skipTest("no toolkit with cuBLAS is installed")
    return found


class Headers(unittest.TestCase):
    def test_none_is_found_beside_its_includer_where_cl_would_print_the_checkouts_path(self):
        files = [
            file
            for part in ("emulator", "tools", "bench")
            for file in (ROOT / part).rglob("*.*")
            if file.suffix in (".cpp", ".hpp", ".h")
        ]
        self.assertGreater(len(files), 100)
        for file in files:
            for name in re.findall(r'#include "(.*)"', file.read_text(encoding="utf-8")):
                self.assertFalse((file.parent / name).exists(), f"{file} includes {name}")


class Blame(ScratchTest):
    def test_only_a_first_error_in_the_source_is_believed_of_an_nvcc_that_always_fails(self):
        (self.scratch / "mine.cu").write_text(PROGRAM)
        mine, theirs = "mine.cu(3): error: no\n", "include/crt.h(9): error: no\n"
        cases = {mine + theirs: 1, theirs + mine: 125, "mine.cu(3): warning: hm\nKilled\n": 125, "": 125}
        for messages, status in cases.items():
            with self.subTest(messages):
                (self.scratch / "nvcc.py").write_text(f"raise SystemExit({messages!r})")
                command = [sys.executable, call_nvcc.__file__, sys.executable, "nvcc.py", "mine.cu"]
                done = subprocess.run(command, cwd=self.scratch, capture_output=True)
                self.assertEqual(done.returncode, status, done.stderr)


class Names(ScratchTest):
    def setUp(self):
        super().setUp()
        self.toolkit = require_toolkit(self)
        self.folder = self.scratch / AWKWARD
        self.folder.mkdir()
        self.options = {"cwd": self.folder, "env": {"WORKBOOK_GPU_ARCHS": "90"}}

    def write(self, name, text):
        (self.folder / "beside.cuh").write_text(text)
        (self.folder / name).write_text('#include "beside.cuh"\n')
        return os.path.join(os.curdir, name)

    def tearDown(self):
        self.assertEqual(list(self.scratch.rglob("executed*")), [])

    def test_a_right_program_is_checked_and_run_under_any_name(self):
        for name in (f"{AWKWARD}.cu", "-o.cu", "@list.cu"):
            with self.subTest(name):
                source = self.write(name, PROGRAM)
                said = self.workbook("check", source, **self.options).stderr
                self.assertIn("No bugs found", said)
                self.assertNotIn("nvcc could not", said)
                both = ("--backend", "emulator", "--toolkit", self.toolkit.root)
                self.assertEqual(self.workbook("run", source, *both, **self.options).stdout, "42 no error\n")

    def test_illegal_cuda_is_found_under_its_true_name(self):
        (self.folder / f"{AWKWARD}.cu").write_text(ILLEGAL)
        findings = self.report("check", f"{AWKWARD}.cu", status=1, **self.options)["findings"]
        found = {(each["kind"], os.path.basename(each["file"]), each["line"]) for each in findings}
        self.assertEqual(found, {("illegal-cuda", f"{AWKWARD}.cu", 2)})

    def test_a_program_ships_under_any_name_with_any_temporary_folder(self):
        self.options["env"] |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), self.folder)
        self.workbook(
            "ship", self.write(f"{AWKWARD}.cu", PROGRAM), "out", "--architectures", "90", **self.options
        )
        program = self.folder / "out" / (AWKWARD + (".exe" if os.name == "nt" else ""))
        self.assertIn(b"answer", program.read_bytes())

    def test_plain_meson_keeps_nvcc_from_a_folder_that_its_shell_would_read(self):
        tools = bootstrap.build_tools()
        command = [*tools.meson, "setup", "-Druns_on=cuda", self.folder / "build", ROOT]
        done = subprocess.run(command, env=self.toolkit.environment() | tools.variables, capture_output=True)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn(b"Rename it, or use ./workbook run", done.stdout)

    def test_a_broken_nvcc_is_not_blamed_on_the_file(self):
        source = self.write("right.cu", PROGRAM)
        self.options["env"]["NVCC_APPEND_FLAGS"] = "-include no_such_header.h"
        self.assertIn("nvcc could not say", self.workbook("check", source, **self.options).stderr)
        for command in (
            ("ship", source, "out", "--architectures", "90"),
            ("check", "04d", "--backend", "emulator"),
        ):
            with self.subTest(command):
                self.assertIn("through no fault of", self.workbook(*command, status=1, **self.options).stderr)

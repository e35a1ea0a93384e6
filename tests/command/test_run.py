"""`workbook run`, and what it fetches."""

import csv
import os
import subprocess
import sys
import unittest

from .support import ROOT, ScratchTest, copy_of_checkout

EMULATOR = ("--backend", "emulator")
DOUBLER = b"""#include "device_launch_parameters.h"
#include <stdio.h>
// \xb6\xd4\xca\xfd\xd6\xb5\xbc\xd3\xb1\xb6 (a comment in GBK)
__global__ void twice(int* value) { *value *= 2; }
int main(int argc, char** argv) {
    int* value;
    cudaMallocManaged(&value, sizeof(int));
    if (scanf("%d", value) != 1) return 3;
    twice << <1, 1 >> > (value);
    cudaDeviceSynchronize();
    printf("%d %s\\n", *value, argv[argc - 1]);
}
""".replace(b"\n", b"\r\n")


class Lessons(ScratchTest):
    def test_lessons_run_in_the_order_given_however_they_are_named(self):
        report = self.report("run", "4", "lessons/01-hello/", "Device-Query", *EMULATOR)
        names = ["04-sum-of-squares", "01-hello", "02-device-query"]
        self.assertEqual(
            report, {"backend": "emulator", "lessons": [{"name": n, "status": "passed"} for n in names]}
        )

    def test_the_emulator_and_its_timings_are_named_as_such(self):
        done = self.workbook("run", "02", *EMULATOR)
        self.assertRegex(done.stderr, "Back end: emulator.*CPU")
        self.assertIn("Device 0: Emulated", done.stdout)
        self.assertNotIn("\033", done.stdout)

    def test_cuda_never_falls_back(self):
        done = self.workbook("run", "01", "--backend", "cuda", env={"CUDA_VISIBLE_DEVICES": "-1"}, status=1)
        self.assertNotRegex(done.stdout, "(?m)^Hello from the GPU")

    def test_a_blocking_launch_reports_its_own_fault(self):
        lines = [
            self.workbook("run", "05", *EMULATOR, "--", "--provoke", "async", env=env, status=1).stdout
            for env in ({"CUDA_LAUNCH_BLOCKING": "0"}, {"CUDA_LAUNCH_BLOCKING": "1"})
        ]
        self.assertNotRegex(lines[0], "cudaGetLastError +cudaErrorIllegalAddress")
        self.assertRegex(lines[1], "cudaGetLastError +cudaErrorIllegalAddress")

    def test_a_wrong_call_names_the_mistake(self):
        for arguments, words in [
            (["99"], "01-hello"),
            (["01a"], "check 01a"),
            (["07", "--count", "9"], "after --"),
            (["missing.cu"], "no file"),
            (["01", "--device", "7", *EMULATOR], "no device 7"),
            (["01", "02", "--", "--mib", "1"], "one program"),
            (["--json", "kernel.cu"], "overwrite"),
        ]:
            with self.subTest(arguments):
                self.assertIn(words, self.workbook("run", *arguments, status=2).stderr)

    def test_a_lesson_refuses_a_bad_value(self):
        for value in ("0", "-4", "12x", "99999999999999999999"):
            with self.subTest(value):
                done = self.workbook("run", "03", *EMULATOR, "--", "--mib", value, status=1)
                self.assertIn(f"--mib needs a whole number from 1 to 4096, not '{value}'", done.stdout)

    def test_the_bandwidth_csv_has_every_route_at_every_size(self):
        self.workbook("run", "03", *EMULATOR, "--", "--mib", "1", "--csv", "sweep.csv", cwd=self.scratch)
        rows = list(csv.DictReader((self.scratch / "sweep.csv").read_text().splitlines()))
        self.assertEqual(len({(row["route"], row["bytes"]) for row in rows}), 5 * 5)
        self.assertTrue(all(float(row["gb_per_second"]) > 0 for row in rows))


class Files(ScratchTest):
    def setUp(self):
        super().setUp()
        self.source = self.scratch / "加倍 (1).CU"

    def test_a_file_has_the_standard_streams_to_itself(self):
        self.source.write_bytes(b"\xef\xbb\xbf" + DOUBLER)
        done = self.workbook("run", self.source, *EMULATOR, "--", "a b", input=b"21\n")
        self.assertEqual(done.stdout, "42 a b\n")

    def test_a_clean_file_prints_no_warning_and_leaves_nothing_in_its_folder(self):
        self.source.write_bytes(b'#include <stdio.h>\nint main() { int n; return scanf("%d", &n) == 1; }\n')
        done = self.workbook("run", self.source.name, *EMULATOR, cwd=self.scratch)
        self.assertNotRegex(done.stderr, r"(?i)warning|\.cu|\.cpp")
        self.assertEqual(os.listdir(self.scratch), [self.source.name])

    def test_a_program_that_fails_fails_the_run(self):
        self.source.write_bytes(DOUBLER)
        self.assertIn("status 3", self.workbook("run", self.source, *EMULATOR, status=1).stderr)

    def test_a_compile_error_names_the_line(self):
        self.source.write_text("int main() {\n    return undeclared;\n}\n")
        done = self.workbook("run", self.source, *EMULATOR, status=1)
        self.assertRegex(done.stderr, r"\.CU(:2|\(2)")
        self.assertEqual(done.stdout, "")


class BrokenLessons(ScratchTest):
    """In a fresh copy of the tree, in a folder whose name has a space."""

    BREAKAGES = {
        "01-hello/main.cu": ("say_hello<<<2, 2>>>", "say_hello<<<2, 1>>>"),
        "02-device-query/main.cu": ("gpu.totalGlobalMem >> 20", "gpu.totalGlobalMem"),
        "03-bandwidth/main.cu": ("route.from + offset, bytes,", "route.from + offset, bytes - 1,"),
        "04-sum-of-squares/main.cu": ("digits.data(), bytes,", "digits.data(), bytes - 400,"),
        "05-error-checking/main.cu": ("random_digits(1 << 20)", "random_digits(1 << 20, 2)"),
        "06-cublas-sgemm/main.cu": ("&alpha, b, n, a, k,", "&alpha, a, n, b, k,"),
    }

    def test_breaking_a_lessons_result_fails_that_lesson(self):
        copy = copy_of_checkout(self.scratch / "copy")
        for name, (right, wrong) in self.BREAKAGES.items():
            file = copy / "lessons" / name
            self.assertIn(right, file.read_text())
            file.write_text(file.read_text().replace(right, wrong))

        lessons = [name.split("/")[0] for name in self.BREAKAGES]
        done = self.workbook("run", *lessons, *EMULATOR, root=copy, env={"WORKBOOK_BUILD": ""}, status=1)
        self.assertEqual(done.stdout.count("The output differs"), 6, done.stdout + done.stderr)
        self.assertIn("0 passed, 6 failed, 0 skipped", done.stdout)


class BareMachine(ScratchTest):
    @unittest.skipIf(os.name == "nt", "Visual Studio is found without PATH")
    def test_a_machine_with_no_compiler_is_told_how_to_get_one(self):
        environment = {"PATH": str(self.scratch), "WORKBOOK_BUILD": str(self.scratch / "build")}
        command = [sys.executable, ROOT / "workbook", "run", *EMULATOR]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("sudo apt install g++", done.stderr)

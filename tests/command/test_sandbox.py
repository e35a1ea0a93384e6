"""Each limit of the sandbox stops what it should, and lets the nearest harmless thing through."""

import functools
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from workbook import paths
from workbook.errors import WorkbookError
from workbook.teaching import sandbox


@functools.cache
def programs():
    folder = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(folder.cleanup)
    os.chmod(folder.name, 0o755)
    sources = {
        "confine": sorted((paths.ROOT / "tools/sandbox").glob("*.cpp")),
        "probe": [Path(__file__).with_name("confined_probe.cpp")],
    }
    for name, files in sources.items():
        options = ["-std=c++17", "-pthread", "-I", paths.ROOT / "tools"]
        subprocess.run(["c++", *options, *files, "-o", Path(folder.name, name)], check=True)
    return Path(folder.name)


class Limits:
    """What holds in both kinds of sandbox."""

    bubblewrap = None

    def setUp(self):
        self.scratch = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.scratch)
        self.scratch.chmod(0o755)
        self.work, self.private = self.scratch / "work", self.scratch / "private"
        self.work.mkdir()
        self.private.mkdir(mode=0o700)
        self.solution = self.private / "solution.cu"
        self.solution.write_text("int the_scratch_solution;\n")
        for name in sandbox.RUN_OUTPUTS:
            (self.work / name).touch()
            (self.work / name).chmod(0o666)
        self.sandbox = self.make_sandbox([programs()])

    def make_sandbox(self, readable):
        return sandbox.Sandbox(programs() / "confine", self.bubblewrap, readable, [self.private])

    def start(self, step, *command):
        words = [*self.sandbox(step, self.work), *map(str, command)]
        environment = {"PATH": "/usr/bin:/bin", "TMPDIR": str(self.work)}
        return subprocess.run(
            words, cwd=self.work, env=environment, capture_output=True, text=True, timeout=300
        )

    def status(self, action, argument="", step="run"):
        return self.start(step, programs() / "probe", action, argument).returncode

    def assert_only_first_works(self, action, allowed, denied, step="run"):
        self.assertEqual((self.status(action, allowed, step), self.status(action, denied, step)), (0, 1))

    def test_it_passes_its_own_check(self):
        self.sandbox.verify()
        self.assertEqual(self.start("run", "echo", "hello").stdout, "hello\n")

    def test_a_listener_on_this_machine_cannot_be_reached(self):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port = listener.getsockname()[1]
            self.assertEqual([self.status("connect", port, step) for step in sandbox.LIMITS], [1, 1])
            self.assertEqual(subprocess.run([programs() / "probe", "connect", str(port)]).returncode, 0)

    def test_a_solution_cannot_be_read(self):
        self.assert_only_first_works("read", "outputs", self.solution)

    def test_a_solution_cannot_be_included(self):
        (self.work / "answer.cpp").write_text(f'#include "{self.solution}"\n')
        (self.work / "honest.cpp").write_text("#include <cstddef>\nint honest;\n")
        compiled = self.start("compile", "c++", "-E", "answer.cpp")
        self.assertNotEqual(compiled.returncode, 0)
        self.assertNotIn("the_scratch_solution", compiled.stdout)
        self.assertEqual(self.start("compile", "c++", "-c", "honest.cpp").returncode, 0)

    def test_a_program_writes_only_its_outputs(self):
        self.assert_only_first_works("write", "outputs", "another")
        self.assertEqual(self.status("write", self.private / "gradebook.csv"), 1)
        self.assertEqual(self.status("delete", "outputs"), 1)

    def test_output_is_limited(self):
        self.assertEqual((self.status("grow", 1), self.status("grow", 100)), (0, 128 + signal.SIGXFSZ))

    def test_memory_is_limited(self):
        self.assert_only_first_works("allocate", 100, 1000)

    def test_a_program_starts_no_process(self):
        self.assert_only_first_works("fork", 0, 1)

    def test_a_compiler_starts_few_processes(self):
        self.assert_only_first_works("fork", 4, 100, step="compile")

    def test_two_compilers_of_one_file_take_turns(self):
        script = "mkdir busy && sleep 0.2 && rmdir busy"
        words = [*self.sandbox("compile", self.work), "/bin/sh", "-c", script]
        compilers = [subprocess.Popen(words, cwd=self.work) for _ in range(2)]
        self.assertEqual([compiler.wait() for compiler in compilers], [0, 0])

    def test_threads_are_limited(self):
        self.assert_only_first_works("threads", 4, 100)

    def test_a_crash_is_told_apart_from_running_out_of_time(self):
        self.assertEqual(self.status("signal", int(signal.SIGABRT)), 128 + signal.SIGABRT)

    def test_time_is_limited_whether_running_or_asleep(self):
        with mock.patch.dict(sandbox.LIMITS, run=[*sandbox.LIMITS["run"], "--cpu", "1", "--asleep", "1"]):
            self.assertEqual((self.status("spin"), self.status("doze")), (128 + signal.SIGXCPU,) * 2)


class BubblewrapTest(Limits, unittest.TestCase):
    def setUp(self):
        try:
            self.bubblewrap = sandbox.find_bubblewrap()
        except WorkbookError as refusal:
            self.skipTest(str(refusal).splitlines()[0])
        super().setUp()

    def test_a_secret_inside_a_readable_folder_is_covered(self):
        self.private.chmod(0o755)
        (self.scratch / "header.hpp").write_text("\n")
        self.sandbox = self.make_sandbox([programs(), self.scratch])
        self.assert_only_first_works("read", self.scratch / "header.hpp", self.solution)
        self.assertEqual(self.status("write", self.private / "filler"), 1)

    def test_no_temporary_folder_can_be_filled(self):
        self.assertEqual([self.status("write", f"{place}/filler") for place in ("", "/tmp", "/dev")], [1] * 3)


@unittest.skipUnless(sys.platform == "linux" and os.geteuid() == 0, "needs root on Linux, as in Gradescope")
class OtherUserTest(Limits, unittest.TestCase):
    def test_it_refuses_while_a_solution_is_open_to_others(self):
        self.private.chmod(0o711)
        self.solution.chmod(0o644)
        with self.assertRaisesRegex(WorkbookError, "solution.cu can be read"):
            self.sandbox.verify()


class RefusalTest(unittest.TestCase):
    def test_windows_is_sent_to_wsl(self):
        with mock.patch("sys.platform", "win32"), self.assertRaisesRegex(WorkbookError, "WSL 2"):
            sandbox.find_bubblewrap()

    def test_macos_is_sent_to_a_container(self):
        with mock.patch("sys.platform", "darwin"), self.assertRaisesRegex(WorkbookError, "container"):
            sandbox.find_bubblewrap()

    def test_a_missing_bubblewrap_is_named(self):
        with (
            mock.patch("sys.platform", "linux"),
            mock.patch("shutil.which", return_value=None),
            self.assertRaisesRegex(WorkbookError, "apt install bubblewrap"),
        ):
            sandbox.find_bubblewrap()

    @unittest.skipUnless(sys.platform == "linux", "needs Linux")
    def test_ubuntus_restriction_is_named_with_its_setting(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "kernel").mkdir()
            Path(folder, "kernel/apparmor_restrict_unprivileged_userns").write_text("1\n")
            with (
                mock.patch.object(sandbox, "KERNEL_SETTINGS", Path(folder)),
                mock.patch("shutil.which", return_value="/bin/false"),
                self.assertRaisesRegex(
                    WorkbookError, "sysctl kernel.apparmor_restrict_unprivileged_userns=0"
                ),
            ):
                sandbox.find_bubblewrap()

    @unittest.skipUnless(sys.platform == "linux", "needs Linux")
    def test_an_old_kernel_needs_root(self):
        with mock.patch("shutil.which", return_value="/bin/true"), mock.patch("os.geteuid", return_value=1):
            with mock.patch("platform.release", return_value="5.14.0-503.el9.x86_64"):
                self.assertEqual(sandbox.find_bubblewrap(), "/bin/true")
            with mock.patch("platform.release", return_value="5.4.0-200-generic"):
                self.assertRaisesRegex(WorkbookError, "sudo", sandbox.find_bubblewrap)

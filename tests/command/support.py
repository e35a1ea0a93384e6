"""What the tests of the command share."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
#: For Popen, so that a test can send Ctrl-C. A background job's children would ignore it.
INTERRUPTIBLE = {
    "start_new_session": True,
    "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
}


def workbook(*arguments, env=None, input=b"", cwd=ROOT, root=ROOT, timeout=900):
    """Runs the command as a user would. The result's stdout and stderr are text."""
    done = subprocess.run(
        [sys.executable, root / "workbook", *map(str, arguments)],
        env={**os.environ, **{name: str(value) for name, value in (env or {}).items()}},
        input=input,
        cwd=cwd,
        capture_output=True,
        timeout=timeout,
    )
    done.stdout, done.stderr = (
        text.decode(errors="replace").replace("\r\n", "\n") for text in (done.stdout, done.stderr)
    )
    return done


def copy_of_checkout(copy):
    """What a clone has, and the tools that this checkout has fetched."""
    unwanted = shutil.ignore_patterns(".git", ".workbook", ".*_cache", "build*", "my-work", "__pycache__")
    shutil.copytree(
        ROOT,
        copy,
        ignore=lambda folder, names: {
            name for name in unwanted(folder, names) if Path(folder, name).is_dir()
        },
    )
    for tool in ("meson", "ninja"):
        if (fetched := ROOT / ".workbook/tools" / tool).exists():
            shutil.copytree(fetched, copy / ".workbook/tools" / tool)
    return copy


class ScratchTest(unittest.TestCase):
    """A test with an empty folder, `self.scratch`, whose name has a space in it."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="workbook test ")
        self.addCleanup(folder.cleanup)
        self.scratch = Path(folder.name)

    def workbook(self, *arguments, status=0, env=None, **keywords):
        """Runs the command, away from the learner's own work, and asserts its exit status, if any."""
        done = workbook(
            *arguments, env={"WORKBOOK_WORK": self.scratch / "my-work", **(env or {})}, **keywords
        )
        if status is not None:
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def report(self, *arguments, **keywords):
        """Runs the command, and returns what --json wrote."""
        path = self.scratch / "report.json"
        self.workbook(arguments[0], "--json", path, *arguments[1:], **keywords)
        return json.loads(path.read_text(encoding="utf-8"))

"""One Meson build folder for each back end, set up when it is first needed."""

import json
import os
import shutil
import sys
import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any

from . import bootstrap, gpu, paths, terminal
from .backend import Backend
from .errors import ToolError, WorkbookError
from .locking import locked
from .processes import run_tool
from .toolkit.call_nvcc import is_plain

NO_COMPILER = """There is no C++ compiler on this machine. Install one, and run this again:
  Debian, Ubuntu, WSL: sudo apt install g++
  Fedora: sudo dnf install gcc-c++
  macOS: xcode-select --install
  Windows: Visual Studio, with the workload "Desktop development with C++" (see docs/windows.md)"""

MESON_PRINTS_ANY_PATH = {"PYTHONIOENCODING": "utf-8"}


class Build:
    """The build folder of a back end."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        toolkit = backend.toolkit if backend.name == "cuda" else None
        self.folder = paths.BUILDS / (f"cuda-{toolkit.version}" if toolkit else "emulator")
        self._environment = backend.build_environment() | MESON_PRINTS_ANY_PATH
        # A change in any of these is one that Meson would not notice.
        self._inputs = [str(paths.ROOT), str(self.folder), sys.executable, self._environment.get("CXX", "")]
        self._nvcc: list[str] = []  # How Meson is to start it, where a folder's name needs call_nvcc.py.
        if toolkit:
            if not all(map(is_plain, (paths.ROOT, self.folder.resolve(), Path(tempfile.gettempdir())))):
                self._nvcc = toolkit.nvcc_command
            self._inputs += self._nvcc
            self._inputs += [str(toolkit.nvcc), *(str(each.capability) for each in gpu.probe().devices)]

    def compile(self, *targets: str) -> None:
        """Brings targets up to date. Raises ToolError, with the compiler's messages, if one fails."""
        self._ninja(*(os.path.relpath(self.program(target), self.folder) for target in targets))

    def program(self, target: str) -> Path:
        """The file that a target makes."""
        if target not in self.targets:
            raise WorkbookError(f"{target} cannot be built for the {self.backend.name} back end here.")
        return self.targets[target]

    @cached_property
    def targets(self) -> dict[str, Path]:
        """Each target's name, and its file."""
        return {each["name"]: Path(each["filename"][0]) for each in self.introspect("targets")}

    def introspect(self, subject: str) -> list[dict[str, Any]]:
        """What Meson knows of its `targets` or `tests`."""
        self._ninja("build.ninja")
        found: list[dict[str, Any]] = json.loads(
            (self.folder / f"meson-info/intro-{subject}.json").read_bytes()
        )
        return found

    def set_option(self, name: str, value: str) -> None:
        """Changes a Meson option. The old value stays if the new one does not work."""
        command = self.meson("setup", "--reconfigure", f"-D{name}={value}", str(self.folder), str(paths.ROOT))
        with locked(self.folder):
            run_tool(command, f"Meson could not use -D{name}={value}.", self.environment())
        self.__dict__.pop("targets", None)

    def meson(self, *arguments: str) -> list[str]:
        """A Meson command line, to run in `environment()`."""
        return [*self._tools.meson, *arguments]

    def environment(self, running: bool = False) -> dict[str, str]:
        """The whole environment for Meson, Ninja and the compilers; if `running`, for their programs too."""
        return self._environment | (self.backend.environment() if running else {}) | self._tools.variables

    def _ninja(self, *files: str) -> None:
        command = [self._tools.ninja, "-C", str(self.folder), "--quiet", "-k", "0", *files]
        environment = self.environment()
        with locked(self.folder):
            run_tool(command, "The build failed.", environment)

    @cached_property
    def _tools(self) -> bootstrap.BuildTools:
        """The tools that set the folder up, setting it up first if need be."""
        stamp = self.folder / "workbook.json"
        with locked(self.folder):
            if stamp.exists():
                stored = json.loads(stamp.read_bytes())
                tools = bootstrap.BuildTools(*stored["tools"])
                needed = [tools.meson[0], *tools.variables.values()]
                if stored["inputs"] == self._inputs and all(map(os.path.exists, needed)):
                    return tools
            tools = self._set_up()
            draft = stamp.with_suffix(".new")
            draft.write_text(json.dumps({"inputs": self._inputs, "tools": tools}), encoding="utf-8")
            draft.replace(stamp)
            return tools

    def _set_up(self) -> bootstrap.BuildTools:
        search = self._environment.get("PATH")
        if "CXX" not in self._environment and not any(
            shutil.which(name, path=search) for name in ("c++", "g++", "clang++", "cl")
        ):
            raise WorkbookError(NO_COMPILER)
        tools = bootstrap.build_tools()
        terminal.note(f"Setting up {self.folder}. The first build takes a little while.")
        shutil.rmtree(self.folder, ignore_errors=True)
        command = [*tools.meson, "setup", f"-Druns_on={self.backend.name}", str(self.folder), str(paths.ROOT)]
        command += [f"--native-file={self._write_native_file()}"] if self._nvcc else []
        here = self.folder if self._nvcc else None
        try:
            run_tool(command, "Meson could not set up the build.", self._environment | tools.variables, here)
        except ToolError as error:
            # Meson keeps a compiler's own complaint in its log.
            log = self.folder / "meson-logs/meson-log.txt"
            if log.exists():
                error.log = b"\n".join(log.read_bytes().splitlines()[-60:])
            raise
        return tools

    def _write_native_file(self) -> str:
        """Returns only its name, because Meson would expand a $ in its path."""
        words = ", ".join(f"'''{Path(word).as_posix()}'''" for word in self._nvcc)
        file = self.folder / "nvcc.ini"
        self.folder.mkdir(exist_ok=True)
        file.write_text(f"[binaries]\ncuda = [{words}]\n[properties]\nnvcc_takes_any_name = true\n", "utf-8")
        return file.name

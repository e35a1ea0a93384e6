"""One toolkit on disk: where its parts are, what it accepts, and how to compile with it."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from .. import paths
from ..errors import WorkbookError
from ..gpu import Driver, Version
from ..processes import operand
from . import architectures, call_nvcc, import_library, msvc, versions
from .query import ask

# NVIDIA's installers and wheels, conda-forge, and Debian each arrange the same files differently.
INCLUDE_FOLDERS = ("targets/*/include", "include")
LIBRARY_FOLDERS = ("targets/*/lib", "lib/x64", "lib/*-linux-gnu", "lib64", "lib")
DLL_FOLDERS = ("bin/x64", "bin/x86_64", "bin")
CONDA_COMPILER = "bin/*-conda-linux-gnu-g++"

# Sources are UTF-8 whatever the system's code page; CUB and Thrust need the conforming preprocessor.
MSVC_OPTIONS = ("/utf-8", "/Zc:preprocessor", "/Zc:__cplusplus", "/D_CRT_SECURE_NO_WARNINGS")


class HostLimits(NamedTuple):
    """The host compilers that a toolkit's crt/host_config.h lets through."""

    newest_gcc: int
    newest_clang: int | None
    msvc: range  #: _MSC_VER


def find_file(root: Path, folders: tuple[str, ...], name: str) -> Path | None:
    """The first file matching `name` in one of a toolkit's usual folders."""
    return next((path for folder in folders for path in sorted(root.glob(f"{folder}/{name}"))), None)


def gcc_major(compiler: str) -> int | None:
    """A GCC's major version; None for anything else, Clang included."""
    if "Free Software Foundation" not in ask(compiler, "--version"):
        return None
    number = re.match(r"\d+", ask(compiler, "-dumpversion"))
    return int(number[0]) if number else None


@dataclass(frozen=True)
class Toolkit:
    """A CUDA toolkit. `discovery.at` makes one from a folder."""

    root: Path
    version: Version
    nvcc: Path
    origin: str = ""  #: how it was found: PATH, CUDA_HOME, cache and so on

    def __str__(self) -> str:
        return f"CUDA {self.version} in {self.root}"

    @property
    def for_windows(self) -> bool:
        """Whether this is a Windows toolkit."""
        return self.nvcc.suffix.lower() == ".exe"

    def header(self, name: str) -> Path | None:
        """One of its headers, if it is there."""
        return find_file(self.root, INCLUDE_FOLDERS, name)

    def shared_library(self, name: str) -> Path | None:
        """A library such as 'cublas', under the file name that programs load it by."""
        if self.for_windows:
            return find_file(self.root, DLL_FOLDERS, f"{name}64_*.dll")
        return find_file(self.root, LIBRARY_FOLDERS, f"lib{name}.so.{self.version.major}")

    @cached_property
    def cublas(self) -> Path | None:
        """The file to link for cuBLAS, if cuBLAS is installed."""
        if self.header("cublas_v2.h") is None:
            return None
        header, library = self.header("cublas_api.h"), self.shared_library("cublas")
        if not self.for_windows:
            return library
        own = find_file(self.root, LIBRARY_FOLDERS, "cublas.lib")
        if own is None and header and library and self.host_compiler:
            return import_library.make(header, library, Path(self.host_compiler), str(self.version))
        return own

    @cached_property
    def limits(self) -> HostLimits:
        """Read from its own headers; from the table where they do not say."""
        header = self.header("crt/host_config.h")
        text = header.read_text(errors="replace") if header else ""
        gcc = re.search(r"#if __GNUC__ > (\d+)\s+#error", text)
        clang = re.search(r"unsupported clang version! clang version must be less than (\d+)", text)
        microsoft = re.search(r"#if _MSC_VER < (\d+) \|\| _MSC_VER >= (\d+)", text)
        known = versions.release(self.version)
        return HostLimits(
            int(gcc[1]) if gcc else known.newest_gcc,
            int(clang[1]) - 1 if clang else None,
            range(int(microsoft[1]), int(microsoft[2]))
            if microsoft
            else range(known.msvc[0], known.msvc[1] + 1),
        )

    @cached_property
    def architectures(self) -> list[int]:
        """Every architecture that its nvcc builds machine code for, in order."""
        listed = re.findall(r"^sm_(\d+)\s*$", ask(*self.nvcc_command, "--list-gpu-code"), re.MULTILINE)
        return sorted({int(number) for number in listed})

    @property
    def has_hopper_code(self) -> bool:
        """Whether it can build sm_90a."""
        return self.version.major >= 12

    @cached_property
    def host_compiler(self) -> str | None:
        """The C++ compiler to give nvcc, or None when this machine has none that the toolkit accepts."""
        if self.for_windows:
            toolset = msvc.choose(self.limits.msvc)
            return str(toolset.compiler) if toolset else None
        # conda's compilers bring their own C library headers, so the system's glibc does not matter to them.
        own = (
            str(path) for prefix in (self.root, self.root / "host") for path in prefix.glob(CONDA_COMPILER)
        )
        system = filter(self._suits_glibc, filter(self._accepts, self._system_compilers()))
        return next(filter(self._accepts, own), None) or next(system, None)

    def obstacle(self, driver: Driver | None = None) -> str | None:
        """Why it cannot build here or, given a driver with devices, why its programs would not run."""
        reason = self._build_obstacle()
        if reason is None and driver is not None:
            reason = self.run_obstacle(driver)
        return reason and f"{self} cannot be used: {reason}"

    def run_obstacle(self, driver: Driver) -> str | None:
        """Why the driver or its cards could not run what this toolkit builds."""
        if driver.cuda_version is None or not driver.devices or not self.architectures:
            return None
        if driver.cuda_version.major < self.version.major:
            return f"the driver supports only CUDA {driver.cuda_version}"
        newest = max(driver.devices, key=lambda device: device.capability)
        if newest.architecture < self.architectures[0]:
            return f"it no longer builds for the {newest.name} (compute capability {newest.capability})"
        targets = architectures.for_devices(self.architectures, driver.devices)
        if not targets.machine_code and driver.cuda_version < self.version:
            return (
                f"the {newest.name} needs PTX, and the driver reads PTX only up to CUDA {driver.cuda_version}"
            )
        return None

    def environment(self) -> dict[str, str]:
        """The whole environment for Meson, Ninja, nvcc and the programs they build."""
        reason = self.obstacle()
        if reason:
            raise WorkbookError(f"{reason}.")
        folders = [self.nvcc.parent]
        toolset = msvc.choose(self.limits.msvc) if self.for_windows else None
        if toolset:
            variables = msvc.environment(toolset)
            folders += [self.root / folder for folder in DLL_FOLDERS if (self.root / folder).is_dir()]
        else:
            # Meson does not tell nvcc which compiler to use, not even for its own first check.
            flags = re.sub(r"-ccbin[= ]\S+", "", os.environ.get("NVCC_PREPEND_FLAGS", ""))
            variables = dict(os.environ, CXX=str(self.host_compiler))
            variables["NVCC_PREPEND_FLAGS"] = f"{flags} -ccbin={self.host_compiler}".strip()
        if "CONDA_PREFIX" in variables:
            # An active conda environment sets options that nvcc rejects, and its own toolkit's folders.
            for name in ("LDFLAGS", "CFLAGS", "CPPFLAGS", "CXXFLAGS"):
                variables.pop(name, None)
        variables["PATH"] = os.pathsep.join([*map(str, dict.fromkeys(folders)), variables.get("PATH", "")])
        variables["CUDA_PATH"] = variables["CUDA_HOME"] = str(self.root)
        return variables

    @property
    def nvcc_command(self) -> list[str]:
        """How to start nvcc, wherever it is given a name that a user chose."""
        return [sys.executable, "-I", "-S", call_nvcc.__file__, str(self.nvcc)]

    def legality_options(self) -> list[str]:
        """The options with which nvcc says whether a file is CUDA for the emulator's device."""
        return [f"-ccbin={self.host_compiler}", *self.compile_options(), "-arch=sm_80"]

    def compile_options(self, for_windows: bool = False) -> list[str]:
        """The nvcc options of every compilation, beside optimisation and architectures."""
        # Not Meson's cuda_std, which it drops on Windows.
        options = ["-std=c++17", "-lineinfo", "--extended-lambda", "-Wno-deprecated-gpu-targets"]
        if for_windows or self.for_windows:
            options += [f"-Xcompiler={option}" for option in MSVC_OPTIONS]
        return options

    def compile_command(
        self, source: Path, output: Path, driver: Driver, request: str = "auto", library_path: str = ""
    ) -> list[str]:
        """One nvcc call, to run in `environment()`, that builds a program from one file.

        The program depends on cuBLAS only if it calls it, and looks for it in `library_path`, which is the
        toolkit's own folder unless given. `request` is as for `architectures.choose`.
        """
        targets = architectures.choose(request, self.architectures, driver.devices)
        command = [*self.nvcc_command, "-O2", "--threads=0", *self.compile_options()]
        command += [*targets.nvcc_options(self.has_hopper_code), f"-I{paths.ROOT}"]
        command += ["-x", "cu", operand(source), "-o", str(output)]
        runtime = find_file(self.root, LIBRARY_FOLDERS, "*cudart_static.*")
        if runtime:
            command.append(f"-L{runtime.parent}")  # Some wheels' nvcc looks only in a lib64 that they lack.
        if self.for_windows:
            return [
                *command,
                "-Xcompiler=/MT",
                *([f"-L{self.cublas.parent}", "-lcublas"] if self.cublas else []),
            ]
        if self.cublas:
            search = library_path or self.cublas.parent
            command += ["-Xlinker=--as-needed", f"-l:{self.cublas.name}", f'-Xlinker=-rpath="{search}"']
        return command

    def _build_obstacle(self) -> str | None:
        if self.version < versions.OLDEST_SUPPORTED:
            return f"the lessons need CUDA {versions.OLDEST_SUPPORTED} or newer"
        if set(str(self.root)) & set('$`"'):
            return "nvcc hands its own folder's name to a shell, so move it to one without $, ` or \""
        if self.header("cuda_runtime.h") is None:
            return "its runtime headers are missing"
        if not self.architectures:
            return "its nvcc does not run"
        if self.host_compiler is not None:
            return None
        if self.for_windows:
            return msvc.why_none_fits(self.limits.msvc)
        if any(map(self._accepts, self._system_compilers())):
            return "its headers clash with this system's newer glibc"
        newest = self.limits.newest_gcc
        return (
            f"it needs GCC {newest} or older, and there is none on PATH (the package is often g++-{newest})"
        )

    def _system_compilers(self) -> Iterator[str]:
        numbered = [f"g++-{major}" for major in range(self.limits.newest_gcc, 7, -1)]
        return filter(None, map(shutil.which, (os.environ.get("CXX", "g++"), "g++", *numbered, "clang++")))

    def _suits_glibc(self, compiler: str) -> bool:
        if versions.system_glibc_fits(self.version):
            return True
        # Distributions patch the toolkit's headers, so only a compilation can tell.
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder, "empty.ii")
            ask(*self.nvcc_command, f"-ccbin={compiler}", "--cuda", "-x", "cu", os.devnull, "-o", str(output))
            return output.exists()

    def _accepts(self, compiler: str) -> bool:
        if clang := re.search(r"clang version (\d+)", ask(compiler, "--version")):
            return int(clang[1]) <= (self.limits.newest_clang or 0)
        major = gcc_major(compiler)
        return major is not None and major <= self.limits.newest_gcc

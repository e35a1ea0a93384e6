"""Tries the command's Windows side under Wine, with conda-forge's Windows Python.

No MSVC can be had here. Visual Studio is a made-up installation, which tests the search and the setting-up
of a compiler, and never a compilation.
"""

import json
import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from workbook import bootstrap, paths
from workbook.errors import ToolError, WorkbookError
from workbook.processes import run_tool
from workbook.toolkit import discovery, import_library, install, shipping

from . import declared

MINGW = ["x86_64-w64-mingw32-g++-posix", "-std=c++17", "-static", f"-I{paths.ROOT}"]
DLL_NOT_FOUND = 0x35  # The low byte of 0xC0000135, which is all that Linux sees of the exit status.

# Prints the file that lies beside it, as vswhere would print its findings.
VSWHERE = r"""#include <cstdio>
#include <string>
int main(int, char** argv) {
    std::FILE* answer = std::fopen((std::string(argv[0]) + ".json").c_str(), "rb");
    for (int c; (c = std::fgetc(answer)) != EOF;) std::putchar(c);
}"""
VCVARSALL = '@echo off\r\necho Setting up\r\nset "INCLUDE=%INCLUDE%headers"\r\nset "ASKED_FOR=%*"\r\n'


def windows_path(path: Path) -> str:
    """How a program under Wine names a file."""
    return "Z:" + str(path).replace("/", "\\")


def expect(command: list[str], status: int, text: str, **variables: str) -> None:
    """Runs a Windows program, which must exit with `status` and print `text`."""
    done = subprocess.run(["wine", *command], env=os.environ | variables, input=b"", capture_output=True)
    log = done.stdout + done.stderr
    if done.returncode != status or text.encode() not in log:
        raise ToolError(f"Expected exit status {status} and '{text}'; the status was {done.returncode}.", log)


def python(folder: Path) -> Path:
    """Fetches a Windows Python once, and returns its folder."""
    prefix = folder / "python"
    if not (prefix / "fetched").exists():
        shutil.rmtree(prefix, ignore_errors=True)
        install.conda_create(prefix, ["--platform", "win-64", "python=3.11"])
        (prefix / "fetched").touch()
    return prefix


def command_checks(folder: Path) -> dict[str, Callable[[], None]]:
    """workbook.cmd, and the search for MSVC."""
    launcher = ["cmd", "/c", windows_path(paths.ROOT / "workbook.cmd")]
    on_path = {"WINEPATH": windows_path(python(folder))}

    def doctor() -> None:
        expect([*launcher, "doctor"], 1, "Visual Studio", **on_path)

    return {
        "workbook.cmd says how to get Python": lambda: expect([*launcher, "run"], 1, "winget install"),
        "workbook.cmd starts the command": lambda: expect([*launcher, "--help"], 0, "doctor", **on_path),
        "workbook.cmd passes on arguments and status": lambda: expect(
            [*launcher, "run", "no such"], 2, "'no such' is neither", **on_path
        ),
        "run asks for Visual Studio": lambda: expect(
            [*launcher, "run", "01"], 1, "Desktop development", **on_path
        ),
        "doctor asks for Visual Studio": doctor,
        "a fitting MSVC is found and set up": lambda: _find_msvc(folder),
    }


def _find_msvc(folder: Path) -> None:
    programs = folder / "Program Files (x86)"
    studio = programs / "Microsoft Visual Studio/2022/Community"
    vswhere = programs / "Microsoft Visual Studio/Installer/vswhere.exe"
    files = {
        studio / "VC/Auxiliary/Build/vcvarsall.bat": VCVARSALL,
        studio / "VC/Tools/MSVC/14.39.33519/bin/Hostx64/x64/cl.exe": "",
        studio / "VC/Tools/MSVC/14.44.35207/bin/Hostx64/x64/cl.exe": "",
        vswhere.with_suffix(".cpp"): VSWHERE,
        vswhere.with_suffix(".exe.json"): json.dumps(
            [{"installationPath": windows_path(studio), "installationVersion": "17.14"}]
        ),
    }
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    run_tool([*MINGW, vswhere.with_suffix(".cpp"), "-o", vswhere], "The stand-in for vswhere does not build.")
    script = (
        "import os; from workbook.toolkit import msvc;"
        f"os.environ.update({{'PROGRAMFILES(X86)': {windows_path(programs)!r}, 'INCLUDE': '32-bit '}});"
        "found = msvc.environment(msvc.choose(range(1910, 1940)));"
        "print(found['ASKED_FOR'].strip(), found['INCLUDE'], found['CXX'], sep='|')"
    )
    command = [str(python(folder) / "python.exe"), "-c", script]
    expect(
        command, 0, "x64 -vcvars_ver=14.39.33519|headers|cl", PYTHONPATH=windows_path(paths.ROOT / "tools")
    )


def wheel_checks(folder: Path) -> dict[str, Callable[[], None]]:
    """NVIDIA's own nvcc.exe and DLLs, from the Windows wheels of the matrix's newest toolkit."""
    row = declared.rows()[-1]
    wheels = _windows_wheels(folder / f"wheels-{row.install}", row.install, row.version)
    toolkit = discovery.at(wheels)
    if toolkit is None or (runtime := toolkit.shared_library("cudart")) is None:
        raise WorkbookError(f"There is no toolkit in {wheels}.")
    mingw = [*MINGW, "-w", "-x", "c++", f"-I{toolkit.root}/include"]

    def nvcc() -> None:
        script = (
            "import sys, pathlib; from workbook.toolkit import discovery;"
            "found = discovery.at(pathlib.Path(sys.argv[1])); print(found.version, 90 in found.architectures)"
        )
        command = [str(python(folder) / "python.exe"), "-c", script, windows_path(wheels)]
        expect(command, 0, f"{row.version} True", PYTHONPATH=windows_path(paths.ROOT / "tools"))

    def no_driver() -> None:
        program, source = folder / "device-query.exe", paths.ROOT / "lessons/02-device-query/main.cu"
        run_tool([*mingw, source, "-x", "none", runtime, "-o", program], "Lesson 02 does not link.")
        expect([str(program)], 1, "driver", WINEPATH=windows_path(runtime.parent))

    def shipped() -> None:
        program, library = folder / "versions.exe", folder / "libcublas.a"
        header, cublas = toolkit.header("cublas_api.h"), toolkit.shared_library("cublas")
        if header is None or cublas is None:
            raise WorkbookError(f"There is no cuBLAS in {wheels}.")
        definition = import_library.write_exports(header, cublas, folder)
        run_tool(["x86_64-w64-mingw32-dlltool", "-d", definition, "-l", library], "The exports are wrong.")
        source = paths.ROOT / "tools/toolchain/versions.cu"
        run_tool([*mingw, source, "-x", "none", library, runtime, "-o", program], "It does not link.")
        expect([str(program)], DLL_NOT_FOUND, "")
        # MinGW cannot link NVIDIA's static runtime, so here the runtime's DLL goes along too.
        shipping.deliver([program, runtime, *shipping.needed_libraries(toolkit, program)], folder / "shipped")
        expect([str(folder / "shipped" / program.name)], 0, "cublas-library 13.")

    return {
        "nvcc.exe is recognised": nvcc,
        "lesson 02 on the real runtime asks for a driver": no_driver,
        "a shipped folder loads the real cuBLAS": shipped,
    }


def _windows_wheels(folder: Path, pinned: str, version: str) -> Path:
    if not (folder / "fetched").exists():
        shutil.rmtree(folder, ignore_errors=True)
        # pip judges a package's requirements by this machine, so Linux's pins choose the Windows wheels.
        command = [*bootstrap.pip_command(folder), "install", "--platform=win_amd64", "--only-binary=:all:"]
        command += ["--no-cache-dir", "--target", str(folder), f"cuda-toolkit[nvcc,cublas,cccl]=={pinned}"]
        run_tool(command, f"Could not fetch the Windows wheels of CUDA {version}.")
        (folder / "fetched").touch()
    return folder

"""Installs toolkits into the per-user cache, without root: from NVIDIA's wheels, or from conda-forge."""

import dataclasses
import json
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from .. import bootstrap, terminal
from ..errors import UsageError, WorkbookError
from ..gpu import Version
from ..locking import locked
from . import discovery, msvc, versions
from .model import Toolkit

WHEEL_PARTS = "nvcc,cudart,cublas,cccl,sanitizer"
CONDA_PARTS = ("cuda-nvcc", "cuda-cudart-dev", "cuda-cudart-static", "libcublas-dev", "cuda-cccl")
ROOM_NEEDED = 5 * 10**9  # While installing; downloads are deleted afterwards.


def cached(number: str) -> Toolkit | None:
    """The finished installation of a version such as 12.6 or 13.5.1, if the cache has it."""
    folder = discovery.cache_folder() / number
    toolkit = discovery.at(folder, "cache") if (folder / discovery.COMPLETE).is_file() else None
    return toolkit if toolkit and toolkit.cublas else None


def ensure(number: str) -> Toolkit:
    """Installs a version unless the cache has it whole. What an interrupted attempt left is replaced."""
    toolkit = cached(number)
    if toolkit and toolkit.host_compiler:
        return toolkit
    _refuse_what_cannot_work(Version.parse(number))
    folder = discovery.cache_folder() / number
    try:
        with locked(folder):
            return _with_compiler(cached(number) or _install(number, folder), folder)
    except OSError as error:
        raise WorkbookError(
            f"Cannot install CUDA {number}: {error}\nSet WORKBOOK_TOOLKITS to a folder that you can write to."
        ) from error


def remove(number: str) -> None:
    """Frees a cached version's disk."""
    folder = discovery.cache_folder() / number
    if folder.exists() and _claim(folder).exists():
        (folder / discovery.COMPLETE).unlink(missing_ok=True)
        shutil.rmtree(folder)


def _refuse_what_cannot_work(version: Version) -> None:
    if sys.platform == "darwin":
        raise WorkbookError("There is no CUDA toolkit for macOS. Leave out --toolkit to use the emulator.")
    if version < versions.INSTALLABLE[0].version:
        raise UsageError(
            f"CUDA {version} cannot be installed this way. Install it from NVIDIA or your distribution and "
            f"give --toolkit its folder, or choose one of {_known_versions()}."
        )
    if sys.platform == "win32":
        oldest, newest = versions.release(version).msvc
        if msvc.choose(range(oldest, newest + 1)) is None:
            raise WorkbookError(
                f"CUDA {version} cannot be used: {msvc.why_none_fits(range(oldest, newest + 1))}."
            )


def _install(number: str, folder: Path) -> Toolkit:
    if folder.exists() and not _claim(folder).exists():
        raise WorkbookError(f"{folder} was not made by this command. Move it, or give it to --toolkit.")
    _claim(folder).touch()
    remove(number)
    if shutil.disk_usage(folder.parent).free < ROOM_NEEDED:
        raise WorkbookError(
            f"Installing CUDA {number} needs {ROOM_NEEDED // 10**9} GB free in {folder.parent}. "
            "Make room, or set WORKBOOK_TOOLKITS to a folder on another disk."
        )

    version = Version.parse(number)
    sources = {"PyPI": _from_wheels} if version.major >= 13 else {}
    if number == str(version):  # conda-forge cannot be asked for one update of a release.
        sources["conda-forge"] = _from_conda
    failures = []
    for name, fetch in sources.items():
        terminal.note(f"Installing CUDA {number} from {name} into {folder} (1 to 2.5 GB)...")
        try:
            fetch(number, folder)
            toolkit = discovery.at(folder, "cache")
            if toolkit is None or toolkit.version != version or toolkit.cublas is None:
                raise WorkbookError(f"its packages did not make a whole CUDA {version}")
            (folder / discovery.COMPLETE).write_text(json.dumps({"format": 1, "source": name}) + "\n")
            return toolkit
        except WorkbookError as error:
            failures.append(f"From {name}: {error}")
            remove(number)
    raise WorkbookError(
        "\n".join([f"Could not install CUDA {number}.", *failures, f"Known versions: {_known_versions()}."])
    )


def _from_wheels(number: str, folder: Path) -> None:
    requirement = f"cuda-toolkit[{WHEEL_PARTS}]=={number}" + (".*" if number.count(".") == 1 else "")
    downloads = folder / "downloads"  # /tmp is often too small.
    downloads.mkdir(parents=True)
    options = ["--no-cache-dir", "--no-compile", "--no-user", "--only-binary=:all:", "--target", str(folder)]
    command = [*bootstrap.pip_command(downloads), "install", *options, requirement]
    _run(command, TMPDIR=str(downloads), PIP_REQUIRE_VIRTUALENV="false")
    shutil.rmtree(downloads)
    toolkit = discovery.at(folder)
    if toolkit is None:
        raise WorkbookError("its wheels hold no nvcc for this machine")
    if toolkit.for_windows:
        return
    # Wheels cannot hold links, which a plain `nvcc -lcublas` needs.
    (toolkit.root / "lib64").symlink_to("lib")
    for name in ("cublas", "cublasLt", "cudart"):
        if library := toolkit.shared_library(name):
            library.with_suffix("").symlink_to(library.name)


def _with_compiler(toolkit: Toolkit, folder: Path) -> Toolkit:
    """The wheels bring no host compiler. Where the machine has none that fits, conda-forge's is added."""
    if toolkit.host_compiler or toolkit.for_windows:
        return toolkit
    terminal.note(f"No compiler here suits CUDA {toolkit.version}. Installing GCC from conda-forge...")
    marker, set_aside = folder / discovery.COMPLETE, folder / "incomplete.json"
    marker.replace(set_aside)  # So that a half-installed compiler is never used.
    try:
        conda_create(toolkit.root / "host", [f"{_conda_compiler()}<{toolkit.limits.newest_gcc + 1}"])
    except WorkbookError as error:
        shutil.rmtree(toolkit.root / "host", ignore_errors=True)
        set_aside.replace(marker)
        raise WorkbookError(f"{toolkit.obstacle()}.\nconda-forge has a GCC that fits, but {error}") from error
    set_aside.replace(marker)
    return dataclasses.replace(toolkit)  # A copy, which looks for its compiler afresh.


def _from_conda(number: str, folder: Path) -> None:
    compiler = [] if sys.platform == "win32" else [_conda_compiler()]
    packages = [f"cuda-version={number}", *CONDA_PARTS, *compiler]
    try:
        conda_create(folder, [*packages, "cuda-sanitizer-api"])
    except WorkbookError:
        remove(number)
        conda_create(folder, packages)  # Not every release has a compute-sanitizer package.


def _conda_compiler() -> str:
    return "gxx_linux-aarch64" if platform.machine() == "aarch64" else "gxx_linux-64"


def conda_create(prefix: Path, packages: list[str]) -> None:
    """Makes an environment from conda-forge, and keeps no downloads."""
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda is None:
        raise WorkbookError("it needs micromamba, mamba or conda on PATH. Install one, and run this again.")
    if sys.platform != "win32" and " " in str(prefix):
        raise WorkbookError("its GCC fails in a folder with a space. Set WORKBOOK_TOOLKITS to one without.")
    # A package cache of our own: nothing half-unpacked outlives an interruption, and its disk comes back.
    downloads = prefix.with_name(prefix.name + ".downloads")
    shutil.rmtree(downloads, ignore_errors=True)
    command = [conda, "create", "--yes", "--prefix", str(prefix), "--override-channels"]
    try:
        _run([*command, "--channel", "conda-forge", *packages], CONDA_PKGS_DIRS=str(downloads))
    finally:
        shutil.rmtree(downloads, ignore_errors=True)


def _run(command: list[str], **variables: str) -> None:
    result = subprocess.run(
        command,
        env={**os.environ, **variables},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    )
    if result.returncode != 0:
        last_lines = result.stdout.strip().splitlines()[-8:]
        raise WorkbookError("\n    ".join(["the installer said:", *last_lines]))


def _known_versions() -> str:
    return ", ".join(str(entry.version) for entry in versions.INSTALLABLE)


def _claim(folder: Path) -> Path:
    """Marks a folder as ours to delete. It lies outside, since conda wants an empty folder."""
    return folder.with_name(folder.name + ".ours")

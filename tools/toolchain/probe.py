"""Tells tools/toolchain/meson.build about the GPU and about the nvcc that Meson will use.

Usage: probe.py GPU_ARCHS [NVCC]. Prints one line for each fact: its name, then its values, between tabs.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from workbook import gpu, paths
from workbook.errors import UsageError
from workbook.toolkit import architectures, discovery, model, versions


def without_nvcc(driver: gpu.Driver) -> str:
    """Why Meson has no nvcc, and what to do about it."""
    if toolkit := next(discovery.each_installed(), None):
        return f"nvcc is not on PATH. Add {toolkit.nvcc.parent}, or use {paths.COMMAND} run"
    return "no CUDA toolkit is installed" + (f". {versions.advice(driver)}" if driver.devices else "")


def system_headers(toolkit: model.Toolkit) -> list[str]:
    """Keeps warnings in the toolkit's own headers, such as one in 12.0's CUB, from failing our build."""
    header = toolkit.header("cuda_runtime.h")
    return [f"-isystem={header.parent}"] if header and header.parent != Path("/usr/include") else []


def toolkit_facts(toolkit: model.Toolkit, driver: gpu.Driver, request: str) -> dict[str, list[str]]:
    """What Meson needs to build with this toolkit."""
    if toolkit.version < versions.OLDEST_SUPPORTED or not toolkit.architectures:
        return {"build_problem": [str(toolkit.obstacle())]}
    targets = architectures.choose(request, toolkit.architectures, driver.devices)
    runtime = model.find_file(toolkit.root, model.LIBRARY_FOLDERS, "*cudart_static.*")
    hint = f"Try -Dcuda_ccbindir={toolkit.host_compiler}, and see meson-logs/meson-log.txt"
    if toolkit.for_windows:
        hint = f"Use an x64 Native Tools prompt, or {paths.COMMAND} run"
    facts = {
        "targets": [str(targets)],
        "arch_args": targets.nvcc_options(),
        "hopper_arch_args": targets.nvcc_options(toolkit.has_hopper_code),
        "compile_args": toolkit.compile_options(),
        "werror_args": ["-Werror=all-warnings", *system_headers(toolkit)],
        "link_args": [f"-Wl,-L{runtime.parent}"] if runtime and not toolkit.for_windows else [],
        "cublas": [str(toolkit.cublas.parent), toolkit.cublas.name] if toolkit.cublas else [],
        "if_rejected": [toolkit.obstacle() or f"{toolkit} cannot compile a test program. {hint}"],
    }
    if reason := toolkit.run_obstacle(driver):
        facts["run_problem"] = [f"{toolkit} does not suit this GPU: {reason}. {versions.advice(driver)}"]
    return facts


def main(request: str, nvcc: str = "") -> None:
    """Prints the facts."""
    driver = gpu.probe()
    toolkit = discovery.from_nvcc(Path(nvcc)) if nvcc else None
    if toolkit is None:
        facts = {"build_problem": [f"{nvcc} does not run" if nvcc else without_nvcc(driver)]}
    elif driver.state in ("hung", "crashed"):
        facts = {"build_problem": [str(driver.problem)]}  # Meson's check of nvcc would load the driver too.
    else:
        facts = toolkit_facts(toolkit, driver, request)
    facts["gpu_problem"] = [driver.problem] if driver.problem else []
    modules = (module for name, module in sys.modules.items() if name.startswith("workbook."))
    facts["sources"] = [str(module.__file__) for module in modules]
    facts["devices"] = [device.name for device in driver.devices]
    for name, values in facts.items():
        line = "\t".join([name, *(" ".join(value.split("\n    ")) for value in values)])
        sys.stdout.buffer.write(line.encode(errors="replace") + b"\n")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except UsageError as error:
        sys.exit(str(error))

"""Write a Visual Studio solution with one CUDA project for each lesson."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .. import options, paths, terminal
from ..backend import Backend
from ..build import Build
from ..toolkit import msvc, selection, solution


def configure(parser: ArgumentParser) -> None:
    """Adds the command's arguments."""
    parser.add_argument(
        "--output", type=Path, default=paths.STATE / "vs", metavar="DIR", help="default: .workbook/vs"
    )
    options.add_toolkit(parser)


def main(args: Namespace) -> int:
    """Takes the lessons from Meson, so that the solution builds what Meson would."""
    toolkit = selection.require(args.toolkit)
    toolset = msvc.choose(toolkit.limits.msvc) if toolkit.for_windows else None
    if not toolkit.for_windows:
        terminal.note(f"This is not Windows. The solution will need NVIDIA's CUDA {toolkit.version} there.")
    elif solution.needs_command_lines(toolkit):
        terminal.note(
            f"{toolkit} has no build rules for Visual Studio, so each project calls nvcc itself. For CUDA's "
            "property pages, run NVIDIA's installer with 'Visual Studio Integration' ticked."
        )

    projects = solution.lesson_projects(Build(Backend("cuda", toolkit)).introspect("targets"))
    written = solution.write(args.output.resolve(), projects, toolkit, toolset)
    print(f"Wrote {len(projects)} projects for CUDA {toolkit.version}. Open {written}")
    print("Right-click a lesson, choose 'Set as Startup Project', and press Ctrl+F5.")
    return 0

"""Finds the command that was asked for, and turns its failures into messages and exit statuses."""

import argparse
import importlib
import os
import sys
from pathlib import Path

from . import paths, terminal
from .errors import ToolError, WorkbookError

INTERRUPTED = 130


def command_names() -> list[str]:
    """Every command, in alphabetical order."""
    return sorted(path.stem for path in Path(__file__).with_name("commands").glob("[a-z]*.py"))


def build_parser(names: list[str]) -> argparse.ArgumentParser:
    """A parser for these commands."""
    parser = argparse.ArgumentParser(
        prog="workbook", description=f"Learn CUDA C++, with or without a GPU. Start with: {paths.COMMAND} run"
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name in names:
        module = importlib.import_module(f"{__package__}.commands.{name}")
        summary = (module.__doc__ or "").splitlines()[0]
        command = commands.add_parser(name, help=summary, description=summary)
        module.configure(command)
        command.set_defaults(main=module.main)
    return parser


def main(argv: list[str]) -> int:
    """Runs one command. Whatever follows `--` reaches it as `args.program_args`."""
    terminal.use_utf8()
    split = argv.index("--") if "--" in argv else len(argv)
    names = command_names()
    parser = build_parser(argv[:1] if argv and argv[0] in names else names)  # Importing all is slower.
    args, unknown = parser.parse_known_args(argv[:split], argparse.Namespace(program_args=argv[split + 1 :]))
    if unknown:
        advice = " A program's own arguments go after --." if args.command in ("run", "check") else ""
        parser.error(f"unrecognized arguments: {' '.join(unknown)}.{advice}")
    if args.command is None:
        parser.print_help()
        return 2
    try:
        return int(args.main(args))
    except WorkbookError as error:
        report(error)
        return error.exit_status
    except KeyboardInterrupt:
        terminal.note("\nInterrupted.")
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # The reader left, as `head` does.
        return 1
    except OSError as error:
        report(WorkbookError(str(error)))
        return 1


def report(error: WorkbookError) -> None:
    """Prints a failure, with a tool's log and its likely causes."""
    if isinstance(error, ToolError):
        terminal.note(error.log.decode(errors="replace").rstrip())
    terminal.note(f"{terminal.paint('error:', 'red', sys.stderr)} {error}")
    if isinstance(error, ToolError):
        from .diagnosis import explain_failure  # Its rules take time to load, and are rarely needed.

        explain_failure(error.log)

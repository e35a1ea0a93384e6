"""Messages and colour."""

import atexit
import io
import os
import sys
from typing import TextIO

STYLES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33"}


def has_colour(stream: TextIO | None = None) -> bool:
    """Whether `stream`, or standard output, is a terminal that wants colour."""
    # The old Windows console prints escape codes as they are; Windows Terminal sets WT_SESSION.
    capable = "WT_SESSION" in os.environ if os.name == "nt" else os.environ.get("TERM") != "dumb"
    return capable and (stream or sys.stdout).isatty() and not os.environ.get("NO_COLOR")


def paint(text: str, style: str, stream: TextIO | None = None) -> str:
    """`text` in one of STYLES, where the stream takes colour."""
    return f"\033[{STYLES[style]}m{text}\033[0m" if has_colour(stream) else text


def use_utf8() -> None:
    """Makes all output UTF-8, as our C++ tools' is. Ninja needs the same of cl, which follows the console."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    if sys.platform == "win32":
        import ctypes

        console = ctypes.windll.kernel32
        atexit.register(console.SetConsoleOutputCP, console.GetConsoleOutputCP())
        console.SetConsoleOutputCP(65001)


def note(message: str) -> None:
    """Tells the user what is going on, without mixing it into the command's output."""
    print(message, file=sys.stderr, flush=True)

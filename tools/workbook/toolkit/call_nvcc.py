"""Usage: call_nvcc.py NVCC ARGUMENT... Runs nvcc so that names stay text, and owns up to its own faults.

nvcc splits options at commas, and pastes paths into shell commands; among them is the source's real path, so
a link or a relative name does not help. On Windows it also knows only the local code page. So it is shown
only plain names, in a temporary folder, and the true ones go straight to the host compiler.

Meson and the C++ tools start this file as a script, so it imports nothing of the workbook.
"""

import codecs
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

#: The exit status when nvcc cannot compile even an empty program. The judge's sandbox has the same one.
TOOL_FAULT = 125

SOURCE_SUFFIXES = (".cu", ".cpp", ".cc", ".cxx", ".c")
OBJECT_SUFFIXES = (".o", ".obj", ".a", ".lib")
OUTPUT_OPTIONS = ("-o", "-MF")
WINDOWS = os.name == "nt"
#: Microsoft's compiler prints the name of each file that it is given.
ECHOED_NAME = re.compile(rb"^[^:\s][^:\n]*\.(cu|cpp|obj|lib|stub)\r*\n", re.MULTILINE | re.IGNORECASE)
LOCATED_ERROR = re.compile(rb"(?P<file>.+?)\(\d+\): error")


def is_plain(path: str | Path) -> bool:
    """Whether nvcc can be given this name as it is."""
    return (
        re.fullmatch(r"[\w ./:~()+=\\-]*" if WINDOWS else r"[\w ./:~()+=-]*", str(path), re.ASCII) is not None
    )


def _include_line(path: str) -> bytes:
    """A header's name has no escapes, only a choice of two kinds of bracket."""
    for opening, closing in ('""', "<>"):
        if closing not in path and path.splitlines() == [path]:
            return codecs.BOM_UTF8 + os.fsencode(f"#include {opening}{path}{closing}\n")
    raise OSError(f'nvcc cannot read {path}: its path has a line break, or both " and >. Rename it.')


def _response_file(words: list[str]) -> bytes:
    if WINDOWS:
        return subprocess.list2cmdline(words).encode("utf-16")
    return os.fsencode(" ".join(re.sub(r"\W", r"\\\g<0>", word, flags=re.ASCII) for word in words))


class Call:
    """An nvcc command in which `folder` stands in for every name that is not plain."""

    def __init__(self, command: list[str], folder: Path) -> None:
        self.folder = folder
        self.words = command[:1]
        self.variables = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder))
        self.sources: list[str] = []
        self.outputs: dict[str, tuple[str, str]] = {}  # By option: what nvcc writes, and where that belongs.
        self.true_names: dict[str, str] = {}
        includes = []
        arguments = iter(command[1:])
        for word in arguments:
            if word in OUTPUT_OPTIONS:
                self.words += [word, self._output(word, next(arguments))]
            elif word.startswith("-I"):
                includes.append(word[2:] or next(arguments))
            elif word.startswith("-L") and not is_plain(word):
                self.words.append(f"-L{self._library_folder(word[2:])}")
            elif word == "-MT":
                self.words += [word, next(arguments)]
            elif word.lower().endswith(SOURCE_SUFFIXES + OBJECT_SUFFIXES) and os.path.isfile(word):
                self.words.append(self._input(word))
            else:
                self.words.append(word)
        options = [f"-I{name}" for name in includes]
        if not all(map(is_plain, includes)):
            (folder / "includes").write_bytes(_response_file(options))
            options = [f'-Xcompiler="@{folder.as_posix()}/includes"']
        self.words[1:1] = options
        if WINDOWS and self.true_names:  # nvcc garbles such a name, and cl would say so many times.
            self.words.append("-Xcompiler=/wd4828")
        if any('"' in os.path.abspath(name) for name in [*self.true_names, *includes]):
            # Line numbers would put that path into the PTX, which has no way to write a quote.
            self.words = [word for word in self.words if word != "-lineinfo"]

    def _stand_in(self, name: str) -> Path:
        suffix = Path(name).suffix
        return self.folder / f"file{len(self.words)}{suffix if is_plain(suffix) else ''}"

    def _library_folder(self, name: str) -> Path:
        stand_in = self._stand_in("")
        if WINDOWS:  # Where a link needs a privilege.
            shutil.copytree(name, stand_in)
        else:
            stand_in.symlink_to(os.path.abspath(name))
        return stand_in

    def _output(self, option: str, name: str) -> str:
        self.outputs[option] = (name if is_plain(name) else str(self._stand_in(name)), name)
        return self.outputs[option][0]

    def _input(self, name: str) -> str:
        is_source = Path(name).suffix.lower() in SOURCE_SUFFIXES
        if not (is_plain(name) and is_plain(os.path.realpath(name))):
            stand_in = self._stand_in(name)
            name = self._include(name, stand_in) if is_source else str(shutil.copyfile(name, stand_in))
        self.sources += [name] if is_source else []
        return name

    def _include(self, name: str, stand_in: Path) -> str:
        here = os.path.join(os.getcwd(), "")
        whole = os.path.join(here, name)
        stand_in.write_bytes(_include_line(whole))
        self.true_names |= {str(stand_in): name, stand_in.as_posix(): name, whole: name}
        if not is_plain(here):  # For the headers beside it, in messages and in Make's spelling.
            self.true_names |= {here: "", here.replace(os.sep, "/").replace(" ", "\\ "): ""}
        return str(stand_in)

    def run(self) -> int:
        """Runs the command and shows its messages. Returns 0, 1 if the source is at fault, or TOOL_FAULT."""
        done = self._start(self.words)
        out, errors = (
            self._with_true_names(ECHOED_NAME.sub(b"", text) if WINDOWS else text)
            for text in (done.stdout, done.stderr)
        )
        sys.stdout.buffer.write(out)
        sys.stderr.buffer.write(errors)
        if done.returncode != 0:
            is_the_sources = not self.sources or self._begins_in_a_source(out + errors)
            return 1 if is_the_sources or self._builds_an_empty_program() else TOOL_FAULT
        for option, (written, name) in self.outputs.items():
            if option == "-MF" and self.true_names:
                Path(written).write_bytes(self._with_true_names(Path(written).read_bytes()))
            if written != name:
                shutil.move(written, name)
        return 0

    def _begins_in_a_source(self, messages: bytes) -> bool:
        """nvcc reads its own headers first, so they were sound if its first message is a source's error."""
        first = LOCATED_ERROR.match(messages.lstrip())
        names = (self.true_names.get(source, source) for source in self.sources)
        return first is not None and Path(first["file"].decode(errors="replace")) in map(Path, names)

    def _builds_an_empty_program(self) -> bool:
        """Whether the command succeeds with the sources taken out of the question."""
        empty = self.folder / "empty.cu"
        empty.write_text("int main() {}\n")
        elsewhere = {
            written: str(self.folder / f"empty{option}") for option, (written, _) in self.outputs.items()
        }
        words = [elsewhere.get(word, word) for word in self.words if word not in self.sources]
        return self._start([*words, str(empty)]).returncode == 0

    def _with_true_names(self, text: bytes) -> bytes:
        for seen, name in self.true_names.items():
            text = text.replace(os.fsencode(seen), os.fsencode(name))
        return text

    def _start(self, words: list[str]) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(words, env=self.variables, capture_output=True)


def main(command: list[str]) -> int:
    """Returns the exit status."""
    parent = os.path.realpath(tempfile.gettempdir())
    if not is_plain(parent):
        parent = os.environ["PROGRAMDATA"] if WINDOWS else "/tmp"
    with tempfile.TemporaryDirectory(prefix="nvcc-", dir=parent, ignore_cleanup_errors=True) as folder:
        return Call(command, Path(folder)).run()


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except OSError as error:
        print(error, file=sys.stderr)
        sys.exit(TOOL_FAULT)

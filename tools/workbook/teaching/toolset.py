"""The programs that marking needs, and the folders of theirs that a sandbox must show."""

import json
import shutil
from dataclasses import asdict, dataclass
from pathlib import Path

from .. import paths, toolkit
from ..backend import Backend
from ..build import Build
from ..errors import WorkbookError
from ..exercises import catalog, judge

_WALL_LIMIT = 300  # seconds for one step; the sandbox stops loops and sleepers long before


@dataclass(frozen=True)
class Toolset:
    """Only strings, so that Gradescope's image can keep it and need not ask Meson again."""

    description: str
    fingerprint: str  # changes with anything, outside the exercise, that could change a verdict
    judge_program: str
    driver: str
    confine: str
    references: str
    nvcc: list[str]
    search_path: str
    readable: list[str]

    def judge(self) -> judge.Judge:
        # Nothing of the instructor's own environment, such as a token, reaches a student's program.
        environment = {"PATH": self.search_path, "LC_ALL": "C"}
        programs = Path(self.judge_program), Path(self.driver)
        return judge.Judge(*programs, Path(self.references), self.nvcc, environment, _WALL_LIMIT)

    def save(self, file: Path) -> None:
        file.write_text(json.dumps(asdict(self)), "ascii")

    @staticmethod
    def load(file: Path) -> "Toolset":
        return Toolset(**json.loads(file.read_bytes()))


def _nvcc(spec: str | None) -> toolkit.Toolkit:
    chosen = toolkit.select(spec)
    obstacle = chosen.obstacle() if chosen else "no CUDA toolkit is installed"
    if chosen is None or obstacle:
        raise WorkbookError(
            f"Marking compiles every file with nvcc, so that illegal CUDA earns nothing, but {obstacle}.\n"
            "Add --toolkit 13.0, which downloads one. It needs no GPU, no driver and no root."
        )
    return chosen


def build(toolkit_spec: str | None) -> Toolset:
    cuda = _nvcc(toolkit_spec)
    tools = Build(Backend("emulator"))
    tools.compile(*judge.TARGETS, "confine")

    environment = tools.environment()
    names = (cuda.host_compiler or "g++", environment.get("CXX", "c++"))
    compilers = [Path(path) for name in names if (path := shutil.which(name, path=environment.get("PATH")))]
    folders = [*(compiler.parent for compiler in compilers), Path("/usr/bin"), Path("/bin")]
    prefixes = [path.parent.parent for compiler in compilers for path in (compiler, compiler.resolve())]
    readable = [cuda.root, cuda.root.resolve(), *prefixes, paths.ROOT / "emulator", tools.folder / "emulator"]

    deciding = [tools.program(target) for target in (*judge.TARGETS, "confine")]
    for folder in ("common", "emulator/include", "tools/judge"):
        deciding += sorted(path for path in (paths.ROOT / folder).rglob("*") if path.is_file())
    return Toolset(
        description=f"nvcc {cuda.version}",
        fingerprint=f"{cuda.version} {catalog.digest(deciding)}",
        judge_program=str(tools.program("exercise-judge")),
        driver=str(tools.program("cuda-emulator")),
        confine=str(tools.program("confine")),
        references=str(tools.folder / "references"),
        nvcc=[str(cuda.nvcc), *cuda.legality_options()],  # In the sandbox, every name is plain.
        search_path=":".join(dict.fromkeys(map(str, folders))),
        readable=[str(path) for path in dict.fromkeys(readable) if path != Path("/")],
    )

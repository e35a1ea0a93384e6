"""The two commands that take lessons elsewhere: to another PC, and into Visual Studio."""

import json
import os
import subprocess
import sys
from urllib.parse import unquote
from xml.etree import ElementTree

from . import machines
from .support import ROOT, ScratchTest

# isort: split
from workbook import lessons, toolkit
from workbook.toolkit import discovery, msvc, solution

XML = {"": "http://schemas.microsoft.com/developer/msbuild/2003"}


class WithToolkit(ScratchTest):
    def setUp(self):
        super().setUp()
        self.toolkit = toolkit.select(None)
        if self.toolkit is None or self.toolkit.obstacle() or self.toolkit.cublas is None:
            self.skipTest("no toolkit with cuBLAS is installed")

    def ship(self, source, **keywords):
        oldest = max(self.toolkit.architectures[0], 50)
        return self.workbook("ship", source, self.scratch / "to 中", "--architectures", oldest, **keywords)

    @machines.needs_linux
    def test_a_moved_folder_loads_no_library_of_the_toolkit(self):
        self.ship(ROOT / "tools/toolchain/versions.cu")
        folder = (self.scratch / "to 中").rename(self.scratch / "moved").resolve()
        major = self.toolkit.version.major
        wanted = ["versions", f"libcublas.so.{major}", f"libcublasLt.so.{major}", "shipped.json"]
        self.assertCountEqual(os.listdir(folder), wanted)

        variables = {"LD_DEBUG": "files", "LD_LIBRARY_PATH": str(self.toolkit.cublas.parent)}
        done = subprocess.run(
            [folder / "versions"], env=variables, capture_output=True, text=True, check=True
        )
        self.assertIn(f"cublas-library {major}.", done.stdout)
        started = [
            line.split("calling init: ")[1] for line in done.stderr.splitlines() if "calling init: " in line
        ]
        from_toolkit = [name for name in started if "libcublas" in name or "libcudart" in name]
        self.assertCountEqual(from_toolkit, [str(folder / name) for name in wanted[1:3]])

    def test_a_program_without_cublas_ships_alone_and_replaces_only_its_own_files(self):
        name = "01-hello.exe" if sys.platform == "win32" else "01-hello"
        theirs = machines.write(self.scratch / "to 中" / name, "mine")
        self.assertIn("was not shipped there", self.ship("1", status=2).stderr)
        self.assertEqual(theirs.read_text(), "mine")

        machines.write(theirs.with_name("shipped.json"), json.dumps({"format": 1, "files": [name]}))
        self.ship("1")
        self.assertCountEqual(os.listdir(theirs.parent), [name, "shipped.json"])
        self.assertIn(b"Lesson 02", theirs.read_bytes())

    def test_the_solution_has_each_lesson_as_meson_builds_it(self):
        if solution.needs_command_lines(self.toolkit):
            self.skipTest("this toolkit has no build rules for Visual Studio")
        self.workbook("vs", "--output", self.scratch)
        text = (self.scratch / "cuda-workbook.sln").read_bytes().decode("utf-8-sig")
        self.assertEqual(sorted(path.stem for path in self.scratch.glob("*.vcxproj")), lessons.names())
        for name in lessons.names():
            project = ElementTree.parse(self.scratch / f"{name}.vcxproj")
            self.assertIn(f'"{name}.vcxproj", "{project.findtext(".//ProjectGuid", None, XML)}"\r\n', text)
            source = project.find("ItemGroup/CudaCompile", XML).get("Include").replace("\\", "/")
            self.assertTrue((self.scratch / source).samefile(ROOT / "lessons" / name / "main.cu"))
            self.assertRegex(project.findtext(".//CodeGeneration", None, XML), r"^compute_\d+a?,sm_\d+")
            if name[:2] in ("01", "06"):
                libraries = project.findtext(".//AdditionalDependencies", None, XML)
                self.assertEqual("cublas.lib" in libraries, name[:2] == "06")

    def test_without_build_rules_a_projects_own_command_builds_its_lesson(self):
        if not solution.needs_command_lines(self.toolkit):
            self.skipTest("this needs a Windows toolkit that has no build rules for Visual Studio")
        self.workbook("vs", "--output", self.scratch, env={"WORKBOOK_GPU_ARCHS": "90"})
        line = ElementTree.parse(self.scratch / "01-hello.vcxproj").findtext(
            ".//NMakeBuildCommandLine", None, XML
        )
        command = unquote(line).replace("%%", "%")  # As MSBuild, and then its batch file, would read it.
        subprocess.run(command, cwd=self.scratch, env=self.toolkit.environment(), capture_output=True)
        self.assertIn(b"Hello from the GPU", (self.scratch / "01-hello.exe").read_bytes())


@machines.needs_linux
class WindowsLayout(ScratchTest):
    def test_a_project_uses_the_toolkits_own_rules_and_the_chosen_toolset(self):
        root = machines.make_toolkit(self.scratch / "R&D 100%/v12.6", "12.6", windows=True)
        cuda = discovery.at(root)
        self.assertFalse(solution.has_build_rules(cuda))
        machines.write(root / solution.INTEGRATION / "CUDA 12.6.props")
        self.assertTrue(solution.has_build_rules(cuda))

        lesson = solution.Project("x", [ROOT / "lessons/01-hello/main.cu"], [("compute_86", "sm_86")], False)
        solution.write(self.scratch, [lesson], cuda, msvc.Toolset(self.scratch, "14.29.30133"))
        project = ElementTree.parse(self.scratch / "x.vcxproj")
        rules = project.find("ImportGroup/Import", XML).get("Project")
        self.assertTrue(
            rules.endswith(
                r"R&D 100%25\v12.6\extras\visual_studio_integration\MSBuildExtensions\CUDA 12.6.props"
            )
        )
        self.assertEqual(project.findtext(".//PlatformToolset", None, XML), "v142")
        options = project.findtext(".//CudaCompile/AdditionalOptions", None, XML)
        for option in ("/utf-8", "/Zc:preprocessor", "-std=c++17"):
            self.assertIn(option, options)

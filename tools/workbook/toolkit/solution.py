"""Writes a Visual Studio solution with one CUDA project for each program."""

import os
import re
import uuid
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from .. import gpu, paths
from .model import DLL_FOLDERS, MSVC_OPTIONS, Toolkit
from .msvc import Toolset, installations

CONFIGURATIONS = ("Release", "Debug")
CPP_PROJECT_TYPE = "{8BC9CEB8-8B4A-11D0-8D11-00A0C91BC942}"
INTEGRATION = "extras/visual_studio_integration/MSBuildExtensions"


class Project(NamedTuple):
    """One program, as Meson describes it."""

    name: str
    sources: list[Path]
    code_generation: list[tuple[str, str]]  #: such as ('compute_86', 'sm_86')
    cublas: bool

    @property
    def guid(self) -> str:
        """The same on every run, so that Visual Studio keeps its settings for the project."""
        return "{" + str(uuid.uuid5(uuid.NAMESPACE_OID, f"cuda-workbook {self.name}")).upper() + "}"


def lesson_projects(targets: list[dict[str, Any]]) -> list[Project]:
    """The lessons among the targets that `meson introspect` lists: the CUDA programs that it installs."""
    projects = []
    for target in targets:
        steps = target["target_sources"]
        if target["installed"] and any(step.get("language") == "cuda" for step in steps):
            words = " ".join(word for step in steps for word in step["parameters"])
            pairs = dict.fromkeys(re.findall(r"arch=(compute_\w+),code=(\w+)", words))
            sources = [Path(name) for step in steps for name in step.get("sources", [])]
            cublas = re.search(r"libcublas\.so|cublas\.lib", words) is not None
            projects.append(Project(target["name"], sources, list(pairs), cublas))
    return sorted(projects)


def has_build_rules(toolkit: Toolkit) -> bool:
    """Whether the toolkit or a Visual Studio has this version's build customisations."""
    copies = list((toolkit.root / INTEGRATION).glob("*.props"))
    copies += [file for installation in installations() for file in installation.cuda_integrations]
    return any(file.name == f"CUDA {toolkit.version}.props" for file in copies)


def needs_command_lines(toolkit: Toolkit) -> bool:
    """Whether projects must call nvcc themselves, as with a toolkit that --toolkit fetched."""
    return toolkit.for_windows and not has_build_rules(toolkit)


def write(folder: Path, projects: list[Project], toolkit: Toolkit, toolset: Toolset | None) -> Path:
    """Returns the .sln file. With no toolset, Visual Studio uses its default one."""
    folder.mkdir(parents=True, exist_ok=True)
    for project in projects:
        tree = ElementTree.ElementTree(_project(project, folder, toolkit, toolset))
        ElementTree.indent(tree)
        tree.write(folder / f"{project.name}.vcxproj", encoding="utf-8", xml_declaration=True)
    solution = folder / "cuda-workbook.sln"
    solution.write_text("\n".join(_solution(projects)), encoding="utf-8-sig", newline="\r\n")
    return solution


def _solution(projects: list[Project]) -> list[str]:
    lines = ["", "Microsoft Visual Studio Solution File, Format Version 12.00", "# Visual Studio Version 16"]
    for project in projects:
        name = project.name
        lines += [
            f'Project("{CPP_PROJECT_TYPE}") = "{name}", "{name}.vcxproj", "{project.guid}"',
            "EndProject",
        ]
    lines += ["Global", "\tGlobalSection(SolutionConfigurationPlatforms) = preSolution"]
    lines += [f"\t\t{name}|x64 = {name}|x64" for name in CONFIGURATIONS]
    lines += ["\tEndGlobalSection", "\tGlobalSection(ProjectConfigurationPlatforms) = postSolution"]
    lines += [
        f"\t\t{project.guid}.{name}|x64.{setting} = {name}|x64"
        for project in projects
        for name in CONFIGURATIONS
        for setting in ("ActiveCfg", "Build.0")
    ]
    return [*lines, "\tEndGlobalSection", "EndGlobal", ""]


def _add(
    parent: ElementTree.Element, tag: str, children: dict[str, str] | None = None, **attributes: str
) -> ElementTree.Element:
    element = ElementTree.SubElement(parent, tag, attributes)
    for name, text in (children or {}).items():
        ElementTree.SubElement(element, name).text = text
    return element


def _escaped(text: str) -> str:
    """Text with none of MSBuild's special characters."""
    return re.sub(r"[%$@;'?*]", lambda match: f"%{ord(match[0]):02X}", text)


def _literal(path: Path | str) -> str:
    return _escaped(str(path)).replace("/", "\\")


def _seen_from(folder: Path, path: Path) -> str:
    return _literal(os.path.relpath(path, folder) if path.drive == folder.drive else path)


def _project(
    project: Project, folder: Path, toolkit: Toolkit, toolset: Toolset | None
) -> ElementTree.Element:
    root = ElementTree.Element(
        "Project", DefaultTargets="Build", xmlns="http://schemas.microsoft.com/developer/msbuild/2003"
    )
    configurations = _add(root, "ItemGroup", Label="ProjectConfigurations")
    for name in CONFIGURATIONS:
        _add(
            configurations,
            "ProjectConfiguration",
            {"Configuration": name, "Platform": "x64"},
            Include=f"{name}|x64",
        )
    settings = {"ProjectGuid": project.guid, "WindowsTargetPlatformVersion": "10.0"}
    if toolkit.for_windows:
        settings["CudaToolkitCustomDir"] = _literal(toolkit.root) + "\\"
    _add(root, "PropertyGroup", settings, Label="Globals")
    _add(root, "Import", Project=r"$(VCTargetsPath)\Microsoft.Cpp.Default.props")

    with_rules = not needs_command_lines(toolkit)
    kind = "Application" if with_rules else "Makefile"
    compiler = {"ConfigurationType": kind, "PlatformToolset": "$(DefaultPlatformToolset)"}
    if toolset:
        compiler |= {"PlatformToolset": toolset.platform_toolset, "VCToolsVersion": toolset.version}
    _add(root, "PropertyGroup", compiler, Label="Configuration")
    _add(root, "Import", Project=r"$(VCTargetsPath)\Microsoft.Cpp.props")

    # The toolkit's own copy of the build customisations works even if it was installed before Visual Studio.
    own_copy = toolkit.root / INTEGRATION
    rules = _literal(own_copy) if own_copy.is_dir() else r"$(VCTargetsPath)\BuildCustomizations"
    rules += f"\\CUDA {toolkit.version}"
    if with_rules:
        _add(_add(root, "ImportGroup", Label="ExtensionSettings"), "Import", Project=f"{rules}.props")

    toolkit_folder = "$(CudaToolkitDir)" if with_rules else _literal(toolkit.root)
    dll_folders = ";".join(f"{toolkit_folder}\\{_literal(name)}" for name in DLL_FOLDERS)
    folders = {
        "OutDir": "$(ProjectDir)$(Configuration)\\",
        "IntDir": "$(ProjectDir)$(Configuration)\\$(ProjectName).obj\\",
        "LocalDebuggerEnvironment": f"PATH={dll_folders};$(PATH)",
    }
    _add(root, "PropertyGroup", folders | ({} if with_rules else _command_lines(project, folder, toolkit)))
    for name in CONFIGURATIONS if with_rules else ():
        definitions = _add(root, "ItemDefinitionGroup", Condition=f"'$(Configuration)'=='{name}'")
        _add_options(definitions, project, toolkit, _seen_from(folder, paths.ROOT), debug=name == "Debug")

    items = _add(root, "ItemGroup")
    for source in project.sources:
        _add(
            items,
            "CudaCompile" if source.suffix == ".cu" and with_rules else "ClCompile",
            Include=_seen_from(folder, source),
        )
    for pattern, kind in (
        ("*.cuh", "ClInclude"),
        ("*.hpp", "ClInclude"),
        ("*.md", "None"),
        ("expected*.txt", "None"),
    ):
        for file in sorted(project.sources[0].parent.glob(pattern)):
            _add(items, kind, Include=_seen_from(folder, file))

    _add(root, "Import", Project=r"$(VCTargetsPath)\Microsoft.Cpp.targets")
    if with_rules:
        _add(_add(root, "ImportGroup", Label="ExtensionTargets"), "Import", Project=f"{rules}.targets")
    return root


def _command_lines(project: Project, folder: Path, toolkit: Toolkit) -> dict[str, str]:
    """The settings of a Makefile project. Visual Studio runs its commands as a batch file, in `folder`."""
    program = f"{project.name}.exe"
    words = toolkit.compile_command(project.sources[0], Path(program), gpu.probe())
    build = _escaped(" ".join(f'"{word}"' for word in words).replace("%", "%%"))
    return {
        "NMakeBuildCommandLine": build,
        "NMakeReBuildCommandLine": build,
        "NMakeCleanCommandLine": f"del {program}",
        "NMakeOutput": f"$(ProjectDir){program}",
        "NMakeIncludeSearchPath": f"{_seen_from(folder, paths.ROOT)};{_literal(toolkit.root / 'include')}",
    }


def _add_options(
    parent: ElementTree.Element, project: Project, toolkit: Toolkit, include: str, debug: bool
) -> None:
    # nvcc's rule inherits the include folders, optimisation and C runtime from these.
    host = {
        "AdditionalIncludeDirectories": f"{include};%(AdditionalIncludeDirectories)",
        "LanguageStandard": "stdcpp17",
        "Optimization": "Disabled" if debug else "MaxSpeed",
        "RuntimeLibrary": "MultiThreaded",  # The one that cudart_static.lib was built for.
        "AdditionalOptions": " ".join([*MSVC_OPTIONS, "%(AdditionalOptions)"]),
    }
    _add(parent, "ClCompile", host)
    options = [*toolkit.compile_options(for_windows=True), "%(AdditionalOptions)"]
    device = {
        "TargetMachinePlatform": "64",
        "CodeGeneration": ";".join(",".join(pair) for pair in project.code_generation),
        "Include": f"{include};%(Include)",
        "CudaRuntime": "Static",
        "GPUDebugInfo": "false",  # -G would make the lessons' timings meaningless.
        "AdditionalOptions": " ".join(options),
    }
    _add(parent, "CudaCompile", device)
    libraries = [
        "cudart_static.lib",
        *(["cublas.lib"] if project.cublas else []),
        "%(AdditionalDependencies)",
    ]
    # The console subsystem is what keeps the window open when the program ends.
    link = {
        "SubSystem": "Console",
        "GenerateDebugInformation": "true",
        "AdditionalDependencies": ";".join(libraries),
    }
    _add(parent, "Link", link)

"""Builds the engine with make, and puts the library and the command in the wheel."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def output(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def notices(*programs: Path) -> dict[str, str]:
    """The copyright files of the Debian packages whose libraries the programs load."""
    libraries = set(re.findall(r"=> (/\S+)", output("ldd", *programs)))
    patterns = (f"*/{Path(library).resolve().name}" for library in libraries)
    packages = set(re.findall(r"^([\w.+-]+):", output("dpkg", "--search", *patterns), re.M))
    found = {f"/usr/share/doc/{name}/copyright": f"topicle/notices/{name}.txt" for name in packages}
    found["/usr/share/common-licenses"] = "topicle/notices/common-licenses"
    # Packages of one source may share a file, through links.
    return {os.path.realpath(path): name for path, name in sorted(found.items())}


def with_own_glib(folder: Path, programs: list[Path]) -> list[Path]:
    """Copies of the programs that load GLib under another name.

    auditwheel leaves out GLib as a part of any Linux, but small systems lack it.
    """
    usual, own = "libglib-2.0.so.0", "libglib-topicle.so.0"
    folder.mkdir(parents=True)
    shutil.copy(re.findall(rf"{usual} => (\S+)", output("ldd", programs[0]))[0], folder / own)
    copies = [Path(shutil.copy(program, folder)) for program in programs]
    subprocess.run(["strip", *copies], check=True)
    subprocess.run(["patchelf", "--replace-needed", usual, own, *copies], check=True)
    return copies


class EngineHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        build = os.environ.get("BUILD", "build")
        subprocess.run(["make", f"BUILD={build}", "all"], cwd=self.root, check=True)
        folder = Path(self.root, build)
        programs = [folder / "libtopicle.so", folder / "topicle"]
        files = {}
        if portable := os.environ.get("TOPICLE_PORTABLE"):
            files = notices(*programs)
            programs = with_own_glib(Path(portable), programs)
        files |= {str(path.resolve()): f"topicle/engine/{path.name}" for path in programs}
        platform = re.sub("[-.]", "_", sysconfig.get_platform())
        build_data.update(force_include=files, pure_python=False, tag=f"py3-none-{platform}")

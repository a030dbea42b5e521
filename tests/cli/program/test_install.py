"""What `make install` and `make dist` deliver."""

import os
import shlex
import subprocess
import tarfile
from pathlib import Path

import pytest
from conftest import BINARY, ROOT

pytestmark = pytest.mark.skipif(
    any(name in Path(BINARY).read_bytes() for name in (b"__asan_init", b"__tsan_init")),
    reason="only programs built with the sanitizer could link to these libraries",
)

PROGRAM = """
#include <topicle.h>
int tp_find_command(void); /* the library has one too */
int tp_find_command(void) { return 0; }
int main(void)
{
    topicle_job *job = topicle_job_new("read");
    int wrong = !job || topicle_job_run(job) != TOPICLE_WRONG_CALL || topicle_job_new("pubmed");
    topicle_job_free(job);
    return wrong;
}
"""


def run(*command, **environment):
    inherited = {name: value for name, value in os.environ.items() if name != "MAKEFLAGS"}
    done = subprocess.run(command, env=inherited | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def make(*arguments):
    run("make", "-C", ROOT, f"BUILD={os.path.relpath(Path(BINARY).parent, ROOT)}", *arguments)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("with space")
    make("install", f"PREFIX={folder}", "LDCONFIG=true")
    return folder


@pytest.mark.parametrize("compiler, language, standard", [
    ("cc", "c", "c99"), ("cc", "c", "c17"), ("c++", "c++", "c++11"), ("c++", "c++", "c++20"),
])
def test_the_header_stands_alone(prefix, compiler, language, standard):
    run(compiler, "-x", language, f"-std={standard}", "-fsyntax-only", "-Werror", "-Wall",
        "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wundef", "-Wcast-qual",
        "-Wstrict-prototypes" if language == "c" else "-Wold-style-cast",
        "-include", prefix / "include/topicle.h", os.devnull)


@pytest.mark.parametrize("library, table", [("libtopicle.a", "-g"), ("libtopicle.so", "-D")])
def test_exports_only_public_names(prefix, library, table):
    path = prefix / "lib" / library
    names = run("nm", table, "--defined-only", "--format=just-symbols", path).split()
    assert "topicle_job_run" in names
    assert [name for name in names if not name.startswith("topicle_")] == []
    assert b"libcurl.so" not in path.read_bytes()


@pytest.mark.parametrize("static", [False, True])
def test_a_program_links_through_pkg_config(prefix, tmp_path, static):
    (tmp_path / "main.c").write_text(PROGRAM)
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", *["--static"] * static, "topicle",
                            PKG_CONFIG_PATH=str(prefix / "lib/pkgconfig")))
    assert "-lcurl" not in flags
    if static:
        flags[flags.index("-ltopicle")] = "-l:libtopicle.a"
    run("cc", tmp_path / "main.c", *flags, "-o", tmp_path / "main")
    run(tmp_path / "main", LD_LIBRARY_PATH="" if static else str(prefix / "lib"))


def test_installs_under_destdir_and_uninstalls(tmp_path):
    places = (f"DESTDIR={tmp_path}/a b", "PREFIX=/opt/t")
    make("install", *places)
    staged = tmp_path / "a b/opt/t"
    assert run(staged / "bin/topicle", "--version").startswith("topicle ")
    assert (staged / "share/man/man1/topicle.1").read_text().startswith(".TH TOPICLE 1")
    assert "_topicle" in (staged / "share/bash-completion/completions/topicle").read_text()
    assert "libdir=/opt/t/lib\n" in (staged / "lib/pkgconfig/topicle.pc").read_text()
    make("uninstall", *places)
    assert [path for path in tmp_path.rglob("*") if not path.is_dir()] == []


def test_the_tarball_holds_the_source(tmp_path):
    make("dist", f"BUILD={tmp_path}")
    folder = run(BINARY, "--version").strip().replace(" ", "-")
    with tarfile.open(tmp_path / f"{folder}.tar.gz") as archive:
        names = archive.getnames()
    assert {f"{folder}/Makefile", f"{folder}/src/package/package.mk"} <= set(names)
    assert not [name for name in names if "/build/" in name or name.endswith(".pyc")]

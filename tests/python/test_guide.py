import re
import subprocess
import sys
from pathlib import Path

from conftest import ABSTRACTS, ROOT

import topicle


def test_the_guides_examples_run(tmp_path, monkeypatch, capsys):
    (tmp_path / "corpora").symlink_to(ROOT / "corpora")
    monkeypatch.chdir(tmp_path)
    page = next((ROOT / "docs").rglob("python.md")).read_text()
    names = {}
    exec("".join(re.findall("```python\n(.*?)```", page, re.S)), names)
    printed = capsys.readouterr().out
    assert "Sleep" in printed and "party[T.ruling]" in printed
    assert names["again"].topics.name[2] == "Mine" and len(names["later"].labels) == 121


def test_the_wheel_carries_its_libraries_their_notices_and_the_command():
    package = Path(topicle.__file__).parent
    loaded = subprocess.check_output(["ldd", *(package / "engine").iterdir()], text=True)
    for name in "glib", "stemmer", "icuuc", "xml2", "openblas", "sqlite3":
        assert "topicle.libs" in re.search(rf"lib{name}\S* => (\S+)", loaded)[1]
    assert "Snowball" in next((package / "notices").glob("libstemmer*")).read_text().title()
    command = Path(sys.executable).with_name("topicle")
    assert subprocess.check_output([command, "cluster", ABSTRACTS]).startswith(b"6 topics")

"""Runs the docs: each page's `sh` and `python` blocks in order, and its `cpp` blocks through the compiler."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(sh|python|cpp)\n(.*?)^```", re.MULTILINE | re.DOTALL)

# One process for the page, so that its Python blocks share their names, and each kind of block sees the other's files.
RUNNER = """
import ast, subprocess, sys
names = {"__name__": "__main__"}
for language, code in ast.literal_eval(sys.argv[1]):
    if language == "sh":
        subprocess.run(["bash", "-euxc", code], check=True, stdin=subprocess.DEVNULL)
    else:
        exec(code, names)
"""


def blocks(page, *languages):
    return [block for block in BLOCK.findall(page.read_text()) if block[0] in languages]


def pages_with(*languages):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, *languages)]


@pytest.mark.parametrize("page", pages_with("sh", "python"))
def test_commands_and_snippets_run(page, workshop, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
    (workshop / "build").mkdir()
    (workshop / "build/release").symlink_to(ROOT / "build/release")
    done = subprocess.run([sys.executable, "-c", RUNNER, repr(blocks(page, "sh", "python"))])
    assert done.returncode == 0


@pytest.mark.parametrize("page", pages_with("cpp"))
def test_cpp_snippets_compile(page):
    """A block with a main() stands alone. The page's other blocks follow each other in one function."""
    codes = [code for _, code in blocks(page, "cpp")]
    programs = [code for code in codes if "int main(" in code]
    lines = "".join(code for code in codes if code not in programs).splitlines()
    includes = ["#include <gridhelm/gridhelm.hpp>", "#include <iostream>"]
    includes += [line for line in lines if line.startswith("#include")]
    if lines:
        programs.append("\n".join([*includes, "int main() {", *(line for line in lines if line not in includes), "}"]))
    for program in programs:
        command = ["c++", "-std=c++20", "-fsyntax-only", "-I", ROOT / "include", "-x", "c++", "-"]
        assert subprocess.run(command, input=program, text=True).returncode == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []

"""Every Python block in the README and the manual runs: a page's blocks in order, in one namespace."""

import inspect
import re
import runpy
import shutil
import textwrap
from pathlib import Path

import pytest

import abut

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^ *```python *\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def run_page(page):
    text = page.read_text(encoding="utf-8")
    namespace = {"__name__": "__main__"}
    for block in BLOCK.finditer(text):
        # The padding makes a traceback name the page's own line.
        padding = "\n" * text.count("\n", 0, block.start(1))
        exec(compile(padding + textwrap.dedent(block[1]), str(page), "exec"), namespace)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text(encoding="utf-8"))], ids=lambda page: page.name
)
def test_page_runs(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs" / "files", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    run_page(page)


def test_a_failing_block_is_reported_at_its_line(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("```python\nzero = 0\n```\n```sh\nnot python\n```\n- A list:\n  ```python\n  1 / zero\n  ```\n")
    with pytest.raises(ZeroDivisionError) as failure:
        run_page(page)
    assert failure.traceback[-1].lineno + 1 == 9


def test_the_figures_show_what_abut_answers_today():
    for name, svg in runpy.run_path(str(ROOT / "tools" / "figures.py"))["drawn"]().items():
        assert (ROOT / "docs" / "figures" / name).read_text(encoding="utf-8") == svg, "run tools/figures.py"


def test_every_public_name_is_in_the_manual():
    manual = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("reference.md", "moving.md"))
    mentioned = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`]+`", BLOCK.sub("", manual)))))
    classes = [abut.Polygon, abut.Mask, abut.Collider, abut.World, abut.Batch, abut.Character]
    classes += [abut.Contact, abut.Hit, abut.Move, abut.Event, abut.Moves, abut.Sweeps]
    members = [(name, getattr(kind, name)) for kind in classes for name in dir(kind) if not name.startswith("_")]
    arguments = {argument for _, call in members if callable(call) for argument in inspect.signature(call).parameters}
    names = {name for name, _ in members} | arguments | set(abut.__all__)
    assert names - mentioned == {"self", "AssetError"}  # The error is on the page of assets.


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text("utf-8"))):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]

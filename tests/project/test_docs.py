import doctest
import re
import shutil

import pytest

import sudokulens
from tests.boards import ROOT

API_PAGE = ROOT / "docs" / "api.md"


def test_the_examples_of_the_api_page_run(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    text = API_PAGE.read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, "api", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 < attempted


@pytest.mark.parametrize("name", sudokulens.__all__)
def test_each_public_name_is_there_and_documented(name):
    assert getattr(sudokulens, name).__doc__
    assert f"`{name}" in API_PAGE.read_text(encoding="utf-8")


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_the_design_page_names_files_that_exist():
    text = (ROOT / "docs" / "design.md").read_text(encoding="utf-8")
    paths = re.findall(r"`(\w+/[\w/]*(?:\.py|/)|\w+/)`", text)
    assert len(paths) > 30
    assert [path for path in paths if not (ROOT / "src" / "sudokulens" / path).exists()] == []

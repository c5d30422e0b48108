"""The pins with which the tests run on the lowest versions declared."""

import tomllib

import pytest

from scripts.lowest_versions import lowest_versions
from tests.boards import ROOT


def project(*dependencies, **extras):
    return {"name": "ours", "dependencies": dependencies, "optional-dependencies": extras}


def test_what_users_install_is_pinned_to_its_lower_bound():
    declared = project(
        "a>=1.2", web=["b-c>=3,<5", "d>=4; os_name == 'nt'"], all=["ours[web]"], dev=["e"]
    )
    assert lowest_versions(declared) == ["a==1.2", "b-c==3", "d==4; os_name == 'nt'"]


@pytest.mark.parametrize("requirement", ["a", "a<3", "a>1"])
def test_a_dependency_with_no_lower_bound_is_refused(requirement):
    with pytest.raises(ValueError, match="lower bound"):
        lowest_versions(project(requirement))


def test_each_of_our_dependencies_has_a_lower_bound():
    ours = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert len(lowest_versions(ours)) > len(ours["dependencies"])

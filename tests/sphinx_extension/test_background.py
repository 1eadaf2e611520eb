import sys

import pytest

from doclint.config.settings import Settings
from doclint.history.project import Project
from doclint.model.errors import DoclintError
from doclint_sphinx.background import BackgroundCheck


@pytest.fixture
def project(tmp_path):
    return Project(Settings(sources=(tmp_path,), docs=(tmp_path,)))


def test_a_check_that_dies_does_not_pass(monkeypatch, project):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "path", [])  # The process cannot even import doclint.
        background = BackgroundCheck(project)
    with pytest.raises(DoclintError, match="died with code 1"):
        background.result()


def test_a_cancelled_check_does_not_pass(project):
    background = BackgroundCheck(project)
    background.cancel()
    with pytest.raises(DoclintError, match="cancelled"):
        background.result()

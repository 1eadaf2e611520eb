import sys

import pytest

from doclint.config.settings import Settings
from doclint.model.errors import DoclintError
from doclint_sphinx.background import BackgroundCheck


def test_a_check_that_dies_does_not_pass(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "path", [])  # The process cannot even import doclint.
        background = BackgroundCheck(Settings())
    with pytest.raises(DoclintError, match="died with code 1"):
        background.result()


def test_a_cancelled_check_does_not_pass():
    background = BackgroundCheck(Settings())
    background.cancel()
    with pytest.raises(DoclintError, match="cancelled"):
        background.result()

import pytest

from checkouts import VIEW, VIEW_PAGE, Checkout
from projects import write


@pytest.fixture
def lib(tmp_path, monkeypatch):
    """A committed library of `f`, with a key for the stand-in and no sign of a CI system."""
    for name in ("GITHUB_ACTIONS", "GITHUB_REF", "CI_MERGE_REQUEST_ID", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("OPENAI_API_KEY", "key")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    files = {
        "doclint.toml": 'source = "lib"\ndocs = "docs"\njobs = 1\n',
        "lib/__init__.py": VIEW.format(name="f"),
        "docs/f.rst": VIEW_PAGE.format(name="f"),
    }
    checkout = Checkout(write(tmp_path / "lib", files))
    checkout.commit()
    return checkout

"""Projects, and ways to run them, for the tests of the report, the extension and the preview."""

import re
import subprocess
import sys
import time
from contextlib import contextmanager

from projects import make_project, write

HOSTILE_PAGE = "docs/lib/<img src=x onerror=alert(1)>'\"&_cn.rst"

_HOSTILE_TEXT = """\
{words} <script>window.hacked = 1</script> "><img src=x onerror="window.hacked = 2"> </script>

`{link} <javascript:window.hacked=3>`_ `{link} <https://example.invalid/"onmouseover="hack>`_

:math:`\\href{{javascript:window.hacked=4}}{{x}} \\text{{<img src=x onerror=hack>}}`

.. raw:: html

    <script>window.hacked = 5</script>

.. image:: https://example.invalid/pixel.png
"""


def hostile_project(root):
    """Markup and scripts in a docstring, a default, a page and a file's name."""
    english = _HOSTILE_TEXT.format(words="Runs", link="click").replace("\n", "\n    ")
    chinese = _HOSTILE_TEXT.format(words="运行", link="点击")
    make_project(root, names=["f"])
    (root / "docs/lib/f_cn.rst").unlink()
    files = {
        "src/lib/_f.py": f"def f(x='</script><b id=\"hack\">'):\n    r'''{english}'''\n",
        HOSTILE_PAGE: f"f\n---\n\n.. py:function:: lib.f(x='<!--<script>')\n\n{chinese}",
    }
    return write(root, files)


def sphinx_project(root, conf="", **options):
    """`make_project`, whose docs folder is a Sphinx project."""
    files = {
        "docs/conf.py": f'extensions = ["doclint_sphinx"]\nshow_warning_types = True\n{conf}\n',
        "docs/index.rst": "Index\n=====\n\n.. toctree::\n   :glob:\n\n   lib/*\n",
    }
    return write(make_project(root, **options), files)


def sphinx_build(root, *options, builder="html", out="out"):
    command = [sys.executable, "-m", "sphinx", "-q", "-N", "-b", builder, *options, "docs", out]
    return subprocess.run(
        command, cwd=root, capture_output=True, encoding="utf-8", timeout=300, check=False
    )


@contextmanager
def previewing(root, *arguments):
    """A running `doclint preview`: yields its address. Its standard error is in preview.log."""
    command = [sys.executable, "-m", "doclint", "preview", *arguments]
    with (
        (root / "preview.log").open("w") as log,
        subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=log, text=True) as child,
    ):
        try:
            address = re.search(r"http://\S+", child.stdout.readline())
            assert address, (root / "preview.log").read_text(encoding="utf-8")
            yield address[0]
        finally:
            child.terminate()


def eventually(condition):
    """Wait for a true value. The limit only keeps a failing test from hanging."""
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return value

"""Projects, and ways to run them, for the tests of the report, the extension and the preview."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager

from projects import doclint, make_project, write

HOSTILE_PAGE = "docs/lib/<img src=x onerror=alert(1)>'\"&_cn.rst"

_HOSTILE_TEXT = """\
{words} <script>window.hacked = 1</script> "><img src=x onerror="window.hacked = 2"> </script>

`{link} <javascript:window.hacked=3>`_ `{link} <https://example.invalid/"onmouseover="hack>`_

:math:`\\href{{javascript:window.hacked=4}}{{x}} \\text{{<img src=x onerror=hack>}}`

.. raw:: html

    <script>window.hacked = 5</script>

.. image:: https://example.invalid/pixel.png
"""

TABLES = {
    "grid": """\
.. table:: {title}

    +----------+-------------+
    | {name}     | {value}          |
    +==========+=============+
    | ``mean`` | :math:`x^2` |
    +----------+-------------+
""",
    "simple": """\
.. table:: {title}

    ========  ===========
    {name}      {value}
    ========  ===========
    ``mean``  :math:`x^2`
    ========  ===========
""",
    "list": """\
.. list-table:: {title}
    :header-rows: 1

    * - {name}
      - {value}
    * - ``mean``
      - :math:`x^2`
""",
    "csv": """\
.. csv-table:: {title}
    :header: "{name}", "{value}"

    "``mean``", ":math:`x^2`"
""",
}
"""`name` must be four columns wide, and `value` two."""

LOWEST_CONTRAST = """
const canvas = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
const luminance = (colours) => {
  for (const colour of ["white", ...colours]) {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
  }
  const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
};
const hasText = (e) => [...e.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
return [...document.querySelectorAll(`${arguments[0]} *`)]
  .filter((element) => hasText(element) && element.checkVisibility() && !element.disabled)
  .map((element) => {
    const behind = [];
    for (let e = element; e; e = e.parentElement) {
      behind.unshift(getComputedStyle(e).backgroundColor);
    }
    const [a, b] = [luminance(behind), luminance([...behind, getComputedStyle(element).color])];
    return [Math.max(a / b, b / a), element.outerHTML.slice(0, 80)];
  })
  .sort((a, b) => a[0] - b[0])[0];
"""
"""A script that gives the lowest WCAG contrast of any text under a selector, and its element."""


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


def report_of(root, *options):
    """The address of the project's HTML report."""
    done = doclint(root, "check", "--format", "html", "--output", "report.html", *options)
    assert done.returncode in (0, 1), done.stderr
    return (root / "report.html").as_uri()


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


def eventually(condition, seen=lambda: None):
    """Wait for a true value. The limit only keeps a failing test from hanging."""
    deadline = time.monotonic() + float(os.environ.get("DOCLINT_TEST_PATIENCE", "120"))
    while not (value := condition()):
        assert time.monotonic() < deadline, f"it never came true; seen: {seen()}"
        time.sleep(0.05)
    return value

"""Small projects on disk, and the command line run on them."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"

FUNCTION = '''
def {name}(x, axis=0):
    """Returns the input.

    Args:
        x (Tensor): The input.
        axis (int{marker}): The axis. Default: 0.
    """
'''

PAGE = """\
.. _cn_api_lib_{name}:

{name}
--------

.. py:function:: lib.{name}(x, axis=0)

返回输入。

参数
::::

    - **x** (Tensor) - 输入。
    - **axis** (int，可选) - 轴。默认值为 {default}。
"""


def function(name, *, faulty=False):
    """With `faulty`, the English lacks its optional marker."""
    return FUNCTION.format(name=name, marker="" if faulty else ", optional")


def page(name, *, faulty=False):
    """With `faulty`, the Chinese states a wrong default."""
    return PAGE.format(name=name, default=int(faulty))


def write(root, files):
    for path, content in files.items():
        file = root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def make_project(root, names=("f", "g"), faulty=()):
    """`lib` re-exports each name from a module of its own. A faulty one errs on both sides."""
    exports = "".join(f"from lib._{name} import {name}\n" for name in names)
    files = {
        "doclint.toml": 'source = "src"\ndocs = "docs"\npreset = "paddle"\n',
        "src/lib/__init__.py": f"{exports}__all__ = {list(names)}\n",
    }
    for name in names:
        files[f"src/lib/_{name}.py"] = function(name, faulty=name in faulty)
        files[f"docs/lib/{name}_cn.rst"] = page(name, faulty=name in faulty)
    return write(root, files)


def copy_example(name, root):
    return Path(shutil.copytree(EXAMPLES / name, root / name))


def doclint(root, *arguments, **options):
    command = [sys.executable, "-m", "doclint", *map(str, arguments)]
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 300, **options}
    return subprocess.run(command, cwd=root, check=False, **options)


def check_json(root, *arguments):
    done = doclint(root, "check", "--format", "json", *arguments)
    return done.returncode, json.loads(done.stdout)


def git(root, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *identity, *arguments], cwd=root, check=True, capture_output=True)


def commit_all(root):
    git(root, "init", "-q")
    git(root, "add", "-A")
    git(root, "-c", "commit.gpgsign=false", "commit", "-qm", "state")


GUIDE = {
    "en": """\
# Loading

Call `load` once. It reads the whole file.

```shell
# Install it first.
pip install lib
lib load --retries 3
```

## Options

| Option | Meaning |
|---|---|
| `retries` | How often it tries. |
| `timeout` | How long it waits. |

## Removal

Delete the folder `~/.lib`, and then remove the package with the package manager of your system.

```shell
pip uninstall lib
```
""",
    "zh": """\
# 加载

调用一次 `load` 即可。它会读取整个文件。

```shell
# 请先安装。
pip install lib
lib load --retries 5
```

## 选项

| 选项 | 含义 |
|---|---|
| `retries` | 尝试的次数。 |
| `timeout` | 等待的时长。 |
""",
}


def make_guides(root, names=("loading",)):
    """Twin guides. The Chinese has another number in its command, and lacks the last section."""
    files = {f"docs/{side}/{name}.md": text for name in names for side, text in GUIDE.items()}
    config = 'docs = "docs"\n\n[guides]\n"en/*" = "zh/*"\n'
    return write(root, {"doclint.toml": config, **files})

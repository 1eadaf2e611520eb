import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from doclint.commands.main import main

BUNDLED = Path(__file__).parents[3] / "examples" / "paddle-style"


def function(name, example):
    body = textwrap.indent(example, " " * 8)
    return f'def {name}():\n    """Do.\n\n    Examples:\n{body}\n    """\n    return 1\n\n\n'


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GPU", raising=False)
    (tmp_path / "tinylib").mkdir()

    def write(**examples):
        source = "".join(function(name, example) for name, example in examples.items())
        (tmp_path / "tinylib" / "__init__.py").write_text(source, "utf-8")

    return write


@pytest.fixture
def run(capsys):
    def examples(*options):
        code = main(["examples", "--source", "tinylib", "--format", "json", *options])
        found = json.loads(capsys.readouterr().out)["examples"]
        return code, {example["name"].removeprefix("tinylib."): example for example in found}

    return examples


def test_the_bundled_library(capsys, monkeypatch):
    monkeypatch.chdir(BUNDLED)
    monkeypatch.delenv("GPU", raising=False)
    assert main(["examples", "--api", "tinytensor.clip", "--api", "tinytensor.me*"]) == 0
    out, err = capsys.readouterr()
    assert "(requires env:GPU)" in out
    assert out.endswith("2 examples: 1 passed, 1 skipped\n")
    assert "runs your code" in err


def test_apis_are_named_like_files_and_reported_in_chinese(capsys, monkeypatch):
    monkeypatch.chdir(BUNDLED)
    monkeypatch.delenv("GPU", raising=False)
    assert main(["examples", "tinytensor.mean", "--lang", "zh"]) == 0
    out, err = capsys.readouterr()
    assert out.startswith("跳过      tinytensor.mean")
    assert out.endswith("(需要 env:GPU)\n1 个示例：1 个跳过\n")
    assert "运行你的代码" in err
    assert main(["examples", "gone.py"]) == 2
    assert "gone.py does not exist" in capsys.readouterr().err


def test_failures_name_their_line_and_cause(library, run):
    library(
        wrong=">>> x = wrong()\n>>> print(x)\n2",
        raises=".. code-block:: python\n\n    x = 0\n    1 / x",
        dies=">>> import os\n>>> os._exit(0)",
        exits=">>> raise SystemExit(0)",
        right=">>> x = right()\n\nAnd then it goes on.\n\n>>> x\n1",
    )
    code, results = run()
    assert code == 1
    assert [name for name, result in results.items() if result["status"] != "failed"] == ["right"]
    assert (results["wrong"]["line"], results["raises"]["line"]) == (7, 19)
    assert results["wrong"]["detail"] == "expected:\n    2\ngot:\n    1"
    assert "ZeroDivisionError" in results["raises"]["detail"]


def test_markers_are_honoured_and_explained(library, run, monkeypatch):
    monkeypatch.setenv("CLUSTER", "1")
    library(
        gpu=">>> # doctest: +REQUIRES(env: GPU, env:CLUSTER)\n>>> 1 / 0",
        old=">>> # required: gpu\n>>> 1 / 0",
        line=">>> 1 / 0  # doctest: +REQUIRES(module:no_such)\n>>> line()\n1",
        met=">>> # doctest: +REQUIRES(env:CLUSTER), +SOLO\n>>> met()\n1",
        part=">>> part()\n1\n>>> # doctest: +SKIP('random, (very)')\n>>> 1 / 0",
    )
    code, results = run()
    assert code == 0
    assert {name: (r["status"], r["skip_reasons"]) for name, r in results.items()} == {
        "gpu": ("skipped", ["requires env:GPU"]),
        "old": ("skipped", ["requires env:GPU"]),
        "line": ("passed", ["requires module:no_such"]),
        "met": ("passed", []),
        "part": ("passed", ["random, (very)"]),
    }


def test_the_preset_says_how_close_output_must_be(library, run):
    library(
        close=">>> print('T(place=Place(cpu))', 0.1234561)\nT(place=Place(gpu:0)) 0.1234569",
        far=">>> print(0.124)\n0.123",
        unimported=">>> unimported()\n1",
    )
    _, results = run("--preset", "paddle")
    assert [result["status"] for result in results.values()] == ["passed", "failed", "failed"]


def test_the_paddle_preset_compares_rounded_numbers(library, run):
    library(
        whole=">>> [1, 2]\n[1., 2.]",
        exponent=">>> [1e-05, -0.0, (1+2j)]\n[0.00001000, 0., (1.000001+2.j)]",
        ellipsis=">>> [0.1234561, 5, 6, 0.7]\n[0.1234569, ..., 0.70000000]",
        cpu=">>> # doctest: +REQUIRES(env:CPU)\n>>> 1\n1",
        large=">>> [100000.0]\n[100000.9]",
        name=">>> print('float32')\nfloat32.0",
    )
    _, results = run("--preset", "paddle")
    failed = {name: r["status"] for name, r in results.items() if r["status"] != "passed"}
    assert failed == {"large": "failed", "name": "failed"}


def test_a_preset_can_give_a_tolerance(library, run):
    Path("own.toml").write_text("[examples]\ntolerance = 0.01\n")
    library(close=">>> 0.124\n0.123", far=">>> 0.2\n0.123")
    assert [r["status"] for r in run("--preset", "own.toml")[1].values()] == ["passed", "failed"]


def test_a_marker_needs_no_sign_and_is_none_inside_a_string(library, run):
    library(
        quoted=">>> print('# doctest: +SKIP(why)')\n# doctest: +SKIP(why)",
        unsigned=">>> # doctest: SKIP\n>>> 1 / 0",
    )
    assert [result["status"] for result in run()[1].values()] == ["passed", "skipped"]


def test_naming_a_class_leaves_out_what_it_inherits(library, run):
    base, child = (textwrap.indent(function(name, ">>> 1\n1"), "    ") for name in "fg")
    Path("tinylib/__init__.py").write_text(f"class Base:\n{base}class Child(Base):\n{child}")
    assert list(run("tinylib.Child")[1]) == ["Child.g"]
    assert list(run("tinylib.Child.f")[1]) == ["Child.f"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs named pipes")
def test_the_time_limit_ends_the_example_and_its_children(library, run, tmp_path):
    # The pipe reaches its end only when the child that holds it open has gone.
    os.mkfifo(tmp_path / "pipe")
    pipe = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    library(
        hangs=f">>> import subprocess\n>>> pipe = open({str(tmp_path / 'pipe')!r}, 'w')\n"
        ">>> subprocess.run(['sh', '-c', 'echo started; sleep 600'], stdout=pipe)"
    )
    code, results = run("--timeout", "3")
    assert (code, results["hangs"]["status"]) == (1, "timed out")
    os.set_blocking(pipe, True)
    with os.fdopen(pipe) as reader:
        assert reader.read() in ("started\n", "")


def test_only_the_apis_that_changed(library, capsys):
    library(same=">>> 1", edited=">>> 1")
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Start"]):
        subprocess.run(["git", *command], check=True, capture_output=True)
    library(added=">>> 1", same=">>> 1", edited=">>> 2")
    assert main(["examples", "--source", "tinylib", "--since", "HEAD", "--list"]) == 0
    assert capsys.readouterr().out.split() == ["tinylib.added", "tinylib.edited"]


@pytest.mark.parametrize(
    ("example", "options", "cause"),
    [
        (">>> 1", ["--api", "tinylib.scal"], "did you mean 'tinylib.scale'"),
        (">>> 1", ["--python", "no-such-python"], "does not exist"),
        ("There is none.", [], "no example was found"),
    ],
)
def test_a_run_that_cannot_be_done(library, capsys, example, options, cause):
    library(scale=example)
    assert main(["examples", "--source", "tinylib", *options]) == 2
    assert cause in capsys.readouterr().err

"""An API's text in a call, or in a data file."""

import pytest

from doclint.testing import check_files
from projects import check_json, commit_all, doclint, write

ENGLISH = "Loads a file.\n\nArgs:\n    rate (int, optional): The rate. Default: 8.\n"
CHINESE = "加载文件。\n\nArgs:\n    rate (int, optional): 采样率。默认值为 9。\n"
LIBRARY = {"lib/__init__.py": "", "lib/io.py": "def load(rate=8):\n    pass\n"}


@pytest.mark.parametrize(
    ("setup", "name", "keyword"),
    [
        ("", "io.load", ""),
        ("", "lib.io.load", ""),
        ("", "load", ", module=lib.io"),
        ("add_{0}_doc = partial(add_{0}_doc, module=import_module('lib.io'))\n", "load", ""),
    ],
)
def test_calls_attach_both_languages(tmp_path, setup, name, keyword):
    calls = "".join(
        f"{setup.format(language)}add_{language}_doc('{name}', '''\\\n{text}'''{keyword})\n"
        for language, text in (("chinese", CHINESE), ("english", ENGLISH))
    )
    write(tmp_path, {**LIBRARY, "lib/docs.py": calls})
    assert doclint(tmp_path, "init").returncode == 0
    (finding,) = check_json(tmp_path)[1]["findings"]
    assert (finding["rule"], finding["api"], finding["side"]) == (
        "wrong-default",
        "lib.io.load",
        "zh",
    )
    assert "9" in calls.split("\n")[finding["locations"][0]["line"] - 1]
    assert "not checked" not in doclint(tmp_path, "check").stderr


def test_english_that_quotes_a_chinese_word_is_not_called_unread(tmp_path):
    calls = (
        "add_chinese_doc('io.load', '''加载文件。''')\n"
        "add_english_doc('io.load', '''Loads a file (文件).''')\n"
    )
    write(tmp_path, {**LIBRARY, "lib/docs.py": calls})
    assert doclint(tmp_path, "init").returncode == 0
    assert "not checked" not in doclint(tmp_path, "check").stderr


def test_attached_chinese_is_held_against_the_docstring():
    source = {
        "lib/__init__.py": 'def load():\n    """Waits 3 seconds."""',
        "lib/docs.py": "add_chinese_doc('load', '等待 5 秒。')",
    }
    found = check_files(source, {}, preset="bilingual").findings
    assert [it.rule for it in found if it.severity != "info"] == ["number-mismatch"]


NATIVE = {
    "doclint.toml": 'source = "src"\ndocs = ["docs", "defs"]\npreset = "mindspore"\n',
    "src/mindspore/__init__.py": "",
    "src/mindspore/ops/__init__.py": "from ._generated import wait",
    "docs/mindspore.ops.wait.rst": ".. py:function:: mindspore.ops.wait()\n\n    等待 3 秒。\n",
    "defs/yaml/doc/wait_doc.yaml": "wait:\n  description: |\n    Waits 3 seconds.\nother: 1\n",
}


def test_a_data_file_gives_the_english_of_a_generated_api(tmp_path):
    commit_all(write(tmp_path, NATIVE))
    code, report = check_json(tmp_path)
    assert (code, [api["status"] for api in report["apis"]]) == (0, ["paired"])
    path = "defs/yaml/doc/wait_doc.yaml"
    write(tmp_path, {path: NATIVE[path].replace("3", "5")})
    for arguments in ([], ["--since", "HEAD"], [path]):
        (finding,) = check_json(tmp_path, *arguments, "--select", "number-mismatch")[1]["findings"]
        assert (path, 3) in {(it["path"], it["line"]) for it in finding["locations"]}


def test_a_broken_data_file_is_named_with_its_line(tmp_path):
    write(tmp_path, {**NATIVE, "defs/yaml/doc/wait_doc.yaml": "wait:\n  a: [\n  b: }\n"})
    (finding,) = check_json(tmp_path)[1]["findings"]
    assert finding["rule"] == "unreadable-file"
    assert finding["locations"][0]["path"].endswith("wait_doc.yaml")


def test_init_finds_the_data_files(tmp_path):
    page = "docs/mindspore.ops.wait.rst"
    files = {**NATIVE, page: f"{NATIVE[page]}\n    参数：\n        - **x** (int) - 输入。\n"}
    del files["doclint.toml"]
    write(tmp_path, files)
    assert 'docs = ["defs/yaml/doc", "docs"]' in doclint(tmp_path, "init").stdout
    assert [api["status"] for api in check_json(tmp_path)[1]["apis"]] == ["paired"]


@pytest.mark.parametrize(("seconds", "rules"), [(5, []), (6, ["number-mismatch"])])
def test_the_text_of_an_overload_is_no_part_of_the_examples_before_it(tmp_path, seconds, rules):
    english = (
        "wait:\n  description: |\n    Waits 3 seconds.\n\n    Examples:\n        >>> wait()\n\n"
        "    .. function:: wait(long)\n        :noindex:\n\n    Sleeps for 5 seconds.\n"
    )
    page = "docs/mindspore.ops.wait.rst"
    overload = "\n    .. py:function:: mindspore.ops.wait(long)\n        :noindex:\n\n"
    chinese = f"{NATIVE[page]}{overload}    休眠 {seconds} 秒。\n"
    write(tmp_path, {**NATIVE, page: chinese, "defs/yaml/doc/wait_doc.yaml": english})
    assert [it["rule"] for it in check_json(tmp_path)[1]["findings"]] == rules

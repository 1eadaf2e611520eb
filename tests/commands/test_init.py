import pytest

from doclint.commands.main import main
from doclint.files.toml import read_toml
from projects import copy_example, doclint, function, page, write

PLAIN = ".. py:function:: lib.f(x)\n\n   返回输入。\n"


def init(root, *arguments):
    assert main(["init", str(root), *map(str, arguments)]) == 0
    return read_toml(root / "doclint.toml")


@pytest.mark.parametrize("preset", ["paddle", "mindspore"])
def test_a_bare_check_works_afterwards(tmp_path, preset):
    root = copy_example(f"{preset}-style", tmp_path)
    before = doclint(root, "check")
    (root / "doclint.toml").unlink()
    assert init(root)["preset"] == preset
    after = doclint(root, "check")
    assert (after.returncode, after.stdout) == (1, before.stdout)


@pytest.mark.parametrize("beside", ["README.md", "requirements.txt", "setup.cfg"])
def test_a_stray_init_file_beside_the_build_file_hides_no_package(tmp_path, beside):
    files = {f"python/{name}": "" for name in ("__init__.py", "setup.py", beside)}
    write(tmp_path, {**files, "python/lib/__init__.py": function("f"), "docs/f.rst": page("f")})
    assert init(tmp_path)["source"] == ["python/lib"]
    assert "APIs: 1 paired" in doclint(tmp_path, "check").stdout


def test_a_suffix_holds_for_each_folder_in_which_most_pages_have_it(tmp_path):
    twins = [f"{folder}/{name}" for folder in ("demo", "docs/api") for name in "ab"]
    files = {f"{name}.md": "# Use\n" for name in (*twins, *(f"notes/{n}" for n in range(20)))}
    write(tmp_path, files | {f"{name}_CN.md": "# 用法\n" for name in twins})
    assert init(tmp_path)["guides"] == {
        "demo/*.md": "demo/*_CN.md",
        "docs/api/*.md": "docs/api/*_CN.md",
    }


def test_the_translation_of_a_docusaurus_site_is_found(tmp_path):
    chinese = "site/i18n/zh-Hans/docusaurus-plugin-content-docs/current"
    write(tmp_path, {"site/docs/use.md": "# Use\n", f"{chinese}/use.md": "# 用法\n"})
    assert init(tmp_path)["guides"] == {"docs/*": f"{chinese.removeprefix('site/')}/*"}
    assert "Guides: 1 paired" in doclint(tmp_path, "check").stdout


def test_the_front_page_s_chinese_may_lie_among_the_docs(tmp_path):
    write(tmp_path, {"README.md": "# Use\n", "docs/README_zh.md": "# 用法\n"})
    assert init(tmp_path)["guides"] == {"README.md": "docs/README_zh.md"}
    assert "Guides: 1 paired" in doclint(tmp_path, "check").stdout


def test_a_package_under_src_is_as_near_as_one_at_the_top(tmp_path):
    packages = {f"{name}/__init__.py": "" for name in ("src/lib", "ui", "demo/app")}
    write(tmp_path, {"README.md": "# Use\n", "README_zh.md": "# 用法\n", **packages})
    assert init(tmp_path)["source"] == ["src/lib", "ui"]


def test_a_refusal_names_the_commonest_form_first(tmp_path):
    files = {f"notes/{name}.md": "# 用法\n" for name in "abc"}
    write(tmp_path, {**files, "lib/__init__.py": 'def f():\n    """返回输入的值。"""\n'})
    refusal = doclint(tmp_path, "init").stderr
    assert 0 < refusal.find("Markdown (notes/a.md") < refusal.find("docstrings with no English")


def test_decoys_are_passed_over(tmp_path):
    files = {
        "python/lib/__init__.py": function("f"),
        "docs/zh/api/lib/nn/f_cn.rst": page("f").replace("lib.f", "lib.nn.f"),
        "docs/zh/api/lib/nn/helper.py": "",
        "docs/en/f.rst": ".. py:function:: lib.f(x)\n\n   Returns the input.\n",
        "docs/zh/guide.rst": "指南\n====\n",
        "tests/lib/__init__.py": "",
        "tests/f_cn.rst": page("f"),
        "scripts/__init__.py": "",
        "build/lib/__init__.py": "",
        "env/pyvenv.cfg": "",
        "env/f_cn.rst": page("f"),
    }
    expected = {"source": ["python/lib"], "docs": ["docs/zh/api"], "preset": "paddle"}
    assert init(write(tmp_path, files)) == expected


@pytest.mark.parametrize(
    ("file", "source"), [("lib.py", "lib.py"), ("src/lib/core.py", "src/lib")], ids=str
)
def test_a_module_or_a_namespace_package(tmp_path, file, source):
    write(tmp_path, {file: function("f"), "文档 一/f.rst": PLAIN.encode("gbk")})
    assert init(tmp_path) == {"source": [source], "docs": ["文档 一"], "preset": "generic"}


def test_the_source_of_another_repository(tmp_path, capsys):
    write(tmp_path, {"code/lib/__init__.py": function("f"), "pages/api/f.rst": PLAIN})
    assert main(["init", str(tmp_path / "pages")]) == 2
    assert "cannot find the package lib" in capsys.readouterr().err
    assert init(tmp_path / "pages", "--source", tmp_path / "code")["source"] == ["../code"]


def test_an_installed_package(tmp_path):
    write(tmp_path, {"api/f.rst": PLAIN.replace("lib.f", "docutils.f")})
    assert init(tmp_path)["package"] == ["docutils"]


def test_without_pages_nothing_is_written(tmp_path, capsys):
    assert main(["init", str(write(tmp_path, {"lib/__init__.py": ""}))]) == 2
    assert "--docs" in capsys.readouterr().err
    assert not (tmp_path / "doclint.toml").exists()


@pytest.mark.parametrize("name", ["doclint.toml", "pyproject.toml"])
def test_a_configuration_is_never_overwritten(tmp_path, name):
    write(tmp_path, {name: "[tool.doclint]", "lib/__init__.py": "", "docs/f.rst": PLAIN})
    assert main(["init", str(tmp_path)]) == 2
    assert {p.name: p.read_text() for p in tmp_path.glob("*.toml")} == {name: "[tool.doclint]"}


CATALOGUE = '#: lib.f:1 of\nmsgid "Returns the input."\nmsgstr "返回输入。"\n'
BOTH = 'def f(x):\n    """返回输入。\n\n    Returns the input.\n    """\n'
MARKDOWN = "::: lib.g\n\n返回输入。\n"


def test_pages_to_a_module_name_their_package(tmp_path):
    files = {
        "lib/__init__.py": "",
        "lib/io.py": function("f"),
        "other/__init__.py": "",
        "docs_zh/source/lib.io.rst": PLAIN.replace("lib.f", "f"),
    }
    expected = {"source": ["lib"], "docs": ["docs_zh/source"], "preset": "generic"}
    assert init(write(tmp_path, files)) == expected


def test_bilingual_docstrings_need_no_docs(tmp_path):
    files = {
        "lib/__init__.py": BOTH,
        "scripts/__init__.py": "",
        "docs/lib.rst": "接口\n====\n\n.. py:module:: lib\n\n.. automodule:: lib\n",
    }
    assert init(write(tmp_path, files)) == {"source": ["lib"], "preset": "bilingual"}


def test_catalogues_need_no_source(tmp_path, capsys):
    files = {f"locales/{it}/LC_MESSAGES/api/f.po": CATALOGUE for it in ("zh_CN", "zh_TW", "ja")}
    assert init(write(tmp_path, files)) == {"docs": ["locales/zh_CN"], "preset": "generic"}
    said = capsys.readouterr().err
    assert "add `source`" in said
    assert "traditional characters (locales/zh_TW/LC_MESSAGES/api/f.po)" in said
    assert doclint(tmp_path, "check").returncode == 0


@pytest.mark.parametrize(
    ("path", "text", "form"),
    [
        ("docs/g.md", MARKDOWN, "Markdown"),
        ("docs/guide.md", "# 指南\n", "Markdown"),
        ("lib/docs.py", "set_doc('f', '''\\\n返回输入。\n''')", "passed to a function"),
        ("docs/f.rst", PLAIN.replace("返回输入", "將這個參數輸出"), "traditional characters"),
        ("lib/g.py", BOTH.replace("返回输入", "將這個參數輸出"), "traditional characters"),
        ("lib/g.py", 'def g():\n    """返回输入。"""', "docstrings with no English"),
        ("po/zh_CN/LC_MESSAGES/api.mo", "", "compiled catalogues"),
        (
            "po/en/LC_MESSAGES/api.po",
            '#: lib.f:1 of\nmsgid "返回输入的值"\nmsgstr ""',
            "into English",
        ),
    ],
)
def test_a_form_that_cannot_be_read_is_named(tmp_path, capsys, path, text, form):
    write(tmp_path, {"lib/__init__.py": function("f"), path: text})
    assert main(["init", str(tmp_path)]) == 2
    said = capsys.readouterr().err
    assert form in said
    assert path in said


@pytest.mark.parametrize(
    "text", [MARKDOWN, "```{eval-rst}\n.. py:function:: lib.g(x)\n\n  返回。\n```"]
)
def test_check_says_what_it_left_unread(tmp_path, text):
    readme = "# 说明\n\n```python\n# lib.f(1)\n```\n"
    files = {"lib/__init__.py": function("f"), "docs/f.rst": PLAIN, "docs/README.md": readme}
    init(write(tmp_path, {**files, "docs/g.md": text}))
    said = doclint(tmp_path, "check").stderr
    assert "Markdown pages that declare an API" in said
    assert "g.md" in said
    assert "README.md" not in said


def test_one_bilingual_docstring_among_many_is_chance(tmp_path):
    english = "".join(function(f"f{number}") for number in range(60))
    write(tmp_path, {"lib/__init__.py": BOTH + english})
    assert main(["init", str(tmp_path)]) == 2
    assert init(tmp_path, "--preset", "bilingual") == {"source": ["lib"], "preset": "bilingual"}

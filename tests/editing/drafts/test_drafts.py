import json
from textwrap import dedent, indent

import pytest

from doclint.commands.main import main
from doclint.config.overrides import settings_with
from doclint.editing.single import draft_fix, edited_texts
from doclint.history.project import Project
from projects import write
from stand_in_model import serving

RETRY = "A damaged archive is downloaded again from the ``mirror`` server, at most 3 times."
RETRY_ZH = "损坏的压缩包会从 ``mirror`` 服务器重新下载，最多 3 次。"
LOADS, LOADS_ZH = "Load a model from a file.", "从文件加载模型。"
ARGS = "\n\nArgs:\n    path (str): The path of the model file."
ARGS_ZH = "\n\n参数\n::::\n\n- **path** (str) - 模型文件的路径。"


class Library:
    def __init__(self, root, capsys):
        self.root, self._capsys = root, capsys
        write(
            root, {"doclint.toml": 'source = "src"\ndocs = "docs"\npreset = "paddle"\njobs = 1\n'}
        )
        self._exports = ""

    def add(self, name, english, chinese, signature="", prefix="r"):
        docstring = indent(f'{prefix}"""{dedent(english)}\n"""', "    ")
        self._exports += f"from lib._{name} import {name}\n"
        files = {
            "src/lib/__init__.py": self._exports,
            f"src/lib/_{name}.py": f"def {name}({signature}):\n{docstring}\n",
        }
        if chinese is not None:
            files[f"docs/{name}.rst"] = f".. py:function:: lib.{name}({signature})\n\n{chinese}\n"
        write(self.root, files)

    def run(self, *arguments):
        code = main(list(arguments))
        self.out, self.err = self._capsys.readouterr()
        return code

    def draft(self, *options):
        """Drafts, and sees to it that a second run has nothing to add."""
        self.run("fix", "--draft", *options)
        said, texts = self.err, (self.page, self.module)
        self.run("fix", "--draft", *options)
        assert (self.page, self.module) == texts
        self.err = said

    def rules(self):
        self.run("check", "--format", "json", "--api", "lib.f")
        return [finding["rule"] for finding in json.loads(self.out)["findings"]]

    @property
    def page(self):
        return (self.root / "docs/f.rst").read_text("utf-8").partition("\n\n")[2].rstrip("\n")

    @property
    def module(self):
        return (self.root / "src/lib/_f.py").read_text("utf-8")


@pytest.fixture
def lib(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    return Library(tmp_path, capsys)


def test_without_a_translation_the_original_is_inserted_and_marked(lib):
    lib.add("f", f"{LOADS} {RETRY} The result is a tensor.", f"{LOADS_ZH}结果是张量。")
    lib.draft()
    assert lib.page == f"{LOADS_ZH}【待翻译】 {RETRY} 结果是张量。"
    assert lib.rules() == ["untranslated"]


def test_the_projects_own_translation_is_taken_with_its_markup(lib):
    lib.add("f", f"{LOADS} {RETRY}", LOADS_ZH)
    lib.add("g", f"Save a model. {RETRY}".replace("is down", "is\ndown"), f"保存模型。{RETRY_ZH}")
    with serving(lambda data: {}) as server:
        lib.draft("--api", "lib.f", "--select", "sentence", *server.options)
    assert lib.page == LOADS_ZH + RETRY_ZH
    assert "Drafts: 1 in the project's own words, 0 by the model" in lib.err
    assert (lib.rules(), server.asked) == ([], [])


def test_a_pair_that_disagrees_is_not_copied(lib):
    lib.add("f", f"{LOADS} {RETRY}", LOADS_ZH)
    lib.add("g", f"Save a model. {RETRY}", "保存模型。" + RETRY_ZH.replace("3", "5"))
    lib.draft("--api", "lib.f")
    assert "【待翻译】" in lib.page


def test_a_docstring_is_drafted_too_with_the_escapes_that_it_needs(lib):
    english = r"The learning rate decays by the factor :math:`\gamma` after every epoch."
    chinese = r"学习率在每个 epoch 之后按系数 :math:`\gamma` 衰减。"
    lib.add("f", LOADS, LOADS_ZH + chinese, prefix="")
    lib.add("g", f"Save a model. {english}", f"保存模型。{chinese}")
    lib.draft()
    scope = {}
    exec(lib.module, scope)
    assert scope["f"].__doc__.strip() == f"{LOADS} {english}"


@pytest.mark.parametrize("side", ["en", "zh"])
def test_only_the_given_side_is_drafted(lib, side):
    lib.add(
        "f", f"{LOADS}\n\nReturns:\n    int, the size.", f"{LOADS_ZH}\n\n.. note::\n    {RETRY_ZH}"
    )
    lib.draft("--side", side)
    assert ("待翻译" in lib.module, "待翻译" in lib.page) == (side == "en", side == "zh")


def test_a_note_goes_after_the_paragraph_that_it_follows(lib):
    lib.add("f", f"{LOADS}\n\nNote:\n    {RETRY}{ARGS}", LOADS_ZH + ARGS_ZH, "path")
    lib.draft()
    assert lib.page == f"{LOADS_ZH}\n\n.. note::\n\n    【待翻译】 {RETRY}{ARGS_ZH}"


@pytest.mark.parametrize(
    "former", ["", "\n- **tries** (int，可选) - TODO(doclint)：请补充此参数的说明。"]
)
def test_a_parameter_gets_its_type_and_the_codes_default(lib, former):
    entry = "\n    tries (int, optional): How often to try. Default: 3."
    lib.add("f", LOADS + ARGS + entry, LOADS_ZH + ARGS_ZH + former, "path, tries=3")
    lib.draft()
    assert lib.page.endswith(
        "\n- **tries** (int，可选) - 【待翻译】 How often to try. 默认值为 ``3``。"
    )
    assert lib.rules() == ["untranslated"]


@pytest.mark.parametrize(
    ("listed", "added"),
    [
        ("Args:\n    a (int): It.", "\n        b (str): 【待翻译】 名称。\n"),
        ("Parameters\n----------\na : int\n    It.", "\n    b : str\n        【待翻译】 名称。\n"),
        (":param a: It.\n:type a: int", "int\n    :param b: 【待翻译】 名称。\n    :type b: str\n"),
    ],
)
def test_a_parameter_is_written_in_the_style_of_its_docstring(lib, listed, added):
    chinese = f"{LOADS_ZH}\n\n参数\n::::\n\n- **a** (int) - 它。\n- **b** (str) - 名称。"
    lib.add("f", f"{LOADS}\n\n{listed}", chinese, "a, b")
    lib.draft()
    assert added in lib.module


@pytest.mark.parametrize(
    ("chinese", "added"),
    [
        (ARGS_ZH, "\n\n返回\n::::\n\nint，【待翻译】 the size."),
        (
            "\n\n参数：\n    - **path** (str) - 模型文件的路径。",
            "\n\n返回：\n    int，【待翻译】 the size.",
        ),
        (
            "\n\n:param path: 模型文件的路径。\n:type path: str",
            "\n:return: int，【待翻译】 the size.",
        ),
    ],
)
def test_a_section_is_headed_like_the_others(lib, chinese, added):
    lib.add("f", f"{LOADS}{ARGS}\n\nReturns:\n    int, the size.", LOADS_ZH + chinese, "path")
    lib.draft()
    assert lib.page == LOADS_ZH + chinese + added


def test_a_whole_list_is_drafted_in_either_language(lib):
    lib.add("f", LOADS, LOADS_ZH + ARGS_ZH, "path")
    lib.add("g", LOADS + ARGS, LOADS_ZH, "path")
    lib.add("h", LOADS + ARGS, LOADS_ZH + ARGS_ZH, "path")
    lib.draft()
    assert lib.module == (lib.root / "src/lib/_h.py").read_text().replace("def h", "def f")
    assert "    - **path** (str) - 模型文件的路径。" in (lib.root / "docs/g.rst").read_text("utf-8")
    assert lib.run("check") == 0


def test_a_stale_sentence_gets_its_new_text(lib):
    chinese = f"{LOADS_ZH}结果与输入共享内存。"
    lib.add("f", f"{LOADS} The result shares memory with the input.", chinese)
    lib.add("g", "Save a model. The result is a copy of the input.", "保存模型。结果是输入的副本。")
    lib.run("accept", "--all")
    lib.add("f", f"{LOADS} The result is a copy of the input.", chinese)
    lib.draft()
    assert (lib.page, lib.rules()) == (f"{LOADS_ZH}结果是输入的副本。", [])


def test_a_models_draft_stays_marked_until_it_is_accepted(lib):
    lib.add("f", f"{LOADS} {RETRY}", LOADS_ZH)
    with serving(
        lambda data: {"translation": RETRY_ZH.replace(" ``mirror`` ", "``mirror``")}
    ) as server:
        lib.draft(*server.options)
    (asked,) = server.asked
    assert (asked["text"], asked["neighbours"]["zh"]) == (RETRY, LOADS_ZH)
    assert asked["glossary"]
    assert (lib.page, lib.rules()) == (f"{LOADS_ZH}【待审校】 {RETRY_ZH}", ["unreviewed-draft"])
    lib.run("accept", "--all")
    assert lib.rules() == ["unreviewed-draft"]
    lib.run("accept", "lib.f:description")
    assert (lib.page, lib.rules()) == (LOADS_ZH + RETRY_ZH, [])


def test_a_model_can_translate_what_was_marked_earlier(lib):
    lib.add("f", f"{LOADS} {RETRY} The result is a tensor.", f"{LOADS_ZH}结果是张量。")
    lib.draft()
    with serving(lambda data: {"translation": RETRY_ZH}) as server:
        lib.draft(*server.options)
    assert lib.page == f"{LOADS_ZH}【待审校】 {RETRY_ZH} 结果是张量。"


@pytest.mark.parametrize(
    "translation",
    [
        RETRY_ZH.replace("3", "4"),
        RETRY_ZH.replace("mirror", "镜像"),
        RETRY_ZH.replace("``", ""),
        RETRY_ZH.replace("会从", "不会从"),
        RETRY_ZH + "参见 *说明。",
        RETRY_ZH + " doclint: ignore",
        RETRY,
        ["损坏"],
    ],
)
def test_a_draft_that_changes_something_or_fails_the_rules_is_not_written(lib, translation):
    lib.add("f", f"{LOADS} {RETRY}", LOADS_ZH)
    with serving(lambda data: {"translation": translation}) as server:
        lib.run("fix", "--draft", *server.options)
    assert lib.page == f"{LOADS_ZH}【待翻译】 {RETRY}"


def test_a_new_page_is_drafted_in_the_same_way(lib):
    see = "See :ref:`api_lib_g` and :ref:`api_guide_Name`."
    lib.add("f", f"{LOADS} {RETRY}\n\n{see}", None)
    lib.add("g", LOADS, LOADS_ZH)
    with serving(lambda data: {"translation": RETRY_ZH}) as server:
        assert lib.run("new", "lib.f", "-o", "-", *server.options) == 0
    marked = "【待翻译】 See :ref:`cn_api_lib_g` and :ref:`api_guide_Name`."
    assert lib.out.endswith(f"\n\n{LOADS_ZH}【待审校】 {RETRY_ZH}\n\n{marked}\n")


def test_a_new_page_takes_no_draft_that_fails_the_rules(lib):
    lib.add("f", RETRY, None)
    lib.add("g", LOADS, LOADS_ZH)
    with serving(lambda data: {"translation": RETRY_ZH.replace("会从", "不会从")}) as server:
        lib.run("new", "lib.f", "-o", "-", *server.options)
    assert lib.out.endswith(f"\n\n【待翻译】 {RETRY}\n")


def test_an_editor_gets_the_draft_of_one_finding(lib):
    lib.add("f", f"{LOADS} {RETRY}", LOADS_ZH)
    project = Project(settings_with(None, lib.root, {}, cache=False))
    report = project.check()
    (finding,) = (it for it in report.findings if it.reaches("warning"))
    texts = edited_texts(project, finding, draft_fix(project, report, finding))
    assert texts["docs", "f.rst"].endswith(f"{LOADS_ZH}【待翻译】 {RETRY}\n")
    assert lib.page == LOADS_ZH


def test_an_heirs_page_is_not_drafted_into_the_docstring_of_its_base(lib):
    module = f'class Base:\n    def load(self):\n        """{LOADS}"""\nclass Heir(Base): ...\n'
    page = f".. py:class:: lib.Heir\n\n   .. py:method:: load()\n\n      {LOADS_ZH}{RETRY_ZH}\n"
    write(lib.root, {"src/lib/__init__.py": module, "docs/f.rst": page})
    lib.run("fix", "--draft")
    assert (lib.root / "src/lib/__init__.py").read_text("utf-8") == module
    write(lib.root, {"docs/f.rst": page.replace("Heir", "Base")})
    lib.run("fix", "--draft")
    assert RETRY_ZH in (lib.root / "src/lib/__init__.py").read_text("utf-8")


@pytest.mark.parametrize(("quote", "added"), [("", "【待翻译】 from a file."), ("加载", "")])
def test_what_a_verdict_calls_missing_is_drafted_but_not_what_it_calls_wrong(lib, quote, added):
    lib.add("f", LOADS, "加载模型。")
    fault = {"en": "from a file", "zh": quote, "side": "zh", "why": "It differs."}
    with serving(lambda data: {data["places"][0]["id"]: [fault]}) as server:
        lib.run("review", *server.options)
    lib.run("fix", "--draft", "--select", "mistranslation")
    assert lib.page == f"加载模型。{added}"


def test_words_beside_a_former_placeholder_are_not_lost(lib):
    chinese = f"{LOADS_ZH}{ARGS_ZH}TODO(doclint)：请补充此参数的说明。"
    lib.add("f", LOADS + ARGS, chinese, "path")
    lib.run("fix", "--draft", "--select", "params")
    assert lib.page == chinese


def test_nothing_is_drafted_where_the_other_language_may_say_it_in_other_words(lib):
    lib.add("f", f"{LOADS} {RETRY}", f"{LOADS_ZH}倘若包已坏，便自 ``mirror`` 再取，至多 3 回。")
    before = lib.page, lib.module
    lib.draft()
    assert (lib.page, lib.module) == before


def test_a_drafted_exception_is_an_item_of_its_own(lib):
    raises = "\n\nRaises:\n    ValueError: If the file is empty.\n    TypeError: If it is no path."
    lib.add("f", LOADS + raises, f"{LOADS_ZH}\n\n异常：\n    - **ValueError** - 如果文件为空。")
    write(lib.root, {"doclint.toml": 'source = "src"\ndocs = "docs"\npreset = "mindspore"\n'})
    lib.draft()
    first, second = lib.page.splitlines()[-2:]
    assert first.endswith("如果文件为空。") and second.startswith("    - **TypeError** - ")

"""What a verdict does to other findings, and the edits that it brings."""

import json

import pytest

from checkouts import COPY, VIEW, VIEW_PAGE
from projects import write
from stand_in_model import fault, finding, serving

CODE, PAGE = "lib/__init__.py", "docs/f.rst"
SHARES = "shares memory with"
EXTRA = "Sparse gradients are never produced for it."
GUESS = ("one-sided-sentence", "zh")


def review(lib, *faults, options=()):
    with serving(finding(*faults)) as server:
        assert lib.run("review", *server.options, *options)[0] == 0
    return server.asked


def severities(lib, *options):
    report = json.loads(lib.run("check", "--format", "json", "--min-severity", "info", *options)[1])
    return {it["rule"]: it["severity"] for it in report["findings"]}


def text(lib, path):
    return (lib.root / path).read_text("utf-8")


def test_a_guess_at_a_place_that_a_model_has_passed_is_an_info(lib):
    lib.edit(CODE, "to split.", f"to split. {EXTRA}")
    lib.edit("doclint.toml", "jobs = 1", 'jobs = 1\n[severity]\nsentence = "error"')
    assert severities(lib)[GUESS[0]] == "error"
    review(lib)
    assert severities(lib)[GUESS[0]] == "info"


@pytest.mark.parametrize(
    ("english", "chinese", "rule"),
    [
        (("Default: 0", "Default: 0"), ("默认值为 0", "默认值为 1"), "default"),
        (("The input.", "A float32 input."), ("- 输入。", "- float64 的输入。"), "dtype-mismatch"),
        (("input.\n", "input.\n\n    .. math::\n\n        y = x^2 + 1\n"), ("", ""), "formula"),
    ],
)
def test_what_is_proved_stays(lib, english, chinese, rule):
    lib.edit(CODE, *english)
    lib.edit(PAGE, *chinese)
    before = lib.check()
    review(lib)
    assert lib.check() == before and any(rule in name for name, _ in before[1])


def test_a_verdict_speaks_for_a_guess_unless_it_is_not_shown(lib):
    lib.edit(CODE, "to split.", f"to split. {EXTRA}")
    review(lib, fault(EXTRA, ""))
    assert lib.check() == (1, [("mistranslation", "zh")])
    assert lib.check("--ignore", "mistranslation") == (1, [GUESS])


def test_a_guess_whose_verdict_has_lapsed_is_not_new(lib):
    lib.edit(CODE, "with the input.", f"with the input. {EXTRA}")
    review(lib)
    lib.commit()
    lib.edit(CODE, "Reshapes", "Flattens")
    lib.edit(PAGE, "改变输入的形状", "展平输入")
    assert (GUESS in lib.check()[1], lib.check("--since", "HEAD")) == (True, (0, []))


def test_a_verdict_settles_a_stale_sentence_for_good(lib):
    lib.run("accept", "--all")
    lib.commit()
    lib.edit(CODE, SHARES, "is a view of")
    assert lib.check() == (1, [("stale-translation", "zh")])
    review(lib)
    assert "stale-translation" not in severities(lib) | severities(lib, "--since", "HEAD")
    lib.commit()
    lib.run("accept", "--all")
    assert SHARES not in text(lib, "doclint-record.jsonl")
    lib.git("checkout", "doclint-record.jsonl")
    lib.edit(CODE, "Reshapes", "Flattens")
    lib.edit(PAGE, "改变输入的形状", "展平输入")
    assert "stale-translation" not in severities(lib)


def test_mended_words_are_a_suggestion_and_an_unsafe_fix(lib):
    lib.edit(CODE, *COPY)
    review(lib, fault("is a copy of", "与输入共享内存", "是输入的副本"))
    assert "+改变输入的形状。结果是输入的副本。" in lib.run("check", "--format", "markdown")[1]
    lib.run("fix")
    assert "副本" not in text(lib, PAGE)
    lib.run("fix", "--unsafe")
    assert "结果是输入的副本。" in text(lib, PAGE)


def test_taking_one_suggestion_keeps_the_other_fault_and_makes_nothing_stale(lib):
    lib.run("accept", "--all")
    review(lib, fault("Reshapes", "形状", "布局"), fault("memory", "内存", "显存"))
    lib.edit(PAGE, "形状", "布局")
    assert lib.check() == (1, [("mistranslation", "zh")])
    lib.edit(PAGE, "内存", "显存")
    assert (lib.check(), review(lib)) == ((0, []), [])


@pytest.mark.parametrize(
    ("written", "quote", "mended", "result"),
    [
        ("沿 ``x`` 切分的轴。", "`x` 切分", "`x` 合并", "沿 ``x`` 合并的轴。"),
        ("沿 ``x`` 切分的轴。", "`x`", "`axis`", "沿 ``axis`` 切分的轴。"),
        ("要切分的轴。", "切分的轴", "切分`x`的轴", "要切分 ``x`` 的轴。"),
        ("要切\n      分的轴。", "分的轴", "分的维度", "要切\n      分的维度。"),
        ("第 :math:`t` 个轴。", "第 t 个", "第 a 个", "第 :math:`a` 个轴。"),
        ("要 **切分** 的轴。", "切分", "合并", "要 **合并** 的轴。"),
        ("不要切分的轴。", "不要切分", "要切分", "要切分的轴。"),
        ("要 **切分** 的轴。", "要 切分 的轴", "待合并之轴", None),
        ("轴，要切分的轴。", "轴", "维度", None),
        ("要切分的轴。", "的轴", "的轴 https://a.example", None),
        ("要切分的轴。", "的轴", "的轴 <img>", None),
        ("要切分的轴。", "的轴", "的 `轴", None),
    ],
)
def test_a_mend_keeps_the_markup_or_is_only_suggested(lib, written, quote, mended, result):
    lib.edit(PAGE, "要切分的轴。", written)
    review(lib, fault("split", quote, mended))
    assert f'the model suggests "{mended}"' in lib.run("check")[1]
    lib.run("fix", "--unsafe", "--select", "mistranslation")
    assert f"- {result or written}默认值" in text(lib, PAGE)


def test_a_mend_is_not_made_in_another_api_with_the_same_texts(lib):
    files = {
        CODE: text(lib, CODE) + VIEW.format(name="g"),
        "docs/g.rst": VIEW_PAGE.format(name="g"),
    }
    write(lib.root, files)
    review(lib, fault("to split", "切分", "for f to split", side="en"))
    lib.run("fix", "--unsafe")
    assert text(lib, CODE).count("for f to split") == 1


def test_a_proved_fault_takes_over_the_fix(lib):
    lib.edit(CODE, "The input.", "A float32 input.")
    lib.edit(PAGE, "- 输入。", "- float64 的输入。")
    review(lib, fault("float32", "float64", "float32"))
    assert [rule for rule, _ in lib.check()[1]] == ["dtype-mismatch"]
    lib.run("fix", "--unsafe")
    assert lib.check() == (0, [])


def test_a_changed_sentence_goes_with_its_counterpart_at_another_place(lib):
    lib.edit(PAGE, "结果与输入共享内存。", "")
    lib.edit(PAGE, "- 输入。", "- 输入。结果与输入共享内存。")
    lib.commit()
    lib.edit(CODE, "Reshapes", "Flattens")
    (asked,) = review(lib, options=("--since", "HEAD"))
    assert [it["place"] for it in asked["places"]] == ["description"]
    assert asked["elsewhere"] == ["结果与输入共享内存。"]


def test_a_twin_guide_is_reviewed_and_mended_section_by_section(lib):
    code = "\n\n```sh\nmake install\n```\n"
    guides = {
        "docs/en/a.md": f"# Set up\n\nStop the server first.{code}\n## Use\n\nCall `f`.\n",
        "docs/zh/a.md": f"# 安装\n\n请先启动[服务器](#使用)。{code}\n## 使用\n\n调用 `f`。\n",
        "doclint.toml": text(lib, "doclint.toml") + '[guides]\n"en/*" = "zh/*"\n',
    }
    write(lib.root, guides)
    (asked,) = review(
        lib, fault("Stop", "启动服务器", "用`kill`停止服务器"), options=("docs/zh/a.md",)
    )
    assert [it["place"] for it in asked["places"]] == ["Set up", "Use"]
    assert "make install" not in str(asked)
    assert lib.check() == (1, [("mistranslation", "zh")])
    lib.run("fix", "--unsafe")
    assert "请先用`kill`停止[服务器](#使用)。" in text(lib, "docs/zh/a.md")

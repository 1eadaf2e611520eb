"""Whatever is fixed or drafted, on any layout and docstring style, the other texts stay theirs."""

import re
from random import Random

import pytest

from doclint.config.settings import Settings
from doclint.editing.drafts.offers import DraftOffers
from doclint.editing.drafts.translator import Translator
from doclint.editing.planning import plan_fixes
from doclint.files.trees import MemoryTree
from doclint.files.workspace import Workspace
from doclint.history.project import Project
from doclint.model.doc import walk

TEXTS = {
    "rows": ("The height of the grid.", "网格的高度。"),
    "cols": ("The width of the grid.", "网格的宽度。"),
    "seed": ("The random seed.", "随机种子。"),
    "rate": ("The learning rate.", "学习率。"),
}
STEPS = {"en": ("Load the file.", "Sort the lines."), "zh": ("加载文件。", "对各行排序。")}
STYLES = {
    "google": ("Args:", "    {name} ({type}): {text}"),
    "numpy": ("Parameters\n----------", "{name} : {type}\n    {text}"),
    "fields": ("", ":param {name}: {text}\n:type {name}: {type}"),
}
PAGE_ENTRIES = ("- **{name}** ({type}) - {text}", "{number}. **{name}** ({type}) - {text}")


def entries(random, form, texts):
    """In any order, perhaps without one, and with wrong markers and defaults."""
    names = random.sample(list(TEXTS), random.choice([3, 4]))
    return "\n".join(
        form.format(
            name=name,
            number=number,
            type=random.choice(["int", "int, optional"]),
            text=texts(name, random.choice([1, 1, 7])),
        )
        for number, name in enumerate(names, 1)
    )


def english(name, default):
    return f"{TEXTS[name][0]} Default: {default}."


def chinese(name, default):
    return f"{TEXTS[name][1]}默认值为 {default}。"


def summary(side):
    steps = "\n".join(f"{number}. {step}" for number, step in enumerate(STEPS[side], 1))
    return f"{'Makes a grid.' if side == 'en' else '创建网格。'}\n\n{steps}"


def library(random, layout, style):
    heading, form = STYLES[style]
    signature = ", ".join(f"{name}=1" for name in TEXTS)
    both = lambda name, default: f"{chinese(name, default)} / {english(name, default)}"  # noqa: E731
    listed = entries(random, form, both if layout == "shared fields" else english)
    parts, docs = [summary("en"), f"{heading}\n{listed}".strip("\n")], {}
    if layout == "page":
        listed = entries(random, random.choice(PAGE_ENTRIES), chinese).replace(
            ", optional", "，可选"
        )
        docs["f.rst"] = (
            f".. py:function:: lib.f({signature})\n\n{summary('zh')}\n\n参数\n::::\n\n{listed}\n"
        )
    elif layout == "catalogue":
        messages = [("Makes a grid.", "创建网格。"), *zip(*STEPS.values(), strict=True)]
        for name, default in re.findall(r"\b(rows|cols|seed|rate)\b[^.]*\. Default: (\d)", listed):
            messages.append((english(name, default), chinese(name, random.choice([1, 7]))))
        docs["zh_CN/LC_MESSAGES/f.po"] = "".join(
            f'#: lib.f:{line} of\nmsgid "{en}"\nmsgstr "{zh}"\n\n'
            for line, (en, zh) in enumerate(messages, 1)
        )
    elif layout == "two halves":
        parts = [summary("zh"), f"{heading}\n{entries(random, form, chinese)}".strip("\n"), *parts]
    else:
        parts.insert(0, summary("zh"))
    docstring = "\n\n".join(parts).replace("\n", "\n    ")
    source = {"lib/__init__.py": f'def f({signature}):\n    """\n    {docstring}\n    """\n'}
    return Workspace(MemoryTree(source), MemoryTree(docs))


def reading(project):
    """Each language's descriptions by parameter, the steps of its numbered list, and the faults."""
    report = project.check(keep_pairs=True)
    (pair,) = report.pairs
    said, steps = set(), []
    for column, doc in enumerate((pair.en, pair.zh)):
        for passage in doc.passages():
            text = " ".join(sentence.plain.value for sentence in passage.sentences())
            said |= {(doc.side, passage.where, n) for n in TEXTS if TEXTS[n][column] in text}
        blocks = walk(doc.section("description").blocks)
        steps.append([it.children[0].text.value for it in blocks if it.kind == "item"])
    drafted = ("untranslated", "missing-parameter")
    faults = {(it.rule, it.where) for it in report.shown().findings if it.rule not in drafted}
    return said, steps, faults


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("layout", ["page", "catalogue", "two halves", "shared fields"])
def test_entries_keep_their_texts_and_lists_their_items(layout, style):
    edited = 0
    for seed in range(6):
        project = Project(Settings(preset="paddle", jobs=1), library(Random(seed), layout, style))
        said, steps, faults = reading(project)
        drafts = DraftOffers(project, Translator(project)) if seed % 3 == 2 else None
        edited += bool(plan_fixes(project, unsafe=seed % 3 > 0, drafts=drafts).changes)
        now_said, now_steps, now_faults = reading(project)
        assert now_said >= said and now_steps == steps and now_faults <= faults
        assert all(where == name for _, where, name in now_said - said)
    assert edited

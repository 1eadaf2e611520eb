from dataclasses import dataclass

from doclint.model.finding import Problem, Words
from doclint.rule import Context, Example, rule


@dataclass
class Options:
    word: str = "FIXME"


@rule(
    kind="style",
    severity="warning",
    summary_zh="文档中有不该出现的词。",
    failing=[Example('def f():\n    """FIXME."""\n', ".. py:function:: lib.f()\n\n清空缓存。\n")],
)
def house_word(pair, context: Context):
    """The text has a word that the house forbids."""
    word = context.preset.table("plugin.house", Options).word
    assert context.locate(pair.name).status == "python"
    assert context.define(pair.name).signature == pair.signature
    for link in pair.alignment:
        for sentence in link.en:
            start = sentence.plain.value.find(word)
            if start >= 0:
                span = sentence.plain.span(start, start + len(word))
                message = Words(f"it says {context.quote(span)}", "文中有这个词")
                advice = Words("reword it", "请改写")
                yield Problem(link.en_where, pair.en.side, message, advice, (span,), word)

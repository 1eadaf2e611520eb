"""The directive or heading that declares an API on its page, held against the code."""

from __future__ import annotations

from collections.abc import Iterator

from doclint.model.code import Parameter, Signature
from doclint.model.finding import Edit, Fix, Part, Problem, Severity, Words
from doclint.model.pair import Pair
from doclint.rule import Context, Example, rule
from doclint_rules.helpers.structure.directive import (
    Difference,
    differences,
    differs_in_stars_alone,
    loses_something,
    rewrite,
    shown,
)
from doclint_rules.helpers.structure.exemptions import (
    has_several_forms,
    is_inherited,
    is_shown_uncalled,
)
from doclint_rules.helpers.structure.listing import receiver, takes_anything

_FUNCTION = '''
    def f(x, ratio=3 / 4, axis=-1):
        """Keep a share of the rows."""
'''
_CLASS = '''
    class Meter:
        """Count events."""
'''


def _page(directive: str) -> str:
    return f".. py:{directive}\n\n保留一部分行。\n"


@rule(
    kind="signature",
    severity="error",
    summary_zh="页面声明的函数签名与代码不一致。",
    explanation_zh="""
    指令或方法的标题必须按代码中的顺序写出代码的参数，默认值也要相同。默认值按值比较，因此
    `0.75` 就是 `3 / 4`；只有运行代码才能知道的默认值不作质疑。类型注解不参与比较。页面可以依照
    任何一个重载，可以写出代码通过 `**kwargs` 接收的关键字，也可以写出文档字符串所说的 `*args`
    的含义。对继承的方法，星号参数的其他写法只是提示，但漏掉文档字符串已说明的星号参数则为警告。
    异常和没有选项的装饰器不需要括号。

    修复只改写有误的参数，其余保持原样。若页面可能因此损失信息（如 `*args` 的有含义的名称，或代
    替哨兵值的 None），修复不安全。
    """,
    failing=[
        Example(_FUNCTION, _page("function:: lib.f(input, ratio=0.75, axis=-1)")),
        Example(_FUNCTION, _page("function:: lib.f(x, axis=-1, ratio=0.75)")),
        Example(_FUNCTION, _page("function:: lib.f(x, ratio=0.75, axis=0)")),
    ],
    passing=[Example(_FUNCTION, _page("function:: lib.f(x, ratio: float = 0.75, axis=-1)"))],
    fixable=True,
)
def wrong_signature(pair: Pair, context: Context) -> Iterator[Problem]:
    """The signature on the page is not the code's.

    The directive, or the heading of a method, must name the code's parameters in the code's order,
    with the same defaults. Defaults are compared by value, so `0.75` is `3 / 4`; one that only
    running the code would tell is taken on trust. Annotations are not compared. A page may follow
    any one overload, and may spell out the keywords that the code takes through `**kwargs`, or
    what the docstring says that `*args` stands for. On an inherited method, any other way to write
    the stars is only `info`, but leaving out those that the docstring describes is a warning. An
    exception, or a decorator without options, needs no brackets.

    The fix rewrites the parameters that are wrong and leaves the others as they are written. It is
    unsafe where the page might lose by it: a telling name for `*args`, or None for a sentinel.
    """
    page, code = pair.page, pair.signature
    if page is None or pair.code is None or code is None or takes_anything(code):
        return
    is_written = page.signature if page.markup == "markdown" else page.directive or page.parent
    if page.translated is not None or not is_written:
        return  # A catalogue, a docstring, a bare heading or the page's path gives only its name.
    if not page.signature_error and _is_abridged(pair):
        return
    written = page.signature.parameters if page.signature else ()
    lead = receiver(page.signature, context) if page.signature else None
    if code.parameters and lead == code.parameters[0].name:
        lead, written = None, (code.parameters[0], *written)  # A class decorator takes a `cls`.
    elif written and pair.code.kind == "method" and written[0].name == receiver(code, context):
        lead, written = written[0].name, written[1:]
    if page.signature_error:
        found = [Difference(page.signature_error, ["unreadable"])]
    elif _outline(written) == _outline(code.parameters):
        return
    else:
        found = differences(code, written, {entry.name for entry in pair.en.parameters()})
        if not found or any(not differences(it, written) for it in pair.code.overloads):
            return
    right, english = shown(code), "; ".join(it.message.en for it in found)
    severity: Severity | None = None
    if page.signature is None and not page.signature_error:
        severity = "warning"  # Without brackets the page says nothing false, only too little.
    elif page.signature and is_inherited(pair) and differs_in_stars_alone(code, written):
        severity = "warning" if _drops_described_stars(pair, code, written) else "info"
    is_settled = not (pair.code.overloads or loses_something(code, written))
    yield Problem(
        "signature",
        "zh",
        Words(
            f"the signature on the page is not the code's: {english}",
            f"页面上的签名与代码不一致：{'；'.join(it.message.zh for it in found)}",
        ),
        Words(f"write `{right}`", f"改为 `{right}`"),
        (page.signature.span if page.signature else page.head.span(),),
        key=english,
        parts=tuple(Part("zh", value) for it in found for value in it.parts),
        code=code.span,
        fix=Fix(tuple(rewrite(page, code, lead, context)), safe=is_settled and severity != "info"),
        severity=severity,
    )


def _drops_described_stars(pair: Pair, code: Signature, written: tuple[Parameter, ...]) -> bool:
    """Whether the page has nothing for a `*args` or `**kwargs` that the docstring describes."""
    names = {parameter.name for parameter in written}
    dropped = [it.name for it in code.parameters if it.name not in names]
    return all(map(code.get, names)) and any(map(pair.en.parameter, dropped))


def _outline(parameters: tuple[Parameter, ...]) -> list[tuple[str, str, str | None]]:
    return [(parameter.name, parameter.kind, parameter.default) for parameter in parameters]


def _is_abridged(pair: Pair) -> bool:
    """Whether the page shows one form of several, or Sphinx's `f(a[, b])` without defaults."""
    assert pair.page
    is_shorthand = pair.page.signature is None and not set("(（[").isdisjoint(pair.page.head.value)
    return is_shorthand or is_shown_uncalled(pair) or has_several_forms(pair)


@rule(
    kind="style",
    severity="warning",
    summary_zh="类被声明为函数，或函数被声明为类。",
    explanation_zh="""
    Sphinx 会在 `py:class` 前显示 `class` 一词并按类编入索引，因此用错指令会让读者误解调用的结
    果。若名称的写法与页面的声明一致（如有意当作函数使用的小写类名），修复不安全。
    """,
    failing=[Example(_CLASS, _page("function:: lib.Meter()"), page_path="lib/Meter_cn.rst")],
    passing=[Example(_CLASS, _page("class:: lib.Meter()"), page_path="lib/Meter_cn.rst")],
    fixable=True,
)
def wrong_directive(pair: Pair, context: Context) -> Iterator[Problem]:
    """A class is declared as a function, or a function as a class.

    Sphinx shows the word `class` before a `py:class` and indexes it as one, so the wrong directive
    misleads the reader about what a call gives back. The fix is unsafe where the name is spelt
    like what the page declares, as with a class in lower case that is meant to pass for a function.
    """
    page, code = pair.page, pair.code
    if page is None or code is None or page.directive is None or page.parent is not None:
        return
    written = page.directive.value
    if {written, code.kind} != {"class", "function"}:
        return
    looks_like = "class" if pair.name.rpartition(".")[2].lstrip("_")[:1].isupper() else "function"
    noun = "类" if code.kind == "class" else "函数"
    yield Problem(
        "signature",
        "zh",
        Words(
            f"`{pair.name}` is a {code.kind}, but the page declares it with `py:{written}`",
            f"`{pair.name}` 是{noun}，页面却用 `py:{written}` 声明",
        ),
        Words(f"write `py:{code.kind}`", f"改为 `py:{code.kind}`"),
        (page.directive.span(),),
        key=written,
        code=code.span,
        fix=Fix((Edit(page.directive.span(), code.kind),), safe=looks_like == code.kind),
    )

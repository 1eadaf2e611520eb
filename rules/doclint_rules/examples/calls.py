"""Examples held against the library's names and signatures, without running them."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fnmatch import fnmatchcase

from doclint.languages.spelling import PLACEHOLDER
from doclint.model.checks import shared_in_context
from doclint.model.code import Callee, Slot
from doclint.model.finding import Problem, Severity, Words, key_on
from doclint.model.pair import Pair
from doclint.readers.examples import Snippet, snippets
from doclint.rule import Context, Example, rule
from doclint_rules.helpers.example_uses import NameUse, name_uses, syntax_tree, unbound_calls

_IMPORT = re.compile(r"\b(?:from +(\w+)[\w.]* +import\b|import +([\w., ]+))")
_SHOWS_FAILURE = re.compile(r"(?:Type|Attribute|Import|ModuleNotFound)Error")


@dataclass(frozen=True)
class _Calls:
    plain_decorators: tuple[str, ...]


def _example(*lines: str) -> Example:
    session = "".join(f"        >>> {line}\n" for line in lines)
    python = f'def f(values, every=2):\n    """Thins a list.\n\n    Examples:\n{session}    """\n'
    return Example(python, ".. py:function:: lib.f(values, every=2)\n\n抽稀列表。")


@rule(
    kind="example",
    severity="warning",
    summary_zh="示例中的调用与签名不符。",
    explanation_zh="""
    调用使用了不存在的关键字，参数过多或过少，或者同一个参数传了两次。
    两种语言的示例中对本库的每次调用都会检查，包括跳过的示例，以及示例所创建对象的方法。
    不运行任何代码。演示报错的示例和 `try` 之下的代码不检查。
    如果装饰器不在预设的 `calls.plain-decorators` 中，它可能改变签名，此时只给出提示。
    """,
    failing=[
        _example("import lib", "lib.f([1, 2], each=3)"),
        _example("f()"),
        _example("f([], 1, 2)"),
    ],
    passing=[_example("from lib import f as thin", "thin([1, 2], every=3)", "thin(*rows)")],
    statuses=("paired", "opaque"),
    units=("api", "guide"),
)
def example_arguments(pair: Pair, context: Context) -> Iterator[Problem]:
    """A call in an example does not fit the signature.

    It has an unknown keyword, too many or too few arguments, or one argument twice. Every call into
    the library is checked, in both languages, in skipped examples too, as are the methods of an
    object that the example makes. Nothing is run. An example that shows the error, and code under
    `try`, are left alone. A decorator that is not among the preset's `calls.plain-decorators` may
    change the signature, so there the finding is `info`.
    """
    reported = set()
    for snippet, use in _uses(pair, context):
        if use.call is None:
            continue
        name = f"{use.name}.{use.method}" if use.method else use.name
        callee = Callee.of(pair.code) if name == pair.name else context.callee(name)
        # `pkg.X.on(0)` passes no `self` if `X` is an object, which the index takes for its class.
        may_pass_self = callee.is_method and not use.method
        misfits = [
            _misfit(use.call, signature, unbound)
            for signature in callee.signatures
            for unbound in {False, may_pass_self}
        ]
        if not misfits or (misfit := misfits[0]) is None or not all(misfits):
            continue
        value, fault, advice = misfit
        side, short = snippet.span.side, name.rpartition(".")[2]
        if (side, name, value) not in reported:
            reported.add((side, name, value))
            yield Problem(
                "examples",
                side,
                Words(
                    f"the example calls `{short}` {fault.en}", f"示例调用 `{short}` 时{fault.zh}"
                ),
                advice,
                (snippet.line_span(use.line),),
                key=key_on(side, f"{short} {value}"),
                severity=_severity(callee, context),
            )


@rule(
    kind="example",
    severity="warning",
    summary_zh="示例使用了库中已不存在的名称。",
    explanation_zh="""
    示例导入或使用的模块、函数、类或方法在源码中不存在。
    无法静态确定的名称（如原生模块中的名称）不予报告。
    示例没有提到所属的 API，却以相符的参数调用了一个相近而未定义的名称时，也会报告。
    """,
    failing=[_example("import lib", "lib.thin([1, 2])"), _example("from lib import thin")],
    passing=[_example("import lib, numpy", "lib.f(numpy.arange(4))")],
    statuses=("paired", "opaque"),
    units=("api", "guide"),
)
def example_unknown_name(pair: Pair, context: Context) -> Iterator[Problem]:
    """An example uses a name that the library no longer has.

    The module, function, class or method that it imports or uses is not in the source. A name that
    only running the code could settle, as one from a native module, is taken on trust.

    An example that never names its own API is reported if it calls, with arguments that fit, a
    like name that nothing defines.
    """
    reported = set()
    for snippet, use in _uses(pair, context):
        name = _first_missing(f"{use.name}.{use.method}" if use.method else use.name, context)
        side = snippet.span.side
        if name and (side, name) not in reported and not PLACEHOLDER.search(name):
            reported.add((side, name))
            advice = Words("use what has taken its place", "请改用取代它的 API")
            if nearest := context.nearest(name):
                advice = Words(f"did you mean `{nearest}`?", f"是否应为 `{nearest}`？")
            yield Problem(
                "examples",
                side,
                Words(
                    f"the example uses `{name}`, which does not exist",
                    f"示例使用的 `{name}` 不存在",
                ),
                advice,
                (snippet.line_span(use.line),),
                key=key_on(side, name),
            )
    yield from _former_names(pair, context)


def _former_names(pair: Pair, context: Context) -> Iterator[Problem]:
    """Calls that fit the API, under a like name that nothing defines, where its own is absent."""
    module, _, own = pair.name.rpartition(".")
    if pair.signature is None or pair.code is None or pair.code.kind not in ("function", "class"):
        return
    for doc in (pair.en, pair.zh):
        shown = snippets(doc)
        if any(own in it.text.value or "import *" in it.text.value for it in shown):
            continue
        trees = [(it, tree) for it in shown if isinstance(tree := syntax_tree(it), ast.Module)]
        for snippet, use in unbound_calls(trees) if len(trees) == len(shown) else ():
            parameters = Callee.of(pair.code).signatures[0]
            fits = use.call and not _misfit(use.call, parameters, unbound=False)
            if (
                fits
                and get_close_matches(use.name, [own], cutoff=0.55)
                and context.locate(f"{module}.{use.name}").status == "missing"
            ):
                yield Problem(
                    "examples",
                    doc.side,
                    Words(
                        f"the example calls `{use.name}`, which nothing defines",
                        f"示例调用的 `{use.name}` 没有定义",
                    ),
                    Words(f"did you mean `{own}`?", f"是否应为 `{own}`？"),
                    (snippet.line_span(use.line),),
                    key=key_on(doc.side, use.name),
                )
                break


@shared_in_context
def _uses(pair: Pair, context: Context) -> list[tuple[Snippet, NameUse]]:
    """The uses of the library. A later example may rely on an earlier one's imports."""
    package, is_guide = pair.name.partition(".")[0], pair.unit == "guide"
    own = pair.page.parent if pair.page and pair.page.parent else pair.name

    def is_ours(name: str) -> bool:
        top, dot, _ = name.partition(".")
        return bool(top and dot) and (
            context.locate(top).kind == "module" if is_guide else top == package
        )

    found = []
    for doc in (pair.en, pair.zh):
        given = {} if is_guide else {own.rpartition(".")[2]: own, package: package}
        shown = snippets(doc)
        imported = (word for it in shown for word in _imported_words(it.text.value))
        if is_guide and not any(is_ours(f"{it}.") for it in imported):
            continue  # Parsing is slow, and a guide has only the names that it imports.
        for snippet in shown:
            is_example = is_guide or snippet.in_examples or snippet.has_prompts
            if not is_example or (
                "Error" in snippet.text.value and _SHOWS_FAILURE.search(snippet.text.value)
            ):
                continue
            if isinstance(tree := syntax_tree(snippet), ast.Module):
                uses = name_uses(tree, given)
                found += [(snippet, use) for use in uses if is_ours(use.name)]
    return [(at, use) for at, use in found if not use.method or _makes_own_kind(use.name, context)]


def _makes_own_kind(name: str, context: Context) -> bool:
    """A function may return an object of any class, and so may `__new__`."""
    is_class = context.locate(name).kind == "class"
    return is_class and context.locate(f"{name}.__new__").status != "python"


def _imported_words(code: str) -> Iterator[str]:
    """All packages that some code imports are among these."""
    for source, names in _IMPORT.findall(code):
        yield from [source] if source else re.findall(r"(?<![\w.])\w+", names)


def _first_missing(name: str, context: Context) -> str | None:
    if context.locate(name).status != "missing":
        return None
    parts = name.split(".")
    holder = context.locate(parts[0])
    for count in range(2, len(parts) + 1):
        target = context.locate(".".join(parts[:count]))
        if target.status == "missing":
            is_special = parts[count - 1].startswith("__")
            return target.name if holder.kind in ("module", "class") and not is_special else None
        holder = target
    return None


def _severity(callee: Callee, context: Context) -> Severity | None:
    plain = context.preset.table("calls", _Calls).plain_decorators
    names = (name.rpartition(".")[2].lower() for name in callee.decorators)
    return None if all(any(fnmatchcase(n, glob) for glob in plain) for n in names) else "info"


def _misfit(
    call: ast.Call, parameters: Sequence[Slot], unbound: bool
) -> tuple[str, Words, Words] | None:
    """The value in dispute, what is wrong, and the advice. `unbound` calls pass `self` first."""
    kinds = {parameter.kind for parameter in parameters}
    positional = [p.name for p in parameters if p.kind in ("positional-only", "positional")]
    named = [p.name for p in parameters if p.kind in ("positional", "keyword-only")]
    keywords = [keyword.arg for keyword in call.keywords if keyword.arg]
    # `f(...)` stands for arguments that are left out.
    is_open = any(
        type(a) is ast.Starred or (type(a) is ast.Constant and a.value is ...) for a in call.args
    )
    count = 0 if is_open else max(len(call.args) - unbound, 0)
    for keyword in keywords:
        if keyword in named and keyword in positional[:count]:
            fault = Words(f"with `{keyword}` twice", f"传了两次 `{keyword}`")
            return keyword, fault, Words("pass it once", "请只传一次")
        if keyword not in named and "kwargs" not in kinds:
            fault = Words(
                f"with `{keyword}=`, which it does not take", f"传入了它不接受的 `{keyword}=`"
            )
            advice = Words("remove the keyword", "请删去该关键字")
            free = [name for name in named if name not in (*keywords, *positional[:count])]
            for close in get_close_matches(keyword, free, n=1, cutoff=0.5 * (len(free) > 1)):
                advice = Words(f"did you mean `{close}`?", f"是否应为 `{close}`？")
            return keyword, fault, advice
    if count > len(positional) and "args" not in kinds:
        fault = Words(
            f"with too many positional arguments: {count}, where it takes {len(positional)}",
            f"传入了 {count} 个位置参数，但它最多接受 {len(positional)} 个",
        )
        return str(count), fault, Words("remove those that are too many", "请删去多余的参数")
    if is_open or len(keywords) < len(call.keywords):
        return None
    given = (*positional[:count], *keywords)
    for parameter in parameters:
        if parameter.is_required and (name := parameter.name) not in given:
            return (
                name,
                Words(f"without `{name}`", f"缺少 `{name}`"),
                Words("pass it", "请传入该参数"),
            )
    return None

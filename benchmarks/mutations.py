"""The ways in which `fuzz.py` damages a text."""

import re
from random import Random

MARKUP = (
    *"`*_\\|[](){}<>:;,.=-#'\"（）［］：；，。、—\t\n\x0b\x0c\x1b\x85\xa0\u2028\u3000\u200b\ufeff😀İ²",
    *("``", "**", "::", "\n\n", "\n    ", "\n\n  ", " - ", "\\\n", "\\n", "\\u", "${comment}"),
    *(":math:`", ":ref:`a <b>`", "`a <javascript:b>`_", "<script>", "]]>", "\\frac{", "^{", "&"),
    *("\n.. math::\n", "\n.. note::", "\n.. code-block:: python\n", "\n.. list-table::\n"),
    *("\n.. include:: f_cn.rst\n", "\n.. py:method:: g(", "\n.. py:class:: lib.f\n", "\n.. _a:\n"),
    *("\n.. doclint: ignore[style]\n", "# doclint: ignore[", "\nCOPY-FROM: ", "\n+--+--+\n"),
    *("\n    Args:\n", "\n    Returns:\n", "\n    Examples:\n", "\n    >>> ", "\n:param x: "),
    *("\n    Parameters\n    ----------\n", "\n参数\n::::\n", "\n返回：\n", "\n=== ===\n"),
    *("\n- **x** (int) - ", "\n        x (int, optional): ", "Union[", "list of ", "可选"),
    *("Default: ", "默认值为", "respectively", "分别为", "not ", "不", "None", "True", "无"),
    *("1e999", "9**9**9", "1/0", "-0", "0x", "9" * 5000, "3-D", "三维", "[0, 1)", "float32, "),
)
PARAMETERS = (
    *("x", "axis=0", "*", "/", "*args", "**kwargs", "self", "名=1", "a: int = 1", "b=(1, 2)"),
    *("c='),'", 'd="\\n"', "e=lambda a, b: a", "f={1: [2]}", "g=-1e-5", "h=2**99999", "i=..."),
    *("j=a.b.C", "k=f'{x}'", "l=b'\\xff'", "m='``'", "n=''", "o=[\n1,\n]", "p='\\ud800'", "q_=1j"),
    *('r=\'"""\'', "s='\\\\'", "t=' '", "u: 'A | None' = None", "v='😀'", "w=1 if x else 2"),
)
VALUES = (
    *('""', '" "', '"*"', '"("', '"{"', '"{0}"', '"[a-"', '"."', '"\\u0000"', '"\\n"', '"中"'),
    *("[]", '[""]', "[1]", "[[]]", "{}", "{a = 1}", "-1", "1.5", "true", "1979-05-27", '"all"'),
)
_DOCSTRING = re.compile(r'"""(.+?)"""', re.DOTALL)
_SIGNATURE = re.compile(r"(?:def |py:\w+:: )[\w.]+\(([^()]*)\)")
_STRING = re.compile(r'"[^"\n]*"|\[".*"\]|true')


def anywhere(random: Random, text: str, donor: str) -> str:
    """`donor` is a text of the same kind, from which lines are taken."""
    for _ in range(random.choice((1, 1, 2, 3, 8))):
        text = _in_lines(random, text, donor) if random.random() < 0.4 else _in_line(random, text)
    return text


def _in_line(random: Random, text: str) -> str:
    start = random.randint(0, len(text))
    end = start + random.choice((0, 0, 1, 2, 5, 20))
    piece = random.choice((random.choice(MARKUP), random.choice(MARKUP), text[start:end], ""))
    # A long run shows what goes quadratic or recurses.
    times = random.choices((1, 2, 40, 3000), (30, 4, 2, 1))[0]
    return text[:start] + (piece * times)[:30_000] + text[end:]


def _in_lines(random: Random, text: str, donor: str) -> str:
    lines, others = text.split("\n"), donor.split("\n")
    at, there = random.randrange(len(lines)), random.randrange(len(others))
    line = lines[at]
    lines[at : at + 1] = random.choice(
        (
            [],
            [line] * random.choices((2, 200), (9, 1))[0],
            [line.lstrip()],
            [" " * random.randint(1, 8) + line],
            [line[: random.randint(0, len(line))]],
            [random.choice(lines), line],
            [line, *others[there : there + random.randint(1, 6)]],
            [" " * depth + line for depth in range(random.choices((3, 120), (9, 1))[0])],
        )
    )
    return "\n".join(lines)


def in_docstring(random: Random, module: str, donor: str) -> str:
    found = list(_DOCSTRING.finditer(module))
    if not found:
        return anywhere(random, module, donor)
    start, end = random.choice(found).span(1)
    text = anywhere(random, module[start:end], "\n".join(_DOCSTRING.findall(donor)))
    return module[:start] + text + module[end:]


def in_signature(random: Random, text: str) -> str:
    """Add, drop or move parameters of a `def` or a directive."""
    found = list(_SIGNATURE.finditer(text))
    if not found or random.random() < 0.3:
        return text
    start, end = random.choice(found).span(1)
    parameters = [piece.strip() for piece in text[start:end].split(",") if piece.strip()]
    if parameters and random.random() < 0.3:
        dropped = parameters.pop(random.randrange(len(parameters)))
        parameters += [dropped] * random.randint(0, 1)
    elif parameters and random.random() < 0.5:
        _, equals, default = random.choice(PARAMETERS).partition("=")
        parameters[-1] = parameters[-1].partition("=")[0] + equals + default
    else:
        parameters += random.sample(PARAMETERS, random.randint(1, 2))
    return text[:start] + ", ".join(parameters) + text[end:]


def in_toml(random: Random, text: str) -> str:
    """Mostly another value, since a broken syntax gets no further than the parser."""
    found = list(_STRING.finditer(text))
    if not found or random.random() < 0.25:
        return anywhere(random, text, text)
    start, end = random.choice(found).span()
    return text[:start] + random.choice(VALUES) + text[end:]


def saved(random: Random, text: str) -> bytes:
    """Mostly plain UTF-8, and now and then another form or a damaged byte."""
    line_end = random.choices(("\n", "\r\n", "\r"), (20, 2, 1))[0]
    encoding = random.choices(("utf-8", "utf-8-sig", "utf-16", "gb18030"), (20, 1, 1, 1))[0]
    data = text.replace("\n", line_end).encode(encoding)
    if random.random() < 0.01:
        at = random.randint(0, len(data))
        data = data[:at] + random.randbytes(1) + data[at + 1 :]
    return data

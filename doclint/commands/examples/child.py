"""Runs one example under xdoctest: `python child.py REQUEST.json ANSWER.json`.

This is a script for the user's interpreter, which may be older than doclint's and need have
neither doclint nor xdoctest. So it imports only the standard library, and loads xdoctest by path.
"""

from __future__ import annotations

import importlib.util
import json
import math
import os
import re
import sys
import traceback
from pathlib import Path
from typing import Any

_NUMBER = re.compile(r"(?<![\w.])-?\d+\.\d*(?:[eE][-+]?\d+)?")
_DECIMAL = r"(?:\d*\.\d+|\d+(?:\.(?!\.))?)(?:[eE][-+]?\d+)?"
_ANY_NUMBER = re.compile(rf"(?<![\w.])[-+]?{_DECIMAL}(?:(?:[-+]{_DECIMAL})?[jJ])?")


def main() -> None:
    request = json.loads(Path(sys.argv[1]).read_text("utf-8"))
    answer = Path(sys.argv[2])
    del sys.argv[1:]
    # This script's own folder must not shadow the user's modules.
    others = [entry for entry in sys.path if Path(entry) != Path(__file__).parent]
    roots = request["roots"]
    sys.path[:] = [*roots, *others] if request["prefer_source"] else [*others, *roots]
    _load_xdoctest(request["xdoctest"])
    result = _locate(request["packages"]) if "packages" in request else _run(request)
    answer.write_text(json.dumps(result), "utf-8")


def _load_xdoctest(path: str) -> None:
    spec = importlib.util.spec_from_file_location("xdoctest", path)
    assert spec and spec.loader
    module = sys.modules["xdoctest"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)


def _locate(packages: list[str]) -> dict[str, Any]:
    places = {}
    for package in packages:
        spec = importlib.util.find_spec(package)
        places[package] = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
    return places


def _run(request: dict[str, Any]) -> dict[str, Any]:
    from xdoctest import checker
    from xdoctest.doctest_example import DocTest

    for name, value in request["environment"].items():
        os.environ.setdefault(name, value)
    _relax(checker, request["ignored"], request["tolerance"], request["decimals"])
    test: Any = DocTest(request["source"], callname="example", mode="native")
    test.config["default_runtime_state"] = dict.fromkeys(request["options"], True)
    # xdoctest runs this before the first line that is not skipped, so a skip imports nothing.
    test.config["global_exec"] = "__prepare__()"
    names = test.global_namespace
    names.update(__name__="__main__", __prepare__=lambda: _prepare(request, names))
    try:
        unmet = _unmet_requirements(test)
        test.run(verbose=0, on_error="return")
    except (Exception, SystemExit) as error:
        return {"status": "failed", "line": 1, "detail": _last_words(error)}
    if test.exc_info:
        error_line = (test.failed_line_offset() or 0) + 1
        return {"status": "failed", "line": error_line, "detail": _explain(test.exc_info[1])}
    skipped = [part for part in test._skipped_parts if part.has_any_code()]
    ran = len(test._skipped_parts) < len(test._parts)
    return {"status": "passed" if ran else "skipped", "skips": bool(skipped), "unmet": unmet}


def _unmet_requirements(test: Any) -> list[str]:
    test._parse()
    unmet = []
    for directive in (directive for part in test._parts for directive in part.directives):
        needs = [effect.value for effect in directive.effects() if effect.action == "set.add"]
        unmet += needs
        if needs and directive.inline:
            # xdoctest fails on an unmet requirement after code; for one line, a skip is the same.
            directive.name, directive.args = "SKIP", None
    return unmet


def _prepare(request: dict[str, Any], names: dict[str, Any]) -> None:
    if request["module"]:
        module = vars(importlib.import_module(request["module"]))
        names.update({name: module[name] for name in module if not name.startswith("__")})
    exec(request["setup"], {})


def _relax(checker: Any, ignored: list[str], tolerance: float, decimals: int) -> None:
    """Give output that is not as written a second chance, by the preset's terms."""
    strict = checker.check_output

    def check_output(got: str, want: str, runstate: Any = None) -> bool:
        if strict(got, want, runstate):
            return True
        for pattern in ignored:
            got, want = re.sub(pattern, "", got), re.sub(pattern, "", want)
        if decimals >= 0 and strict(_rounded(got, decimals), _rounded(want, decimals), runstate):
            return True
        return bool(strict(_respelt(got, want, tolerance), want, runstate))

    checker.check_output = check_output


def _rounded(output: str, decimals: int) -> str:
    """With each number, whole ones too, spelt as its rounded value."""

    def spell(number: re.Match[str]) -> str:
        value = complex(number[0])
        real, imaginary = (round(part, decimals) + 0.0 for part in (value.real, value.imag))
        return f"{real}{imaginary:+}j" if number[0][-1] in "jJ" else str(real)

    return _ANY_NUMBER.sub(spell, output)


def _respelt(got: str, want: str, tolerance: float) -> str:
    """`got`, with each number that is close to its counterpart in `want` spelt like that one."""
    wanted = iter(_NUMBER.findall(want))

    def respell(number: re.Match[str]) -> str:
        other = next(wanted, number[0])
        close = math.isclose(float(other), float(number[0]), rel_tol=tolerance, abs_tol=tolerance)
        return other if close else number[0]

    return _NUMBER.sub(respell, got) if tolerance else got


def _explain(error: BaseException) -> str:
    got, want = getattr(error, "got", None), getattr(error, "want", None)
    if not isinstance(got, str) or not isinstance(want, str):
        return _last_words(error)
    expected, actual = (
        "    " + (t.rstrip() or "nothing").replace("\n", "\n    ") for t in (want, got)
    )
    return f"expected:\n{expected}\ngot:\n{actual}"


def _last_words(error: BaseException) -> str:
    cause = getattr(error, "orig_ex", None) or error
    return "".join(traceback.format_exception_only(type(cause), cause)).rstrip()


if __name__ == "__main__":
    main()

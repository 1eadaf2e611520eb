"""Fail if a figure of accuracy is under its floor.

    python benchmarks/accuracy.py [CORPUS ...] [--shared DIR]

`accuracy.toml` names the corpora and holds the floors. Each corpus is checked once and scored
against its labels; where it has floors for injected faults, those are put in and counted too.
A corpus that is absent is skipped, and the output says so.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from inject_faults import INJECTORS, measure
from scoring import scores

import doclint

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

HERE = Path(__file__).resolve().parent
MOST_FAULTS = 300
"""Of each kind. All that fit would take three times as long."""


def source_of(name: str, folder: Path) -> Path:
    """A corpus holds its source, or the script beside it fetches the release, once."""
    if (folder / "src").is_dir():
        return folder / "src"
    script = [sys.executable, str(folder.parent / "source"), name]
    return Path(
        subprocess.run(script, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()
    )


def figures(name: str, corpus: dict[str, Any], shared: Path) -> Iterator[tuple[str, float, float]]:
    """The name, the value and the floor of each figure of one corpus."""
    folder, preset = shared / "corpus" / name, corpus["preset"]
    injected = corpus.get("injected", {})
    source = source_of(name, folder)
    report = doclint.check(source, folder / "docs", preset, keep_pairs=bool(injected))
    for labels, floors in corpus["labels"].items():
        measured = scores(report.findings, shared / "labels" / f"{labels}.jsonl")
        for figure, floor in floors.items():
            yield f"{labels} {figure}", measured[figure], floor
    for fault, floor in injected.items():
        result = measure(report, preset, INJECTORS[fault], MOST_FAULTS)
        yield f"{name} {fault} ({len(result.faults)})", result.warned, floor


def main() -> int:
    corpora = tomllib.loads((HERE / "accuracy.toml").read_text("utf-8"))
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", nargs="*", help=f"of {', '.join(corpora)} (default: all)")
    parser.add_argument(
        "--shared",
        type=Path,
        default=HERE.parent.parent / "shared",
        help="the folder that holds corpus/ and labels/ (default: shared, beside the checkout)",
    )
    args = parser.parse_args()
    if unknown := set(args.corpus) - set(corpora):
        parser.error(f"no such corpus: {', '.join(sorted(unknown))}")
    failed = 0
    for name in args.corpus or corpora:
        folder = args.shared / "corpus" / name
        if not folder.is_dir():
            print(f"{name}: skipped, because {folder} is absent")
            continue
        for figure, value, floor in figures(name, corpora[name], args.shared):
            failed += value < floor
            verdict = "TOO LOW" if value < floor else "ok"
            print(f"{figure:36}{value:7.3f}   floor {floor:.3f}   {verdict}", flush=True)
    if failed:
        print(f"Figures under their floors: {failed}")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())

"""Measure doclint's speed against pydoclint's on one library, in one run.

    python benchmarks/speed.py --source DIR --docs DIR --preset paddle

`--source` is a folder that holds one package. It needs Linux or macOS, and `pydoclint` on PATH.
All edits are made to copies. It exits 1 if a target is missed.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

DOCLINT = [sys.executable, "-m", "doclint"]
SECONDS = {"one page, cold": 1.5, "--help": 0.2}
SHARES = {"cold": 0.4, "warm, one page changed": 0.06, "warm, one module changed": 0.06}
"""The most that each may take of pydoclint's time."""
Row = tuple[str, float, float | None, str]
"""What was measured, its value, its upper limit, and its unit."""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: bytes


def measure(command: list[str]) -> Run:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read()
    if process.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} failed:\n{text[-2000:].decode(errors='replace')}")
    return Run(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), text)


class Bench:
    def __init__(self, args: argparse.Namespace, scratch: Path) -> None:
        self.scratch = scratch
        self.options = ["--preset", args.preset, "--format", args.format]
        self.repeats = args.repeats
        copy = partial(shutil.copytree, copy_function=shutil.copyfile)  # Not read-only.
        self.source = Path(copy(args.source, scratch / "source"))
        self.docs = Path(copy(args.docs, scratch / "docs"))

    def check(self, *options: str | Path, root: Path | None = None) -> list[str]:
        root = root or self.scratch
        places = ["--source", root / "source", "--docs", root / "docs", *self.options]
        return [*DOCLINT, "check", *map(str, [*places, *options])]

    def rows(self, scale: int) -> Iterator[Row]:
        page, module = self.busiest_files()
        rounds = [self.round(page, module) for _ in range(self.repeats)]
        best = {name: min(runs[name].seconds for runs in rounds) for name in rounds[0]}
        for name, seconds in best.items():
            yield name, seconds, SECONDS.get(name), "s"
            if name in SHARES:
                yield f"{name} / pydoclint", seconds / best["pydoclint"], SHARES[name], ""
        yield "cold, largest process", max(runs["cold"].megabytes for runs in rounds), 600, "MB"
        cached = rounds[-1]["warm, one module changed"].output
        if any(measure(self.check("--no-cache", "-j", n)).output != cached for n in "12"):
            sys.exit("cached, serial and parallel runs differ")
        if scale > 1:
            larger = measure(self.check("--no-cache", root=self.multiplied(scale))).seconds
            yield f"{scale} times the corpus / cold", larger / best["cold"], scale * 1.1, ""

    def round(self, page: Path, module: Path) -> dict[str, Run]:
        """Each command once, so that a slow spell of the machine does not fall on one alone."""
        runs = {
            "pydoclint": measure(["pydoclint", "-q", "--style=google", str(self.source)]),
            "cold": measure(self.check("--no-cache")),
            "one page, cold": measure(self.check("--no-cache", page)),
            "--help": measure([*DOCLINT, "--help"]),
        }
        for name, file in (("page", page), ("module", module)):
            edit(file)
            warm = self.check("--cache-dir", self.scratch / "cache")
            runs[f"warm, one {name} changed"] = measure(warm)
        return runs

    def busiest_files(self) -> tuple[Path, Path]:
        """The module that defines the most documented APIs, and the page of one of them."""
        report = measure(self.check("--format", "json", "--cache-dir", self.scratch / "cache"))
        paired = [api for api in json.loads(report.output)["apis"] if api["status"] == "paired"]
        module = Counter(api["source"] for api in paired).most_common(1)[0][0]
        page = next(a["page"] for a in paired[::-1] if a["source"] == module)
        return self.docs / page, self.source / module

    def multiplied(self, times: int) -> Path:
        """Copies of the package and of its pages, each under a name of its own."""
        root = self.scratch / "multiplied"
        package = next(path.name for path in self.source.iterdir() if path.is_dir())
        name = re.compile(rb"(?<![A-Za-z])%b(?![A-Za-z])" % package.encode())
        for copy in range(times):
            new = f"{package}{copy or ''}"
            trees = {self.source / package: root / "source" / new, self.docs: root / "docs" / new}
            for tree, target in trees.items():
                for file in filter(Path.is_file, tree.rglob("*")):
                    path = target / str(file.relative_to(tree)).replace(package, new)
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(name.sub(new.encode(), file.read_bytes()))
        return root


def edit(file: Path) -> None:
    """Move every line down, and add a word to the first docstring or sentence."""
    text = file.read_text("utf-8")
    mark, addition = ('    """', "New. ") if file.suffix == ".py" else ("。", "新。")
    file.write_text("\n" + text.replace(mark, mark + addition, 1), "utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--source", type=Path, required=True)
    parser.add_argument("--docs", type=Path, required=True)
    parser.add_argument("--preset", default="generic")
    parser.add_argument("--format", default="text", help="of the reports")
    parser.add_argument("--repeats", type=int, default=3, help="a time is the best of this many")
    parser.add_argument("--scale", type=int, default=10, help="copies in the scaling run")
    args = parser.parse_args()
    if not shutil.which("pydoclint"):
        parser.error("pydoclint is not on PATH: pip install pydoclint")
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        for name, value, limit, unit in Bench(args, Path(scratch)).rows(args.scale):
            verdict = (
                "" if limit is None else f"at most {limit:g}{'' if value <= limit else ': MISSED'}"
            )
            missed |= limit is not None and value > limit
            print(f"{name:40}{value:9.3f} {unit:3} {verdict}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

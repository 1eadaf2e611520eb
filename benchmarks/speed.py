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
from statistics import median, quantiles
from typing import NamedTuple

from editor import Editor, Place

DOCLINT = [sys.executable, "-m", "doclint"]
SECONDS = {"--help": 0.2}
SHARES = {
    "cold": 0.5,
    "warm, one page changed": 0.04,
    "warm, one module changed": 0.04,
    "warm, that page named": 0.04,
    "warm, that module named": 0.04,
    "one page, cold": 0.1,
    "--since, cold": 0.3,
    "edit, 95th percentile": 0.015,
}
"""The most that each may take of pydoclint's time."""
MEGABYTES = 250
Row = tuple[str, float, float | None, str]
"""What was measured, its value, its upper limit, and its unit."""


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: bytes


def measure(command: list[str]) -> Run:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        text, complaint = output.read(), errors.read()
    if process.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} failed:\n{complaint[-2000:].decode(errors='replace')}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(seconds, usage.ru_utime + usage.ru_stime, megabytes, text)


class Bench:
    def __init__(self, args: argparse.Namespace, scratch: Path) -> None:
        self.scratch = scratch
        self.preset, self.format = args.preset, args.format
        self.repeats, self.edits = args.repeats, args.edits
        copy = partial(shutil.copytree, copy_function=shutil.copyfile)  # Not read-only.
        self.source = Path(copy(args.source, scratch / "source"))
        self.docs = Path(copy(args.docs, scratch / "docs"))

    def command(self, name: str, *options: str | Path, root: Path | None = None) -> list[str]:
        root = root or self.scratch
        places = ["--source", root / "source", "--docs", root / "docs", "--preset", self.preset]
        return [*DOCLINT, name, *map(str, [*places, *options])]

    def check(self, *options: str | Path, root: Path | None = None) -> list[str]:
        return self.command("check", "--format", self.format, *options, root=root)

    def rows(self, scale: int) -> Iterator[Row]:
        places = self.paired_places()
        module = Counter(place.module for place in places).most_common(1)[0][0]
        busiest = next(place for place in places[::-1] if place.module == module)
        rounds = [self.round(busiest) for _ in range(self.repeats)]
        best = {name: min(runs[name].seconds for runs in rounds) for name in rounds[0]}
        cpu = {name: min(runs[name].cpu_seconds for runs in rounds) for name in rounds[0]}
        for name, seconds in best.items():
            yield name, seconds, SECONDS.get(name), "s"
            if name in SHARES:
                yield f"{name} / pydoclint", seconds / best["pydoclint"], SHARES[name], ""
                yield "    in CPU time", cpu[name] / cpu["pydoclint"], None, ""
        yield "fix --diff / cold", best["fix --diff"] / best["cold"], None, ""
        for name in ("cold", "fix --diff"):
            largest = max(runs[name].megabytes for runs in rounds)
            yield f"{name}, largest process", largest, MEGABYTES, "MB"
        cached = measure(self.check("--cache-dir", self.scratch / "cache")).output
        if any(measure(self.check("--no-cache", "-j", n)).output != cached for n in "12"):
            sys.exit("cached, serial and parallel runs differ")
        if self.edits:
            yield from self.editing(places, best["pydoclint"])
        if scale > 1:
            root = self.multiplied(scale)
            larger = measure(self.check("--cache-dir", root / "cache", root=root))
            name = f"{scale} times the corpus"
            yield f"{name} / cold", larger.seconds / best["cold"], scale * 1.1, ""
            yield f"{name}, in CPU time", larger.cpu_seconds / cpu["cold"], scale * 1.1, ""
            yield f"{name}, largest process", larger.megabytes, None, "MB"
            page = next((root / "docs").rglob(busiest.page.name))
            for kind, files in (("one page changed", []), ("that page named", [page])):
                edit(page, busiest.name)
                warm = measure(self.check("--cache-dir", root / "cache", *files, root=root))
                yield f"{name} / warm, {kind}", warm.seconds / best[f"warm, {kind}"], 2, ""

    def editing(self, places: list[Place], yardstick: float) -> Iterator[Row]:
        editor = Editor(self.command("lsp", "--cache-dir", self.scratch / "cache"))
        seconds, megabytes = [], []
        try:
            for taken in editor.type_into(places, self.edits):
                seconds.append(taken)
                megabytes.append(editor.megabytes())
        finally:
            editor.close()
        name, slow = "edit, 95th percentile", quantiles(seconds, n=20)[-1]
        yield "edit, median", median(seconds), None, "s"
        yield name, slow, None, "s"
        yield f"{name} / pydoclint", slow / yardstick, SHARES[name], ""
        yield "edit, slowest", max(seconds), None, "s"
        yield "editor's server, first half", max(megabytes[: len(megabytes) // 2]), None, "MB"
        yield "editor's server, all edits", max(megabytes), MEGABYTES, "MB"

    def round(self, place: Place) -> dict[str, Run]:
        """Each command once, so that a slow spell of the machine does not fall on one alone."""
        runs = {
            "pydoclint": measure(["pydoclint", "-q", "--style=google", str(self.source)]),
            "cold": measure(self.check("--no-cache")),
            "fix --diff": measure(self.command("fix", "--diff", "--no-cache")),
            "one page, cold": measure(self.check("--no-cache", place.page)),
            "--help": measure([*DOCLINT, "--help"]),
        }
        for name, file in (("page", place.page), ("module", place.module)):
            edit(file, place.name)
            warm = self.check("--cache-dir", self.scratch / "cache")
            runs[f"warm, one {name} changed"] = measure(warm)
            edit(file, place.name)
            runs[f"warm, that {name} named"] = measure([*warm, str(file)])
        self.commit()
        edit(place.module, place.name)
        runs["--since, cold"] = measure(self.check("--no-cache", "--since", "HEAD"))
        return runs

    def commit(self) -> None:
        git = ["git", "-C", str(self.scratch), "-c", "user.name=x", "-c", "user.email=x@x.invalid"]
        for arguments in ("init -q", "add source docs", "commit -q --no-gpg-sign -m state"):
            subprocess.run([*git, *arguments.split()], check=True)

    def paired_places(self) -> list[Place]:
        report = measure(self.check("--format", "json", "--cache-dir", self.scratch / "cache"))
        return [
            Place(self.source / api["source"], self.docs / api["page"], api["name"].split(".")[-1])
            for api in json.loads(report.output)["apis"]
            if api["status"] == "paired"
        ]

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


def edit(file: Path, name: str) -> None:
    """Move every line down, and add a word to an API's docstring or first sentence."""
    text = file.read_text("utf-8")
    start, mark, addition = (
        (f"def {name}(", '"""', "New. ") if file.suffix == ".py" else (name, "。", "新。")
    )
    at = text.find(mark, max(text.find(start), 0)) + len(mark)
    file.write_text(f"\n{text[:at]}{addition}{text[at:]}", "utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--source", type=Path, required=True)
    parser.add_argument("--docs", type=Path, required=True)
    parser.add_argument("--preset", default="generic")
    parser.add_argument("--format", default="text", help="of the reports")
    parser.add_argument("--repeats", type=int, default=3, help="a time is the best of this many")
    parser.add_argument("--scale", type=int, default=10, help="copies in the scaling run")
    parser.add_argument("--edits", type=int, default=1000, help="made through the language server")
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

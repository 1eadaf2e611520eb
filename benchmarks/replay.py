"""Replay a repository's commits through the gate, as if each were a pull request.

    python benchmarks/replay.py REPOSITORY --paths FOLDER... --out FOLDER -- OPTIONS OF CHECK

It takes the newest commits of the first-parent line that change one of the folders, and checks each
in a clone of its own. For each it writes the diff, and apart from that the verdict, so that a judge
can say what the gate should have done without seeing what it did.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

SUFFIXES = ("py", "pyi", "rst", "md", "txt", "po")
VERDICTS = {0: "green", 1: "red"}


def git(folder: Path, *arguments: str) -> str:
    done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=True)
    return done.stdout.decode(errors="replace")


def verdict_on(clone: Path, commit: str, since: str, options: list[str]) -> dict[str, object]:
    git(clone, "checkout", "--quiet", "--force", commit)
    command = [sys.executable, "-m", "doclint", "check", since, "HEAD^", "--format", "json"]
    done = subprocess.run([*command, *options], cwd=clone, capture_output=True, check=False)
    findings = json.loads(done.stdout or "{}").get("findings", [])
    return {
        "commit": commit,
        "verdict": VERDICTS.get(done.returncode, "failed"),
        "findings": [
            f"{it['api']} ({it['where']}) {it['rule']}: {it['message']}"
            for it in findings
            if not it.get("companion")
        ],
        "errors": done.stderr.decode(errors="replace"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("repository", type=Path)
    parser.add_argument("--paths", nargs="+", required=True, help="the source and the docs")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--last", default="HEAD", help="the newest commit to take")
    parser.add_argument("--commits", type=int, default=100)
    parser.add_argument("--docs-only", action="store_true", help="the source lies elsewhere")
    own, options = sys.argv[1:], []
    if "--" in own:
        own, options = own[: own.index("--")], own[own.index("--") + 1 :]
    args = parser.parse_args(own)
    args.out.mkdir(parents=True, exist_ok=True)
    log = ["rev-list", "--first-parent", f"--max-count={args.commits}", args.last, "--"]
    commits = git(args.repository, *log, *args.paths).split()[::-1]
    verdicts = []
    with TemporaryDirectory() as folder:
        clone, since = Path(folder), "--docs-since" if args.docs_only else "--since"
        git(clone, "clone", "--quiet", "--shared", "--no-checkout", str(args.repository), ".")
        files = [f"{path}/**/*.{suffix}" for path in args.paths for suffix in SUFFIXES]
        git(clone, "sparse-checkout", "set", "--no-cone", *(f"/{it}" for it in files))
        for commit in commits:
            verdicts.append(verdict_on(clone, commit, since, options))
            diff = git(clone, "diff", "HEAD^", "HEAD", "--", *(f":(glob){it}" for it in files))
            (args.out / f"{commit[:10]}.diff").write_text(diff, "utf-8")
    (args.out / "verdicts.json").write_text(
        json.dumps(verdicts, ensure_ascii=False, indent=1), "utf-8"
    )
    print(dict(Counter(it["verdict"] for it in verdicts)))


if __name__ == "__main__":
    main()

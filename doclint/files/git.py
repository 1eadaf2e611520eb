"""The few git commands that are needed. None of them writes to the repository or the checkout."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from doclint.model.errors import DoclintError

# A git hook sets these for its own repository; the docs may be in another one.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR")


class GitEntry(NamedTuple):
    """A file, a symbolic link or a submodule in a commit."""

    mode: str
    object: str
    size: int


@dataclass(frozen=True)
class Repository:
    root: Path

    @classmethod
    def holding(cls, path: Path) -> Repository:
        """Raises `DoclintError` if `path` is in none."""
        folder = next(folder for folder in (path, *path.parents) if folder.is_dir())
        answer = _git(folder, ["rev-parse", "--show-toplevel"])
        if answer.returncode:
            cause = _complaint(answer)
            detail = "" if "not a git repository" in cause else f" that can be read: {cause}"
            raise DoclintError(f"{path} is not in a git repository{detail}")
        return cls(Path(os.fsdecode(answer.stdout.rstrip(b"\r\n"))).resolve())

    def commit(self, ref: str) -> str:
        """The id of the commit that `ref` names. `A...B` names the merge base of the two."""
        if "..." not in ref:
            return self._named_commit(ref)
        ends = [self._named_commit(end or "HEAD") for end in ref.split("...", 1)]
        answer = _git(self.root, ["merge-base", *ends])
        if answer.returncode:
            raise DoclintError(f"{ref!r} has no merge base in {self.root}{self._depth_advice()}")
        return answer.stdout.decode().strip()

    def fork_point(self, commit: str) -> str:
        """Where the checked-out branch left a commit's line; the commit, if that is not known."""
        answer = _git(self.root, ["merge-base", commit, "HEAD"])
        return commit if answer.returncode else answer.stdout.decode().strip()

    def _named_commit(self, ref: str) -> str:
        if not ref or ref.startswith(("-", "^")) or "\0" in ref:
            raise DoclintError(f"{ref!r} is not a git revision")
        # In two steps, because a suffix would become part of a search such as `:/words`.
        name = ref
        for suffix in ("", "^{commit}"):
            answer = _git(self.root, ["rev-parse", "--verify", "--quiet", name + suffix])
            if answer.returncode:
                raise DoclintError(
                    f"the git repository {self.root} has no revision {ref!r}{self._depth_advice()}"
                )
            name = answer.stdout.decode().strip()
        return name

    def _depth_advice(self) -> str:
        if _git(self.root, ["rev-parse", "--is-shallow-repository"]).stdout.strip() != b"true":
            return ""
        return (
            "; it is a shallow clone, so fetch more history "
            "(`git fetch --unshallow`, or `fetch-depth: 0` for actions/checkout)"
        )

    def entries(self, commit: str, folders: Sequence[str]) -> dict[str, GitEntry]:
        """Everything in a commit under the folders (all, if there are none), by its path."""
        listing = self._output(["ls-tree", "-r", "-l", "-z", "--full-tree", commit, "--", *folders])
        entries = {}
        for line in filter(None, listing.split(b"\0")):
            facts, _, path = line.partition(b"\t")
            mode, _, name, size = facts.decode().split()
            entries[os.fsdecode(path)] = GitEntry(mode, name, int(size) if size.isdigit() else 0)
        return entries

    def contents(self, objects: Sequence[str]) -> dict[str, bytes]:
        """The bytes of many files, from one process."""
        output = self._output(["cat-file", "--batch"], "".join(f"{name}\n" for name in objects))
        contents = {}
        position = 0
        for name in objects:
            start = output.index(b"\n", position) + 1
            size = output[position:start].split()[-1]
            if not size.isdigit():
                raise DoclintError(f"the git repository {self.root} lacks the object {name}")
            contents[name] = output[start : start + int(size)]
            position = start + int(size) + 1
        return contents

    def _output(self, arguments: Sequence[str], given: str = "") -> bytes:
        answer = _git(self.root, arguments, given)
        if answer.returncode:
            cause = _complaint(answer)
            if _git(self.root, ["config", "--get-regexp", r"^remote\..*\.promisor$"]).stdout:
                cause += (
                    "; it is a partial clone, and doclint fetches nothing: clone without --filter"
                )
            raise DoclintError(f"git {arguments[0]} failed in {self.root}: {cause}")
        return answer.stdout


def _git(
    folder: Path, arguments: Sequence[str], given: str = ""
) -> subprocess.CompletedProcess[bytes]:
    environment = {k: v for k, v in os.environ.items() if k not in _HOOK_VARIABLES}
    # With no protocol allowed, not even a partial clone goes to the network.
    environment |= {"LC_ALL": "C", "GIT_LITERAL_PATHSPECS": "1", "GIT_ALLOW_PROTOCOL": ""}
    try:
        return subprocess.run(
            ["git", *arguments],
            cwd=folder,
            env=environment,
            input=given.encode(),
            capture_output=True,
            check=False,
        )
    except OSError as error:
        raise DoclintError(f"git is needed to read a revision: {error.strerror}") from None


def _complaint(answer: subprocess.CompletedProcess[bytes]) -> str:
    lines = answer.stderr.decode("utf-8", "replace").strip().splitlines()
    return " ".join(line.strip().removeprefix("fatal: ") for line in lines[:4] if line.strip())

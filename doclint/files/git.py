"""The few git commands that are needed. None of them writes to the repository or the checkout."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from doclint.model.errors import DoclintError

_MOST_ARGUMENTS = 100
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
            if "not a git repository" in cause:
                raise DoclintError(f"{path} is not in a git repository", f"{path} 不在 git 仓库中")
            raise DoclintError(
                f"{path} is not in a git repository that can be read: {cause}",
                f"{path} 不在可读取的 git 仓库中：{cause}",
            )
        return cls(Path(os.fsdecode(answer.stdout.rstrip(b"\r\n"))).resolve())

    def commit(self, ref: str) -> str:
        """The id of the commit that `ref` names. `A...B` names the merge base of the two."""
        if "..." not in ref:
            return self._named_commit(ref)
        ends = [self._named_commit(end or "HEAD") for end in ref.split("...", 1)]
        answer = _git(self.root, ["merge-base", *ends])
        if answer.returncode:
            raise self._no_merge_base(ref)
        return answer.stdout.decode().strip()

    def fork_point(self, commit: str) -> str:
        """Where the checked-out branch left a commit's line; the commit, if they never met."""
        answer = _git(self.root, ["merge-base", commit, "HEAD"])
        if answer.returncode and self._is_shallow():
            raise self._no_merge_base(f"{commit[:12]}...HEAD")
        return commit if answer.returncode else answer.stdout.decode().strip()

    def has_commit(self, ref: str) -> bool:
        try:
            return bool(self._named_commit(ref))
        except DoclintError:
            return False

    def changed_since(self, commit: str) -> set[Path]:
        """The files that the working tree has added, changed or deleted since a commit."""
        names = self._output(["diff", "--name-only", "--no-renames", "-z", commit, "--"])
        return {self.root / os.fsdecode(name) for name in names.split(b"\0") if name}

    def superproject(self) -> Repository | None:
        """The repository of which this one is a submodule."""
        answer = _git(self.root, ["rev-parse", "--show-superproject-working-tree"])
        folder = os.fsdecode(answer.stdout.rstrip(b"\r\n"))
        return Repository(Path(folder).resolve()) if folder else None

    def _named_commit(self, ref: str) -> str:
        if not ref or ref.startswith(("-", "^")) or "\0" in ref:
            raise DoclintError(f"{ref!r} is not a git revision", f"{ref!r} 不是 git 版本")
        # In two steps, because a suffix would become part of a search such as `:/words`.
        name = ref
        for suffix in ("", "^{commit}"):
            answer = _git(self.root, ["rev-parse", "--verify", "--quiet", name + suffix])
            if answer.returncode:
                raise self._lack(
                    f"the git repository {self.root} has no revision {ref!r}",
                    f"git 仓库 {self.root} 中没有版本 {ref!r}",
                )
            name = answer.stdout.decode().strip()
        return name

    def _is_shallow(self) -> bool:
        return _git(self.root, ["rev-parse", "--is-shallow-repository"]).stdout.strip() == b"true"

    def _no_merge_base(self, ref: str) -> DoclintError:
        return self._lack(
            f"{ref!r} has no merge base in {self.root}", f"{self.root} 中找不到 {ref!r} 的合并基点"
        )

    def _lack(self, message: str, message_zh: str) -> DoclintError:
        """An error about history that is missing, with the likeliest cause."""
        if self._is_shallow():
            message += (
                "; it is a shallow clone, so fetch more history "
                "(`git fetch --unshallow`, or `fetch-depth: 0` for actions/checkout)"
            )
            message_zh += (
                "；这是浅克隆，请获取更多历史"
                "（`git fetch --unshallow`，或为 actions/checkout 设置 `fetch-depth: 0`）"
            )
        return DoclintError(message, message_zh)

    def entries(self, commit: str, folders: Sequence[str]) -> dict[str, GitEntry]:
        """Everything in a commit under the folders (all, if there are none), by its path."""
        listing = self._output(["ls-tree", "-r", "-l", "-z", "--full-tree", commit, "--", *folders])
        entries = {}
        for line in filter(None, listing.split(b"\0")):
            facts, _, path = line.partition(b"\t")
            mode, _, name, size = facts.decode().split()
            entries[os.fsdecode(path)] = GitEntry(mode, name, int(size) if size.isdigit() else 0)
        return entries

    def at_head(self, paths: Collection[str]) -> dict[str, bytes]:
        """The bytes of those of the files that the last commit has."""
        entries = self.entries("HEAD", list(paths) if len(paths) <= _MOST_ARGUMENTS else [])
        found = {
            path: it.object for path, it in entries.items() if path in paths and it.mode[:2] == "10"
        }
        contents = self.contents(list(found.values()))
        return {path: contents[name] for path, name in found.items()}

    def contents(self, objects: Sequence[str]) -> dict[str, bytes]:
        """The bytes of many files, from one process."""
        output = self._output(["cat-file", "--batch"], "".join(f"{name}\n" for name in objects))
        contents = {}
        position = 0
        for name in objects:
            start = output.index(b"\n", position) + 1
            size = output[position:start].split()[-1]
            if not size.isdigit():
                raise DoclintError(
                    f"the git repository {self.root} lacks the object {name}",
                    f"git 仓库 {self.root} 缺少对象 {name}",
                )
            contents[name] = output[start : start + int(size)]
            position = start + int(size) + 1
        return contents

    def _output(self, arguments: Sequence[str], given: str = "") -> bytes:
        answer = _git(self.root, arguments, given)
        if answer.returncode:
            cause = cause_zh = _complaint(answer)
            if _git(self.root, ["config", "--get-regexp", r"^remote\..*\.promisor$"]).stdout:
                cause += (
                    "; it is a partial clone, and doclint fetches nothing: clone without --filter"
                )
                cause_zh += "；这是部分克隆，而 doclint 不会联网获取：请在克隆时去掉 --filter"
            raise DoclintError(
                f"git {arguments[0]} failed in {self.root}: {cause}",
                f"在 {self.root} 中运行 git {arguments[0]} 失败：{cause_zh}",
            )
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
        raise DoclintError(
            f"git is needed to read a revision: {error.strerror}",
            f"读取历史版本需要 git：{error.strerror}",
        ) from None


def _complaint(answer: subprocess.CompletedProcess[bytes]) -> str:
    lines = answer.stderr.decode("utf-8", "replace").strip().splitlines()
    return " ".join(line.strip().removeprefix("fatal: ") for line in lines[:4] if line.strip())

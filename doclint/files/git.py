"""The few git commands that are needed. None of them changes the checkout or uses the network."""

from __future__ import annotations

import hashlib
import os
import subprocess
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from doclint.files.repositories import repository_of
from doclint.model.errors import DoclintError

_MOST_ARGUMENTS = 100
_SHA1_DIGITS = 40
# A git hook sets these for its own repository; the docs may be in another one.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR")


_LOG = ("log", "--first-parent", "-m", "--no-renames", "--no-follow", "--no-show-signature")


class GitEntry(NamedTuple):
    """A file, a symbolic link or a submodule in a commit."""

    mode: str
    object: str

    def is_blob_of(self, data: bytes) -> bool:
        algorithm = hashlib.sha1 if len(self.object) == _SHA1_DIGITS else hashlib.sha256
        return algorithm(b"blob %d\0%b" % (len(data), data)).hexdigest() == self.object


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
        merging = ["MERGE_HEAD"] * self.has_commit("MERGE_HEAD")
        answer = _git(self.root, ["merge-base", commit, "HEAD", *merging])
        if answer.returncode and self._is_shallow():
            raise self._no_merge_base(f"{commit[:12]}...HEAD")
        return commit if answer.returncode else answer.stdout.decode().strip()

    def has_commit(self, ref: str) -> bool:
        arguments = ["rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}"]
        return not _git(self.root, arguments).returncode

    def changed_since(self, commit: str) -> set[Path]:
        """The files that the working tree has added, changed or deleted since a commit."""
        return self._files(["diff", "--name-only", "--no-renames", "-z", commit, "--"])

    def untracked(self) -> set[Path]:
        """But for those that are ignored."""
        return self._files(["ls-files", "-z", "--others", "--exclude-standard"])

    def ignored(self, files: Collection[Path]) -> set[Path]:
        """At least those of the files that are ignored and not tracked."""
        names = [str(file) for file in files if repository_of(file.parent) == self.root]
        command = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--"]
        return self._files([*command, *_few(names)]) if names else set()

    def outside_sparse_checkout(self) -> set[Path]:
        lines = self._output(["ls-files", "-z", "-t"]).split(b"\0")
        return {self.root / os.fsdecode(line[2:]) for line in lines if line.startswith(b"S ")}

    def _files(self, arguments: Sequence[str]) -> set[Path]:
        return {self.root / os.fsdecode(it) for it in self._output(arguments).split(b"\0") if it}

    def adding(self, path: str) -> tuple[str, int] | None:
        """The last commit of the checked-out branch that added a file, and its time."""
        options = ["--diff-filter=A", "--format=%H %ct", "--max-count=1", "--no-patch"]
        found = _git(self.root, [*_LOG, *options, "HEAD", "--", path]).stdout.decode().split()
        return (found[0], int(found[1])) if found else None

    def changes(
        self, paths: Collection[str], limits: Sequence[str]
    ) -> Iterator[tuple[int, dict[str, str | None]]]:
        """From the newest on, each commit's time and the blobs that its files had before it."""
        options = ["--raw", "--no-abbrev", "-z", "--format=%x01%ct"]
        for commit in self._output([*_LOG, *options, *limits, "--", *_few(paths)]).split(b"\1")[1:]:
            time, *fields = (os.fsdecode(field).lstrip("\n") for field in commit.split(b"\0"))
            before = (
                (facts.split(), name)
                for facts, name in zip(fields[::2], fields[1::2], strict=False)
            )
            yield int(time), {name: it[2] if it[0][1:3] == "10" else None for it, name in before}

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
        listing = self._output(["ls-tree", "-r", "-z", "--full-tree", commit, "--", *folders])
        entries = {}
        for line in filter(None, listing.split(b"\0")):
            facts, _, path = line.partition(b"\t")
            mode, _, name = facts.decode().split()
            entries[os.fsdecode(path)] = GitEntry(mode, name)
        return entries

    def blobs(self, commit: str, paths: Collection[str]) -> dict[str, str]:
        """Of those of the files that a commit has."""
        entries = self.entries(commit, _few(paths)).items()
        return {path: it.object for path, it in entries if path in paths and it.mode[:2] == "10"}

    def at_head(self, paths: Collection[str]) -> dict[str, bytes]:
        """The bytes of those of the files that the last commit has."""
        found = self.blobs("HEAD", paths)
        contents = self.contents(list(found.values()))
        return {path: contents[name] for path, name in found.items()}

    def contents(self, objects: Sequence[str]) -> dict[str, bytes]:
        """The bytes of many files, from one process."""
        if not objects:
            return {}
        output = self._output(["cat-file", "--batch"], "".join(f"{name}\n" for name in objects))
        contents = {}
        position = 0
        for name in objects:
            start = output.index(b"\n", position) + 1
            size = output[position:start].split()[-1]
            if not size.isdigit():
                raise self._failure(
                    f"the git repository {self.root} lacks the object {name}",
                    f"git 仓库 {self.root} 缺少对象 {name}",
                )
            contents[name] = output[start : start + int(size)]
            position = start + int(size) + 1
        return contents

    def _output(self, arguments: Sequence[str], given: str = "") -> bytes:
        answer = _git(self.root, arguments, given)
        if answer.returncode:
            raise self._failure(
                f"git {arguments[0]} failed in {self.root}: {_complaint(answer)}",
                f"在 {self.root} 中运行 git {arguments[0]} 失败：{_complaint(answer)}",
            )
        return answer.stdout

    def _failure(self, message: str, message_zh: str) -> DoclintError:
        if _git(self.root, ["config", "--get-regexp", r"^remote\..*\.promisor$"]).stdout:
            message += (
                "; it is a partial clone, and doclint uses no network: "
                "`git diff --stat --merge-base REVISION` fetches the changed files"
            )
            message_zh += (
                "；这是部分克隆，而 doclint 不会联网："
                "`git diff --stat --merge-base 版本` 可获取有改动的文件"
            )
        return DoclintError(message, message_zh)


def _few(paths: Collection[str]) -> list[str]:
    """For a command line. Very many give way to none, which stands for all."""
    return list(paths) if len(paths) <= _MOST_ARGUMENTS else []


def _git(
    folder: Path, arguments: Sequence[str], given: str = ""
) -> subprocess.CompletedProcess[bytes]:
    environment = {k: v for k, v in os.environ.items() if k not in _HOOK_VARIABLES}
    # A partial clone may get a blob from a remote on this machine, but from no other.
    environment |= {"LC_ALL": "C", "GIT_LITERAL_PATHSPECS": "1", "GIT_ALLOW_PROTOCOL": "file"}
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

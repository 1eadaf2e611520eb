"""What a CI job has to know: where the two trees lie, and where doclint comes from."""

from __future__ import annotations

import json
import os
import re
import shlex
import subprocess
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, distribution, packages_distributions
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlparse
from urllib.request import url2pathname

from doclint.config.settings import Settings
from doclint.files.repositories import repository_of
from doclint.model.errors import DoclintError

COMPANION_VARIABLE = "DOCLINT_COMPANION_URL"
"""The CI variable for the other repository's address, if this machine does not know it."""

_DEPTH = 200
"""The other repository's last commits show which of its changes a translation follows."""


class DoclintOrigin(NamedTuple):
    url: str
    revision: str


@dataclass(frozen=True)
class CheckoutLayout:
    """Where the two trees lie, seen from the repository that gets the set-up."""

    top: Path
    folder: str
    """That of the configuration, from `top`."""
    side: str | None
    """The language that this repository holds, if it holds only one."""
    companions: dict[str, str | None]
    """For each other repository, its path from `top` and its address."""
    has_submodules: bool
    packages: list[str]

    def options(self, base: str) -> dict[str, str]:
        """Those of `doclint check` that compare with the revision `base` of this repository."""
        side = {"side": self.side} if self.side else {}
        if self.side == "zh" and not self.has_submodules:
            return side | {"docs-since": base}
        return side | {"since": base} | ({"docs-since": "HEAD"} if self.companions else {})

    def command(self, base: str, *more: str) -> str:
        config = f"cd {shlex.quote(self.folder)} && " * (self.folder != ".")
        options = [f"--{name} {value}" for name, value in self.options(base).items()]
        return config + " ".join(["doclint check", *options, *more])

    def clones(self) -> list[str]:
        """They work on a runner that still has the last job's clone, too."""
        commands = []
        for path, url in self.companions.items():
            git = f"git -C {shlex.quote(path)}"
            address = shlex.quote(url) if url else f'"${COMPANION_VARIABLE}"'
            commands += [
                f"git init --quiet {shlex.quote(path)}",
                f"{git} fetch --quiet --depth {_DEPTH} -- {address} HEAD",
                f"{git} checkout --quiet --force FETCH_HEAD",
            ]
        return commands


def checkout_layout(settings: Settings) -> CheckoutLayout:
    root = (settings.root or Path()).resolve()
    top = repository_of(root) or root

    def homes(paths: tuple[Path, ...]) -> set[Path]:
        resolved = [path.resolve() for path in paths]
        return {repository_of(p) or (top if p.is_relative_to(top) else p) for p in resolved}

    source, docs = homes(settings.sources), homes(settings.docs)
    others = {Path(os.path.relpath(it, top)).as_posix(): it for it in (source | docs) - {top}}
    submodules = {path for path in others if _git(top, "ls-files", "--stage", "--", path)}
    side = None
    if (others or settings.packages) and (top in source) != (top in docs):
        side = "en" if top in source else "zh"
    distributions = packages_distributions() if settings.packages else {}
    return CheckoutLayout(
        top,
        root.relative_to(top).as_posix(),
        side,
        {path: _remote(others[path]) for path in sorted(others) if path not in submodules},
        bool(submodules),
        [distributions.get(name, [name])[0] for name in settings.packages],
    )


def _git(folder: Path, *arguments: str) -> str:
    """Empty if it fails."""
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return ""
    return os.fsdecode(done.stdout).strip()


def _remote(repository: Path) -> str | None:
    is_top = repository_of(repository) == repository
    return _public(_git(repository, "config", "remote.origin.url")) if is_top else None


def _public(url: str) -> str | None:
    """The address as CI can use it: over HTTPS, without a user, a token or SSH's port."""
    if web := re.fullmatch(r"(https?://)(?:[^/]*@)?(\S+)", url):
        return web[1] + web[2]
    ssh = re.fullmatch(r"ssh://(?:[^/]*@)?([\w.-]+)(?::\d+)?/(\S+)", url)
    ssh = ssh or re.fullmatch(r"[\w.-]+@([\w.-]+):/?(\S+)", url)
    return f"https://{ssh[1]}/{ssh[2]}" if ssh else None


def doclint_origin(given: str | None) -> DoclintOrigin | None:
    if given:
        url, _, revision = given.removeprefix("git+").rpartition("@")
        if not re.fullmatch(r"\S+[/:]\S+", url) or not re.fullmatch(r"[\w./-]+", revision):
            raise DoclintError(
                f"--ci-from takes a git URL and a revision, as https://HOST/PATH@v1, not {given!r}",
                f"--ci-from 需要 git 地址和版本，如 https://主机/路径@v1，而不是 {given!r}",
            )
        return DoclintOrigin(_public(url) or url, revision)
    try:
        installed = json.loads(distribution("doclint").read_text("direct_url.json") or "{}")
    except PackageNotFoundError:
        return None
    address, commit = (
        _public(installed.get("url", "")),
        installed.get("vcs_info", {}).get("commit_id"),
    )
    if installed.get("url", "").startswith("file:") and "dir_info" in installed:
        checkout = Path(url2pathname(urlparse(installed["url"]).path))
        address, commit = _remote(checkout), _git(checkout, "rev-parse", "HEAD")
    return DoclintOrigin(address, commit) if address and commit else None

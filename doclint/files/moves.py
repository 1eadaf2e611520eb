"""Finding a folder's files in a commit that may have had the folder elsewhere."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path

from doclint.files.git import GitEntry, Repository
from doclint.files.trees import FolderTree

CHECKED_FILES = (".py", ".pyi", ".rst")


def entries_of(repository: Repository, commit: str, folder: Path) -> dict[str, GitEntry]:
    """What a commit has in a folder, by the paths from the repository's top that it has today."""
    inside = folder.relative_to(repository.root).as_posix()
    if inside == ".":
        return repository.entries(commit, [])
    entries = repository.entries(commit, [inside])
    if not folder.is_dir() or any(
        name == inside or name.endswith(CHECKED_FILES) for name in entries
    ):
        return entries
    everything = repository.entries(commit, [])
    gone = [
        n for n in everything if n.endswith(CHECKED_FILES) and not (repository.root / n).exists()
    ]
    former = _former_prefix(FolderTree(folder).paths(), gone)
    if former is None:
        return entries
    return {
        f"{inside}/{name.removeprefix(former)}": entry
        for name, entry in everything.items()
        if name.startswith(former)
    }


def _former_prefix(paths: Collection[str], gone: Collection[str]) -> str | None:
    """The folder, such as `doc/zh/`, from which at least half of a folder's files have come."""
    present = {path for path in paths if path.endswith(CHECKED_FILES)}
    votes = Counter(
        name[:cut]
        for name in gone
        for cut in (0, *(at + 1 for at, character in enumerate(name) if character == "/"))
        if name[cut:] in present
    )
    return next((top for top, count in votes.most_common(1) if 2 * count >= len(present)), None)

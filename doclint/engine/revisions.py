"""The source and the docs as they were at a git revision."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from doclint.config.loading import config_in, load_settings
from doclint.config.settings import Scope, Settings
from doclint.engine.opening import open_docs
from doclint.files.git import Repository
from doclint.files.repositories import repository_of
from doclint.files.revisions import RevisionTree, as_checked_out
from doclint.files.trees import FolderTree, JoinedTree, MemoryTree
from doclint.files.workspace import Workspace
from doclint.model.errors import DoclintError, InputError, joined
from doclint.model.files import Tree
from doclint.model.finding import Words
from doclint.model.text import TREES, File
from doclint.readers.source.opening import open_source

_TWO_REPOSITORIES = Words(
    "with two repositories, give --since for the source and --docs-since for the docs; "
    "HEAD stands for one that has not changed",
    "有两个仓库时，请用 --since 指定源码的版本，用 --docs-since 指定文档的版本；"
    "没有改动的一方写 HEAD",
)


def workspace_at(settings: Settings, scope: Scope) -> Workspace:
    """Today's folders as they were when the checked-out branch left the scope's revisions.

    With one revision for both, docs in a submodule go by their parent's. No revision, a wheel or an
    installed package gives today's tree.
    Raises `DoclintError` for an unknown revision or a folder outside any repository.
    """
    source_ref, docs_ref, one_ref = *map(scope.refs.get, TREES), not scope.docs_since
    source, docs = open_source(settings.sources, settings.packages), open_docs(settings.docs)
    homes = [repository_of(path.resolve()) for path in (*settings.sources, *settings.docs)]
    parents = frozenset(filter(None, [*homes, repository_of(settings.root or Path.cwd())]))
    try:
        source = tree_at(source, source_ref, forked=True, parents=parents)
        docs = tree_at(docs, docs_ref, forked=True, parents=parents if one_ref else ())
    except DoclintError as error:
        if docs_ref == source_ref and len(set(homes) - {None}) > 1:
            raise DoclintError(joined([error.words, _TWO_REPOSITORIES])) from None
        raise
    return Workspace(source, docs)


def file_at(path: Path, settings: Settings, scope: Scope) -> bytes:
    """A file at the revision of its own repository. Raises `InputError` if that lacks it."""
    top = repository_of(path.parent)
    in_docs = any(repository_of(folder.resolve()) == top for folder in settings.docs)
    ref = scope.refs.get("docs" if in_docs else "source") if top else None
    return tree_at(FolderTree(path.parent, [path.name]), ref, forked=True).read(path.name)


def committed(workspace: Workspace, files: Collection[File]) -> Workspace:
    """With these files as the last commit has them. A file that it lacks stays as it is."""
    wanted: dict[Path, dict[str, File]] = {}
    for tree, path in files:
        location = workspace.tree(tree).location(path)
        if top := location and repository_of(location.parent):
            wanted.setdefault(top, {})[location.relative_to(top).as_posix()] = tree, path
    contents: dict[File, bytes] = {}
    for top, own in wanted.items():
        with suppress(DoclintError):
            contents |= {own[name]: data for name, data in Repository(top).at_head(own).items()}
    return workspace.edited(contents)


def tree_at(
    tree: Tree, ref: str | None, *, forked: bool = False, parents: Collection[Path] = ()
) -> Tree:
    """With `forked`, what `ref` has gained since the checked-out branch left it is left out.

    A submodule of one of the repositories `parents` is taken as that one recorded it at `ref`.
    """
    if ref is not None and isinstance(tree, JoinedTree):
        return JoinedTree([tree_at(t, ref, forked=forked, parents=parents) for t in tree.trees])
    if ref is None or not isinstance(tree, FolderTree) or not tree.editable:
        return tree
    # Each folder may be a repository of its own.
    parts: list[Tree] = []
    for start in tree.only or ("",):
        repository = Repository.holding(tree.root / start)
        commit = _commit(repository, ref, forked, parents)
        part = RevisionTree(repository, commit, tree.root, start) if commit else MemoryTree({})
        if forked and tree.root.joinpath(start).is_dir():
            parts.append(as_checked_out(part, tree, repository))
        else:
            parts.append(part)
    return parts[0] if len(parts) == 1 else JoinedTree(parts)


def _commit(
    repository: Repository, ref: str, forked: bool, parents: Collection[Path]
) -> str | None:
    """None for a submodule that was not there yet."""
    is_nested = any(folder in parents for folder in repository.root.parents)
    parent = repository.superproject() if is_nested else None
    if parent is None:
        commit = repository.commit(ref)
        return repository.fork_point(commit) if forked else commit
    path = repository.root.relative_to(parent.root).as_posix()
    outer = _commit(parent, ref, forked, parents)
    entry = parent.entries(outer, [path]).get(path) if outer else None
    return repository.commit(entry.object) if entry else None


def aliases_at(settings: Settings, ref: str | None) -> dict[str, str]:
    """Those that the configuration had at a revision; today's, if that cannot be told."""
    config = config_in(settings.root) if settings.root else None
    if config and ref:
        with suppress(DoclintError, InputError), TemporaryDirectory(prefix="doclint-") as folder:
            tree = tree_at(FolderTree(config.parent, [config.name]), ref, forked=True)
            if (data := tree.read(config.name)) != config.read_bytes():
                Path(folder, config.name).write_bytes(data)
                return load_settings(Path(folder, config.name), config.parent).aliases
    return settings.aliases

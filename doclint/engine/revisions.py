"""The source and the docs as they were at a git revision."""

from doclint.config.settings import Settings
from doclint.engine.opening import open_docs
from doclint.files.git import Repository
from doclint.files.repositories import repository_of
from doclint.files.revisions import RevisionTree
from doclint.files.trees import FolderTree, JoinedTree
from doclint.files.workspace import Workspace
from doclint.model.errors import DoclintError
from doclint.model.files import Tree
from doclint.readers.source.opening import open_source

_TWO_REPOSITORIES = (
    "with two repositories, give --since for the source and --docs-since for the docs; "
    "HEAD stands for one that has not changed"
)


def workspace_at(settings: Settings, source_ref: str | None, docs_ref: str | None) -> Workspace:
    """Today's folders as they were when the checked-out branch left these revisions.

    No ref, a wheel or an installed package gives today's tree.
    Raises `DoclintError` for an unknown revision or a folder outside any repository.
    """
    source, docs = open_source(settings.sources, settings.packages), open_docs(settings.docs)
    try:
        return Workspace(
            tree_at(source, source_ref, forked=True), tree_at(docs, docs_ref, forked=True)
        )
    except DoclintError as error:
        homes = {repository_of(path.resolve()) for path in (*settings.sources, *settings.docs)}
        if source_ref == docs_ref and len(homes - {None}) > 1:
            raise DoclintError(f"{error}\n{_TWO_REPOSITORIES}") from None
        raise


def tree_at(tree: Tree, ref: str | None, *, forked: bool = False) -> Tree:
    """With `forked`, what `ref` has gained since the checked-out branch left it is left out."""
    if ref is not None and isinstance(tree, JoinedTree):
        return JoinedTree([tree_at(part, ref, forked=forked) for part in tree.trees])
    if ref is None or not isinstance(tree, FolderTree) or not tree.editable:
        return tree
    # Each folder may be a repository of its own.
    parts = []
    for start in tree.only or ("",):
        repository = Repository.holding(tree.root / start)
        commit = repository.commit(ref)
        commit = repository.fork_point(commit) if forked else commit
        parts.append(RevisionTree(repository, commit, tree.root, start))
    return parts[0] if len(parts) == 1 else JoinedTree(parts)

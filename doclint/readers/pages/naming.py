"""What a page's path says of the API that it is about."""

from __future__ import annotations

from doclint.readers.pages.layout import PageLayout


def name_from_path(path: str, label: str, layout: PageLayout) -> str:
    """`pkg/linalg/norm_cn.rst` and `any/pkg.linalg.norm.rst` both give `pkg.linalg.norm`.

    The docs folder may be given above or below the package's; a label shows where that is.
    """
    *folders, file = path.split("/")
    stem = next((file.removesuffix(s) for s in layout.suffixes if file.endswith(s)), file)
    stem, label = stem.removesuffix(layout.twin_suffix), label.removesuffix(layout.twin_suffix)
    if "." in stem:
        return stem
    parts = [*folders, stem]
    if layout.label_prefix and label.startswith(layout.label_prefix):
        words = label.removeprefix(layout.label_prefix)
        for start in range(len(parts)):
            if words == "_".join(parts[start:]):
                return ".".join(parts[start:])
        if words.endswith(tail := "_" + "_".join(parts)):
            return ".".join([*words.removesuffix(tail).split("_"), *parts])
    return ".".join(parts)


def qualify(name: str, module: str, page_name: str) -> str:
    """The full name of what a directive outside any class declares."""
    if module:
        whole = "." in name and name.partition(".")[0] == module.partition(".")[0]
        return name if whole else f"{module}.{name}"
    if "." in name:
        return name
    folder = page_name.rpartition(".")[0]
    return f"{folder}.{name}" if folder else name

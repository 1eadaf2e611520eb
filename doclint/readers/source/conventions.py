"""The `[source]` table of a preset."""

from dataclasses import dataclass

from doclint.model.preset import Preset


@dataclass(frozen=True)
class PatchedClass:
    """Python functions that become the methods of a native class when the library starts."""

    onto: str
    nested_in: tuple[str, ...] = ()
    listed_in: tuple[str, ...] = ()


@dataclass(frozen=True)
class DtypeCheck:
    """The arguments, counted from 0, of a function that refuses all but some dtypes."""

    value: int
    dtypes: int


@dataclass(frozen=True)
class SourceConventions:
    """Each key is explained in `generic.source.toml`."""

    private_modules: tuple[str, ...]
    ignored_stubs: tuple[str, ...]
    wrappers: tuple[str, ...]
    documenters: tuple[str, ...]
    signature_changers: tuple[str, ...]
    properties: tuple[str, ...]
    dataclasses: tuple[str, ...]
    plain_bases: tuple[str, ...]
    patches: tuple[PatchedClass, ...]
    dtype_checks: dict[str, DtypeCheck]


def conventions(preset: Preset) -> SourceConventions:
    return preset.table("source", SourceConventions)

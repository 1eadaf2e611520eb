"""Finding a preset by its name or path, and laying it over the one that it extends."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from doclint.config.plugins import preset_folders
from doclint.files.access import HIDDEN, Access, Forbidden
from doclint.files.toml import read_toml
from doclint.model.errors import DoclintError, unknown_name
from doclint.model.finding import Words
from doclint.model.preset import Preset, Table, merged_tables
from doclint.model.validation import validated

BASE = "generic"
_OPEN_TABLES = ("severity", "glossary", "plugin")


def preset_names() -> list[str]:
    return sorted(_installed())


@cache
def _installed() -> dict[str, list[Path]]:
    """The files of each preset: `NAME/*.toml`, or `NAME.toml` with any `NAME.*.toml`."""
    parts: dict[str, list[Path]] = {}
    for folder in preset_folders():
        for file in sorted([*folder.glob("*.toml"), *folder.glob("*/*.toml")]):
            name = file.relative_to(folder).parts[0].partition(".")[0]
            parts.setdefault(name, []).append(file)
    return parts


def load_preset(name: str, access: Access | None = None) -> Preset:
    """An installed preset by its name, or the user's own by the path of its TOML file."""
    if name in _installed():
        return _load_installed(name)
    return Preset(name, _load(name, Path(), (), access or Access.around(Path(), [Path(name)])))


@cache
def _load_installed(name: str) -> Preset:
    return Preset(name, _load(name, Path(), (), None))


def _own_file(path: Path, access: Access | None) -> Path:
    """A hidden file of another program is refused without a word of what it holds."""
    if access:
        access.read_own(path)
        known = {*_load_installed(BASE).data, *_OPEN_TABLES, "extends", "replace"}
        if access.hides(path) and not read_toml(path).keys() <= known:
            raise Forbidden(path, HIDDEN)
    return path.resolve()


def _load(name: str, folder: Path, chain: tuple[Path, ...], access: Access | None) -> Table:
    files = _installed().get(name)
    if files is None:
        if not name.endswith(".toml"):
            raise DoclintError(unknown_name(Words("preset", "预设"), name, _installed()))
        files = [_own_file(folder / name, access)]
    if files[0] in chain:
        raise DoclintError(
            f"{files[0]}: the preset extends itself", f"{files[0]}: 预设扩展了它自己"
        )
    own: Table = {}
    for file in files:
        own = merged_tables(own, read_toml(file))
    if name == BASE:
        return own
    place = str(files[-1])
    parent = validated(str, own.pop("extends", BASE), f"{place}: extends")
    replaced = validated(tuple[str, ...], own.pop("replace", ()), f"{place}: replace")
    if parent in _installed() and parent != name:
        inherited = _load_installed(parent).data
    else:
        inherited = _load(parent, files[0].parent, (*chain, files[0]), access)
    _check_keys(own, inherited, place)
    for dotted in replaced:
        inherited = _emptied(inherited, dotted.split("."), place)
    return merged_tables(inherited, own)


def _check_keys(own: Table, inherited: Table, place: str) -> None:
    for name, table in own.items():
        if name not in inherited and name not in _OPEN_TABLES:
            valid = [*inherited, *_OPEN_TABLES, "extends", "replace"]
            raise DoclintError(unknown_name(Words("key", "键"), name, valid).at(place))
        if not isinstance(table, dict):
            raise DoclintError(f"{place}: {name} must be a table", f"{place}: {name} 必须是表")
        for key, value in table.items() if name not in _OPEN_TABLES else ():
            if key not in inherited[name]:
                raise DoclintError(
                    unknown_name(Words("key", "键"), key, inherited[name]).at(f"{place}: [{name}]")
                )
            usual = inherited[name][key]
            if type(value) is not type(usual) and (type(value), type(usual)) != (int, float):
                raise DoclintError(
                    f"{place}: {name}.{key} must be a {type(usual).__name__}",
                    f"{place}: {name}.{key} 必须是 {type(usual).__name__}",
                )


def _emptied(table: Table, keys: list[str], place: str) -> Table:
    key, *rest = keys
    value = table.get(key)
    if not isinstance(value, dict if rest else list | dict):
        raise DoclintError(
            unknown_name(Words("list or table", "列表或表"), key, table).at(f"{place}: replace")
        )
    return {**table, key: _emptied(table[key], rest, place) if rest else type(table[key])()}

from dataclasses import dataclass

import pytest

from doclint.config.presets import load_preset, preset_names
from doclint.model.errors import DoclintError
from projects import write


@dataclass(frozen=True)
class House:
    words: tuple[str, ...] = ()
    max_length: int = 0


def load(folder, text, **others):
    write(folder, {"own.toml": text, **{f"{name}.toml": t for name, t in others.items()}})
    return load_preset(str(folder / "own.toml"))


def test_built_in_presets():
    assert preset_names() == ["bilingual", "generic", "mindspore", "paddle"]


def test_lists_grow_and_values_are_overridden(tmp_path):
    base = 'extends = "paddle"\n[plugin.house]\nwords = ["a"]\nmax-length = 1\n'
    own = 'extends = "base.toml"\n[plugin.house]\nwords = ["b"]\nmax-length = 2\n'
    preset = load(tmp_path, own, base=base)
    assert preset.table("plugin.house", House) == House(("a", "b"), 2)
    assert preset.data["glossary"] == load_preset("paddle").data["glossary"]


def test_replace_starts_a_list_afresh(tmp_path):
    own = 'extends = "base.toml"\nreplace = ["plugin.house.words"]\nplugin.house.words = ["b"]'
    preset = load(tmp_path, own, base='plugin.house.words = ["a"]')
    assert preset.table("plugin.house", House).words == ("b",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "padle"', "did you mean 'paddle'"),
        ('extends = "own.toml"', "extends itself"),
        ('extends = "absent.toml"', "absent.toml: No such file"),
        ("extends = 1", "must be a string"),
        ("[glosary]", "did you mean 'glossary'"),
        ("glossary = 1", "must be a table"),
        ('replace = ["glosary"]', "did you mean 'glossary'"),
        ("[glossary", "line 1|end of document"),
        ("plugin.house.wrods = []", "did you mean 'words'"),
        ("plugin.house.words = [1]", "must be a string"),
    ],
)
def test_broken_preset_names_the_cause(tmp_path, text, message):
    with pytest.raises(DoclintError, match=message):
        load(tmp_path, text).table("plugin.house", House)

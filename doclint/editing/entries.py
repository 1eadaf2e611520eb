"""Writing an entry of a parameter list, for fixes, drafts and new pages alike."""

from typing import Literal, NamedTuple

from doclint.model.preset import Preset
from doclint.model.text import Side


class EntryForm(NamedTuple):
    """How a list lays out its entries."""

    style: Literal["brackets", "field", "numpy"]
    opening: str = ""
    """A bullet with its spaces, or a field's name such as `:param`."""
    separator: str = ": "
    is_bold: bool = False
    in_docstring: bool = False

    def lines(self, name: str, details: str, text: str) -> list[str]:
        """`name` has its stars, and `text` is the first line of the description."""
        if self.style == "field":
            return [f"{self.opening} {name}: {text}", *[f":type {name}: {details}"] * bool(details)]
        if self.style == "numpy":
            return [f"{name} : {details}" if details else name, f"    {text}"]
        if self.is_bold or not self.in_docstring:
            name = name.replace("*", r"\*")
        name = f"**{name}**" if self.is_bold else name
        return [f"{self.opening}{name}{f' ({details})' * bool(details)}{self.separator}{text}"]

    def details(self, type_: str | None, is_optional: bool, side: Side, preset: Preset) -> str:
        """The type and the optional marker."""
        words = preset.data["parameters"]
        # In a docstring, Sphinx's napoleon would take a marker that stands alone for the type.
        is_marked = is_optional and (type_ or not self.in_docstring)
        comma: str = words["optional-comma"][side]
        return comma.join(filter(None, [type_, words["optional-marker"][side] * bool(is_marked)]))


IN_DOCSTRING = EntryForm("brackets", in_docstring=True)
ON_PAGE = EntryForm("brackets", "- ", " - ", is_bold=True)

"""Fields and content controls: the places that a Word file marks for input."""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby

from klausel.reading.assembly import Input, Run, blank, tick_box
from klausel.reading.numerals import integer
from klausel.reading.word.markup import W14, Element, W, child, switch, value

_MERGE_NAME = re.compile(r'\s*\w+\s+(?:"([^"]*)"|(\S+))')
_SHORTEST_LINE = 5
_NOT_INPUT = ("docPartObj", "docPartList", "group", "picture", "bibliography", "citation", "equation")


@dataclass(slots=True)
class Field:
    """A field between its begin and its end. Word shows its result, never its instruction."""

    runs: list[Run]
    """The runs of the paragraph in which it begins."""
    start: int
    form: Element | None = None
    instruction: list[str] = field(default_factory=list)
    in_result: bool = False

    @property
    def kind(self) -> str:
        return "".join("".join(self.instruction[:20]).split(maxsplit=1)[:1]).upper()

    def close(self) -> None:
        """Puts what the reader sees in place of the stored result."""
        self.runs[self.start :] = self._shown(self.runs[self.start :])

    def _shown(self, result: list[Run]) -> list[Run]:
        name = value(self.form, "name") or ""
        text = "".join(run.text for run in result).strip()
        instruction = "".join(self.instruction)
        match self.kind:
            case "FORMCHECKBOX":
                box = child(self.form, "checkBox")
                return [tick_box(switch(box, "checked", switch(box, "default")), name)]
            case "FORMDROPDOWN":
                return [Run(_chosen_entry(child(self.form, "ddList")), input=Input(name, filled=True))]
            case "FORMTEXT":
                prompt = (value(child(self.form, "textInput"), "default") or "").strip()
                return _marked(result, name, text != prompt and bool(text.strip("._…")))
            case "MERGEFIELD":
                named = _MERGE_NAME.match(instruction)
                return _marked(result, (named[1] or named[2] or "") if named else "", not text.startswith("«"))
            case "MACROBUTTON" if not text:
                return _marked([Run("".join(instruction.split(maxsplit=2)[2:]).strip())], "", False)
        return result


def _chosen_entry(choices: Element | None) -> str:
    entries = [] if choices is None else [entry.get(f"{W}val", "") for entry in choices.iter(f"{W}listEntry")]
    chosen = integer(value(choices, "result") or value(choices, "default"), 0)
    return entries[chosen] if chosen < len(entries) else ""


def _marked(result: list[Run], name: str, filled: bool) -> list[Run]:
    if not any(run.text.strip() for run in result):
        return [blank(name)]
    mark = Input(name, filled=filled)
    return [replace(run, input=mark) for run in result]


def content_control(properties: Element | None) -> Input | None:
    """None for a control that only groups or builds content."""
    if properties is None:
        return Input(filled=True)
    if any(child(properties, name) is not None for name in _NOT_INPUT):
        return None
    name = value(properties, "tag") or value(properties, "alias") or ""
    if name.startswith("goog_rdk"):  # Google Docs wraps every suggestion and comment in such a control.
        return None
    box = properties.find(f"{W14}checkbox")
    if box is not None:
        return Input(name, "checkbox", any(e.get(f"{W14}val", "1") in ("1", "true") for e in box.iter(f"{W14}checked")))
    return Input(name, filled=not switch(properties, "showingPlcHdr"))


def with_drawn_lines(runs: list[Run], ruled_tabs: bool) -> list[Run]:
    """Shows underlined space and a ruled tab at the end as the blanks that they are in print."""
    shown: list[Run] = []
    for underlined, alike in groupby(runs, lambda run: run.underlined):
        group = list(alike)
        text = "".join(run.text for run in group) if underlined else ""
        is_line = text.isspace() and ("\t" in text or len(text) >= _SHORTEST_LINE)
        shown += [Run(" "), blank(), Run(" ")] if is_line else group
    if ruled_tabs and shown and shown[-1].text == "\t":
        shown[-1:] = [Run(" "), blank()]
    return shown

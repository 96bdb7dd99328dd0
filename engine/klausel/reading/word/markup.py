"""WordprocessingML's names, and its ways of stating a value."""

from lxml.etree import _Element

Element = _Element
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"
_VALUE = f"{W}val"
_OFF = ("0", "false", "off", "none")


def child(parent: Element | None, name: str) -> Element | None:
    return None if parent is None else next(parent.iterchildren(W + name), None)


def value(parent: Element | None, name: str) -> str | None:
    element = child(parent, name)
    return None if element is None else element.get(_VALUE, "")


def switch(parent: Element | None, name: str, inherited: bool = False) -> bool:
    element = child(parent, name)
    return inherited if element is None else is_on(element)


def is_on(element: Element) -> bool:
    return element.get(_VALUE) not in _OFF

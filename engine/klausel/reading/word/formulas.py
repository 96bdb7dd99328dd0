"""Word's equations on one line, since a fraction without its bar would read as another number."""

from klausel.reading.word.markup import Element, W

MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"


def linear(element: Element) -> str:
    if element.tag == f"{MATH}t":
        return element.text or ""
    parts = [linear(part) for part in element.iterchildren("*") if _is_content(part)]
    if element.tag in (f"{MATH}f", f"{MATH}sSup"):
        sign = "/" if element.tag == f"{MATH}f" else "^"
        return sign.join(part if part.isalnum() else f"({part})" for part in parts)
    return f"({'; '.join(parts)})" if element.tag == f"{MATH}d" else "".join(parts)


def _is_content(element: Element) -> bool:
    return not element.tag.endswith("Pr") and element.tag != f"{W}del"

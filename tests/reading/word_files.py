"""Builds Word files from snippets of their XML."""

from zipfile import ZIP_DEFLATED, ZipFile

MAIN = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="{MAIN}" xmlns:r="{RELATIONS}" xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"


def r(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*content, properties=""):
    runs = "".join(part if part.startswith("<") else r(part) for part in content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def cell(content, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{content if content.startswith('<') else p(content)}</w:tc>"


def row(*cells):
    return f"<w:tr>{''.join(cells)}</w:tr>"


def table(*rows):
    return f"<w:tbl>{''.join(rows)}</w:tbl>"


def control(content, properties=""):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def field_mark(step, form=""):
    return f'<w:r><w:fldChar w:fldCharType="{step}"><w:ffData>{form}</w:ffData></w:fldChar></w:r>'


def field(instruction, result="", form=""):
    code = f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    return field_mark("begin", form) + code + field_mark("separate") + result + field_mark("end")


def _relations(targets):
    links = "".join(f'<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{to}"/>' for kind, to in targets)
    return (
        f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{links}</Relationships>'
    )


def write_word(path, body, *, content_type=DOCX, prologue="", namespaces=NAMESPACES, **parts):
    """Each further keyword names a part, such as `styles`, and gives what its root holds, or its bytes."""
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr(
            "[Content_Types].xml",
            '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
            f'<Override PartName="/word/document.xml" ContentType="{content_type}"/></Types>',
        )
        archive.writestr("_rels/.rels", _relations([("officeDocument", "word/document.xml")]))
        archive.writestr(
            "word/document.xml", f"{prologue}<w:document {namespaces}><w:body>{body}</w:body></w:document>"
        )
        # Word opens a file whose picture has gone missing.
        archive.writestr(
            "word/_rels/document.xml.rels", _relations([("image", "NULL"), *((k, f"{k}.xml") for k in parts)])
        )
        for kind, content in parts.items():
            xml = content if isinstance(content, bytes) else f"<w:{kind} {namespaces}>{content}</w:{kind}>"
            archive.writestr(f"word/{kind}.xml", xml)
    return path

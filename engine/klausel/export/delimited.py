"""The table of contracts as CSV, in the form that Excel expects in the chosen language."""

import csv
from datetime import date
from io import StringIO

from klausel.export.request import Request
from klausel.export.table import Cell, contract_table

_FORMULA_STARTS = ("=", "+", "-", "@")


def render(request: Request) -> bytes:
    table, file = contract_table(request), StringIO()
    writer = csv.writer(file, delimiter=request.say(",", ";"))
    writer.writerows([_written(cell, request) for cell in row] for row in (table.headings, *table.rows))
    # Without the byte order mark, Excel takes UTF-8 for the Windows code page.
    return file.getvalue().encode("utf-8-sig", "replace")


def _written(cell: Cell, request: Request) -> str:
    match cell:
        case None:
            return ""
        case str():
            # CSV has no types; a leading apostrophe keeps a spreadsheet from running the text.
            return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
        case date():
            return cell.strftime(request.say("%Y-%m-%d", "%d.%m.%Y"))
        case _:
            return str(cell).replace(".", request.say(".", ","))

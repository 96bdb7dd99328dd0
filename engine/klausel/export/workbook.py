"""The table of contracts, and that of their findings, as an Excel workbook."""

from datetime import date
from decimal import Decimal
from io import BytesIO

from xlsxwriter import Workbook

from klausel.export.request import Request
from klausel.export.table import Table, contract_table, findings_table
from klausel.export.wording import xml_safe

_NARROWEST, _WIDEST = 11, 50


def render(request: Request) -> bytes:
    file = BytesIO()
    # In memory, so that no temporary file holds contract text.
    with Workbook(file, {"in_memory": True}) as workbook:
        for table in (contract_table(request), findings_table(request)):
            _add_sheet(workbook, table, request.say("yyyy-mm-dd", "dd.mm.yyyy"))
    return file.getvalue()


def _add_sheet(workbook: Workbook, table: Table, date_pattern: str) -> None:
    sheet = workbook.add_worksheet(table.name)
    heading, text, day, money = map(
        workbook.add_format,
        ({"bold": True, "bottom": 1}, {"num_format": "@"}, {"num_format": date_pattern}, {"num_format": "#,##0.00"}),
    )
    for column, name in enumerate(table.headings):
        sheet.write_string(0, column, name, heading)
        longest = max(len(str(row[column] or "")) for row in (table.headings, *table.rows))
        sheet.set_column(column, column, min(max(longest + 3, _NARROWEST), _WIDEST))
    for row, cells in enumerate(table.rows, 1):
        for column, cell in enumerate(cells):
            match cell:
                case None | "":
                    pass
                case str():
                    # Unlike `write`, this never makes a formula or a link.
                    sheet.write_string(row, column, xml_safe(cell), text)
                case date():
                    sheet.write_datetime(row, column, cell, day)
                case _:
                    sheet.write_number(row, column, cell, money if isinstance(cell, Decimal) else None)
    sheet.freeze_panes(1, 1)
    if table.headings:
        sheet.autofilter(0, 0, len(table.rows), len(table.headings) - 1)

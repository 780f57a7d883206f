import inspect
import io
import re
import warnings

import pytest
from openpyxl import Workbook

from generalizzare.tables import TableWarning, read_table, table_report

ARGUMENT = re.compile(
    "|".join(f"{p}=" for p in inspect.signature(read_table).parameters)
)


@pytest.fixture
def read():
    """Read text or bytes. A warning fails the test unless `warns` expects it.

    Whatever the warning, only its advice may name an argument.
    """

    def read(content, warns=None, **options):
        data = content.encode() if isinstance(content, str) else content
        if warns:
            with pytest.warns(TableWarning, match=warns):
                table = read_table(data, **options)
            for doubt in table_report(table).warnings:
                assert not ARGUMENT.search(doubt.without_arguments)
            return table
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            return read_table(data, **options)

    return read


@pytest.fixture
def column(read):
    """Read the given cells as the column `x` of a semicolon-separated file."""

    def column(*cells, **options):
        rows = "".join(f"r{i};{cell}\n" for i, cell in enumerate(cells))
        return read("id;x\n" + rows, **options)["x"]

    return column


@pytest.fixture
def xlsx():
    """The bytes of a workbook with the given sheets and number formats."""

    def xlsx(formats=None, **sheets):
        book = Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
            for address, style in (formats or {}).items():
                sheet[address].number_format = style
        buffer = io.BytesIO()
        book.save(buffer)
        return buffer.getvalue()

    return xlsx

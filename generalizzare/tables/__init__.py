"""La lettura di CSV e fogli di calcolo così come vengono salvati davvero."""

from generalizzare.tables.paths import find_file
from generalizzare.tables.reader import read_table
from generalizzare.tables.report import TableWarning, table_report

__all__ = ["TableWarning", "find_file", "read_table", "table_report"]

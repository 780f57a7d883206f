"""La lettura di CSV e fogli di calcolo così come vengono salvati davvero."""

from generalizzare.tables.cells import Refusal as Refusal
from generalizzare.tables.opening.paths import find_file
from generalizzare.tables.reader import read_table
from generalizzare.tables.report import Doubt as Doubt
from generalizzare.tables.report import TableWarning, as_written, table_report
from generalizzare.tables.report import check_name as check_name
from generalizzare.tables.report import listed as listed
from generalizzare.tables.report import quote as quote
from generalizzare.tables.report import some as some

__all__ = ["TableWarning", "as_written", "find_file", "read_table", "table_report"]

"""What a teacher grades with: a Moodle question bank, and printable exams."""

from generalizzare.editions.assessment.exams import write_exams
from generalizzare.editions.assessment.moodle import write_moodle

__all__ = ["write_exams", "write_moodle"]

"""Game records: a header, then one move a line."""

from rulespec.record import Record
from rulespec.records.reading import MOST_RECORD, load_record, read_kept_record, read_record
from rulespec.records.writing import write_record

__all__ = [
    "MOST_RECORD",
    "Record",
    "load_record",
    "read_kept_record",
    "read_record",
    "write_record",
]

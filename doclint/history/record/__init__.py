"""The review record: which texts were confirmed to agree, by a person or by a model."""

from doclint.engine.texts import PlaceStatements, Statement, places_of
from doclint.history.record.accepting import RecordUpdate, accept_places
from doclint.history.record.file import Objection, Record, Verdict, record_path
from doclint.history.record.findings import can_accept

__all__ = [
    "Objection",
    "PlaceStatements",
    "Record",
    "RecordUpdate",
    "Statement",
    "Verdict",
    "accept_places",
    "can_accept",
    "places_of",
    "record_path",
]

"""The review record: which texts were confirmed to agree, by a person or by a model."""

from doclint.engine.record.accepting import RecordUpdate, accept_places
from doclint.engine.record.file import Objection, Record, Verdict, record_path
from doclint.engine.record.findings import can_accept
from doclint.engine.record.texts import PlaceStatements, Statement, places_of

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

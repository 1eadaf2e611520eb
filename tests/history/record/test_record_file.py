import pytest

from doclint.compare.changes.statements import places_of
from doclint.compare.changes.unit_history import Objection, Verdict
from doclint.config.settings import Settings
from doclint.history.record.accepting import RecordUpdate
from doclint.history.record.file import Record, record_path
from doclint.model.errors import DoclintError
from doclint.testing import check_files
from projects import function, page, write


@pytest.fixture
def record(tmp_path):
    report = check_files({"lib/__init__.py": function("f")}, {"lib/f_cn.rst": page("f")})
    record = Record(tmp_path / "record")
    update = RecordUpdate(report, record)
    update.record_texts({})
    update.accept([("lib.f", "axis")])
    objection = Objection("input", "输入", "both", 'a "b"\n', "甲")
    record.set_verdict(places_of(report.apis[0])["x"], Verdict("small", (objection,)))
    record.save()
    return record


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_it_is_read_back_however_it_was_saved_or_merged(record, encoding):
    lines = record.path.read_text("utf-8").splitlines()
    record.path.write_bytes("\r\n".join(lines[::-1] + lines).encode(encoding))
    assert Record.load(record.path) == record


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"api": "lib.f", "wh', "not valid JSON"),
        ('{"version": 2}', "upgrade doclint"),
        ("[]", "no entry"),
        ("7", "no entry"),
        ('{"api": "a", "where": "b", "page": "c", "en": "text", "zh": []}', "no entry"),
        ('{"api": "a", "where": "b", "digest": "c", "model": "m", "objections": [1]}', "no entry"),
        pytest.param("[" * 100_000, "no entry|not valid JSON", id="deep"),
    ],
)
def test_a_broken_line_is_named(record, line, cause):
    record.path.write_text(f"\n{line}\n{record.path.read_text('utf-8')}", "utf-8")
    with pytest.raises(DoclintError, match=f"record:2: .*({cause})"):
        Record.load(record.path)


def test_it_is_found_at_the_top_of_the_other_repository(tmp_path):
    write(tmp_path, {"code/.git/HEAD": "", "site/.git/HEAD": "", "doclint-record.jsonl": ""})
    settings = Settings(docs=(tmp_path / "site/api",), root=tmp_path / "code")
    assert record_path(settings) == tmp_path / "code/doclint-record.jsonl"
    write(tmp_path, {"site/doclint-record.jsonl": ""})
    assert record_path(settings) == tmp_path / "site/doclint-record.jsonl"


def test_an_emptied_file_does_not_pass_for_one_without_debts(record):
    record.path.write_text("")
    with pytest.raises(DoclintError, match="the file is empty"):
        Record.load(record.path)

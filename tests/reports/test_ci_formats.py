"""The formats for CI systems, on a hand-built report whose text is as awkward as can be."""

import csv
import io
import json
from dataclasses import replace
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from doclint.config.plugins import installed_rules
from doclint.config.settings import Settings
from doclint.files.trees import FolderTree
from doclint.files.workspace import Workspace
from doclint.model.finding import Edit, Finding, Fix, Words
from doclint.model.report import Api, Report
from doclint.model.text import Span
from doclint.reports.formats import render
from doclint.reports.markdown_text import prose
from projects import write

FORMATS = ["sarif", "github", "gitlab", "junit", "markdown", "csv"]
PAGE = "中文 a,b.rst"
ZH, EN = Span("zh", PAGE, 2, 6, 2, 7), Span("en", "lib/m.py", 1, 9, 2, 3)
FINDING = Finding(
    rule="unreadable-file",
    kind="default",
    severity="error",
    api="lib.f",
    where="axis",
    side="zh",
    message="the default is `1`",
    advice="write `0`",
    message_zh="默认值写成了 `1`",
    advice_zh="请改为 `0`",
    locations=(ZH, EN),
    fix=Fix((Edit(ZH, "0\n"),), safe=True),
)
AWKWARD = "=1+1 <b>&\x1b[2J\x00\uffff\udcff 5%\r\n::error::x {0} [a](b) @team #12"


@pytest.fixture
def report(tmp_path, monkeypatch):
    """The source and the docs are in two repositories, side by side in the current folder."""
    files = {
        "code/.git/HEAD": "",
        "code/python/lib/m.py": "def f(axis=0):\n    pass\n",
        "site/.git": "gitdir: elsewhere",
        f"site/api/{PAGE}": "```\r\n默认值为 1。\r\n",
    }
    monkeypatch.chdir(write(tmp_path, files))
    workspace = Workspace(FolderTree(tmp_path / "code/python"), FolderTree(tmp_path / "site/api"))
    apis = tuple(Api(name, "paired", "lib/m.py", PAGE) for name in ("lib.f", "lib.g"))
    return Report((FINDING,), apis, workspace, (installed_rules()["unreadable-file"],))


def shown(name, report, *findings, **options):
    return render(name, replace(report, findings=findings or report.findings), Settings(**options))


@pytest.mark.parametrize("name", FORMATS)
def test_chinese(report, name):
    text = shown(name, report, lang="zh")
    assert "默认值写成了" in text
    assert "the default is" not in text


@pytest.mark.parametrize("name", FORMATS)
def test_no_control_character_gets_through(report, name):
    text = shown(name, report, replace(FINDING, message=AWKWARD, api=AWKWARD, where=AWKWARD))
    assert "x1b" in text
    assert not set(text) & set("\x1b\x00\r\uffff\udcff")


def test_sarif(report):
    log = json.loads(shown("sarif", report))
    (run,) = log["runs"]
    (result,) = run["results"]
    assert (log["version"], run["columnKind"]) == ("2.1.0", "unicodeCodePoints")
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
    first, second = (
        result[key][0]["physicalLocation"] for key in ("locations", "relatedLocations")
    )
    uri = first["artifactLocation"]["uri"]
    assert (unquote(uri), uri.isascii(), " " in uri) == (f"api/{PAGE}", True, False)
    assert second["artifactLocation"]["uri"] == "python/lib/m.py"
    bases = {place["artifactLocation"]["uriBaseId"] for place in (first, second)}
    assert bases == set(run["originalUriBaseIds"])
    region = {"startLine": 2, "startColumn": 6, "endLine": 2, "endColumn": 7}
    assert first["region"] == region
    assert result["fixes"][0]["artifactChanges"][0]["replacements"] == [
        {"deletedRegion": region, "insertedContent": {"text": "0\r\n"}}
    ]


def test_sarif_messages_hold_no_placeholder_or_link(report):
    log = json.loads(shown("sarif", report, replace(FINDING, message=AWKWARD)))
    assert "{{0}} [a] (b)" in log["runs"][0]["results"][0]["message"]["text"]


def test_github(report):
    assert shown("github", report).splitlines() == [
        "::error file=api/中文 a%2Cb.rst,line=2,endLine=2,col=6,endColumn=7,"
        "title=doclint unreadable-file::lib.f (axis): the default is `1`%0Awrite `0`"
        "%0AChinese: api/中文 a,b.rst:2:6%0AEnglish: python/lib/m.py:1:9",
        "doclint: 1 error",
    ]


def test_github_text_starts_no_command(report):
    annotation, _ = shown("github", report, replace(FINDING, message=AWKWARD)).splitlines()
    assert "5%25\\r%0A::error::x" in annotation


def test_a_finding_is_pinned_in_the_repository_under_review(report, monkeypatch):
    monkeypatch.chdir("code/python")
    assert shown("github", report).startswith("::error file=python/lib/m.py,line=1,endLine=2,title")


def test_one_repository(report, tmp_path):
    (tmp_path / "site/.git").rename(tmp_path / ".git")
    assert json.loads(shown("gitlab", report))[0]["location"]["path"] == f"site/api/{PAGE}"


def test_gitlab_fingerprints_are_unique_and_outlast_moved_lines(report):
    first, second = json.loads(shown("gitlab", report, FINDING, FINDING))
    assert first["location"] == {"path": f"api/{PAGE}", "lines": {"begin": 2, "end": 2}}
    assert (first["severity"], first["check_name"]) == ("major", "unreadable-file")
    assert first["fingerprint"] != second["fingerprint"]
    (moved,) = json.loads(shown("gitlab", report, replace(FINDING, locations=(EN,))))
    assert moved["fingerprint"] == first["fingerprint"]


def test_junit(report):
    text = shown("junit", report, FINDING, replace(FINDING, message=AWKWARD))
    (suite,) = ElementTree.fromstring(text.encode())
    assert suite.attrib == {"name": "doclint", "tests": "3", "failures": "2", "errors": "0"}
    assert [(case.get("classname"), case.get("name"), len(case)) for case in suite] == [
        ("lib.f", "unreadable-file (axis)", 1),
        ("lib.f", "unreadable-file (axis) #2", 1),
        ("lib.g", "doclint", 0),
    ]
    assert "<b>&" in suite[1][0].get("message")


@pytest.mark.parametrize("name", ["sarif", "github", "junit", "markdown"])
def test_a_failed_run_does_not_look_clean(report, name):
    failed = replace(report, findings=(), failures=(Words.alike("nothing was paired"),))
    text = render(name, failed, Settings())
    assert "nothing was paired" in text
    assert "no findings" not in text


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "＝1"])
def test_csv_cells_are_not_formulas(report, formula):
    text = shown("csv", report, replace(FINDING, message=formula, advice='a,"b"\nc'))
    (row,) = csv.DictReader(io.StringIO(text.encode().decode("utf-8-sig")))
    assert (row["message"][0], row["advice"], row["owner"]) == ("'", 'a,"b"\nc', "")
    assert (row["path"], row["counterpart"]) == (f"api/{PAGE}", "python/lib/m.py:1:9")


def test_markdown_suggests_the_edit(report):
    fix = Fix((Edit(Span("zh", PAGE, 1, 4, 2, 7), "\n默认值为 0"),), safe=False)
    text = shown("markdown", report, replace(FINDING, fix=fix))
    (block,) = (token for token in MarkdownIt().parse(text) if token.type == "fence")
    assert block.content.splitlines()[1:] == [" ```", "-默认值为 1。", "+默认值为 0。"]
    assert "doclint fix --unsafe" in text


@pytest.mark.parametrize(
    "text",
    [
        "<img src=x> **a** _b_ ~~c~~ [d](e) ![f](g) &amp; a|b \\",
        "问 @team 或 a@b.cn，见 #12、GH-3 和 https://example.org :tada: $x$",
        "``a`` `b``c` ` @d `e`@f`",
    ],
)
def test_markdown_text_stays_text(text):
    (line,) = MarkdownIt().enable("strikethrough").parseInline(prose(text))
    assert {token.type for token in line.children} <= {"text", "code_inline"}
    outside = "".join(token.content for token in line.children if token.type == "text")
    assert not any(active in outside for active in ("@", "#1", "GH-", "://", ":tada:", "$"))
    seen = "".join(token.content for token in line.children)
    assert seen.replace("`", "").replace(" ", "") == text.replace("`", "").replace(" ", "")


def test_markdown_fits_a_comment_and_keeps_the_gravest(report):
    warnings = [replace(FINDING, severity="warning", message="长" * 70_000)] * 200
    text = shown("markdown", report, *warnings, FINDING)
    assert 60_000 < len(text.encode()) <= 65_536
    assert "the default is" in text
    assert f"**{201 - text.count('####')} more findings" in text


def test_sarif_keeps_the_gravest_results_that_github_takes(report, monkeypatch):
    monkeypatch.setattr("doclint.reports.sarif.MOST_RESULTS", 1)
    mild = replace(report.findings[0], severity="warning")
    (run,) = json.loads(
        render("sarif", replace(report, findings=(mild, *report.findings)), Settings())
    )["runs"]
    (result,) = run["results"]
    assert result["level"] == "error" and "primaryLocationLineHash" in result["partialFingerprints"]
    assert "left out" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]

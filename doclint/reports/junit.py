"""JUnit XML: a failed test for each finding, and a passed one for each consistent API."""

from __future__ import annotations

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from doclint.config.settings import Settings
from doclint.files.repositories import Repositories
from doclint.model.report import Report
from doclint.reports.wording import in_full, visible


def render(report: Report, settings: Settings) -> str:
    repositories = Repositories(report.workspace)
    suite = Element("testsuite", name="doclint")
    names: Counter[tuple[str, str]] = Counter()

    def case(owner: str, name: str) -> Element:
        # CI systems fold tests of the same name into one.
        names[owner, name] += 1
        number = f" #{names[owner, name]}" if names[owner, name] > 1 else ""
        return SubElement(suite, "testcase", classname=visible(owner), name=visible(name + number))

    for reason in report.failures:
        SubElement(case("doclint", "run"), "error", message=visible(reason.en)).text = visible(
            reason.en
        )
    for finding in report.findings:
        owner = finding.api or repositories.path(*finding.locations[0].file)
        test = case(owner, f"{finding.rule} ({finding.where})")
        if finding.companion:
            outcome = SubElement(test, "skipped")
        else:
            outcome = SubElement(test, "failure", type=finding.severity)
        outcome.set("message", visible(finding.message))
        outcome.text = in_full(finding, repositories, settings.lang)
    faulty = {finding.api for finding in report.findings}
    for api in report.apis:
        if api.status == "paired" and api.name not in faulty:
            case(api.name, "doclint")
    if len(suite) == 0:
        # Jenkins fails a build whose report holds no test at all.
        case("doclint", "run")
    skipped = sum(finding.companion for finding in report.findings)
    totals = {
        "tests": str(len(suite)),
        "failures": str(len(report.findings) - skipped),
        "errors": str(len(report.failures)),
    }
    suite.attrib |= totals | ({"skipped": str(skipped)} if skipped else {})
    root = Element("testsuites", {"name": "doclint", **totals})
    root.append(suite)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'

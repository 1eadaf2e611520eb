"""Which entries of a baseline a run has looked at. Only those can be called mended, or dropped."""

from __future__ import annotations

from collections.abc import Collection

from doclint.baseline.file import Fault
from doclint.model.report import Api, Report
from doclint.policy.suppression import WHERE as SUPPRESSION


def looked_at(report: Report, faults: Collection[Fault]) -> set[Fault]:
    """Those of the faults that the run would have found if they were still there."""
    if report.failures:
        return set()
    rules = {rule.name: rule for rule in report.rules}
    apis = {api.name: api for api in report.apis}
    troubled = _troubled_files(report)
    shaken = {api.name for api in report.apis if troubled & _files(api)}
    tried = {fault for fault in faults if fault.rule in rules}
    of_apis = {fault for fault in tried if rules[fault.rule].kind != "input"}
    met = {
        fault
        for fault in of_apis
        if fault.api in apis and apis[fault.api].status in rules[fault.rule].statuses
    }
    files = set().union(*map(_files, report.apis))
    whole = not report.partial and not _is_other_part(of_apis, met)
    all_read = troubled <= files

    def is_judged(fault: Fault) -> bool:
        if fault not in of_apis:
            return whole or (fault.where != SUPPRESSION and fault.key in files)
        if fault.api in shaken or fault.api.rpartition(".")[0] in shaken:
            return False
        api = apis.get(fault.api)
        if api is not None and api.status == "paired":
            return True
        # The API is gone, or has lost a side: which is also how an unreadable file looks.
        return all_read and (whole or fault in met)

    return set(filter(is_judged, tried))


def _files(api: Api) -> set[str]:
    return {path for path in (api.source, api.page) if path}


def _troubled_files(report: Report) -> set[str]:
    """The files that could not be read, or only in part."""
    return {
        span.path
        for finding in (*report.findings, *report.known)
        if finding.kind == "input" and finding.where != SUPPRESSION
        for span in finding.locations
    }


def _is_other_part(faults: set[Fault], met: set[Fault]) -> bool:
    """When most APIs have vanished at once, the run was given only part of the docs or source."""
    vanished = len({fault.api for fault in faults} - {fault.api for fault in met})
    return vanished > max(1, len({fault.api for fault in met}))

"""Which entries of a baseline a run has looked at. Only those can be called mended, or dropped."""

from __future__ import annotations

from collections import Counter

from doclint.compare.faults import Fault
from doclint.engine.policy.suppression import WHERE as SUPPRESSION
from doclint.history.baseline.file import Baseline
from doclint.history.comparison import unreadable_files
from doclint.model.report import Api, Report

_MOST_REMOVED_AT_ONCE = 50


def checked_faults(report: Report, baseline: Baseline) -> set[Fault]:
    """Those of the faults that the run would have found if they were still there."""
    if report.failures:
        return set()
    rules = {rule.name: rule for rule in report.rules}
    apis = {api.name: api for api in report.apis}
    files = set().union(*map(_files, report.apis))
    unreadable = unreadable_files(report)
    all_read = unreadable <= files
    unsure = {api.name for api in report.apis if unreadable & _files(api)}
    tried = {fault for fault in baseline.counts if fault.rule in rules}
    of_apis = {fault for fault in tried if rules[fault.rule].kind != "input"}
    present = {
        fault.api
        for fault in of_apis
        if fault.api in apis and apis[fault.api].status in rules[fault.rule].statuses
    }
    whole = not report.partial and not _is_part_of_project(of_apis, present, apis)
    pages = pages_by_api(report)
    unvisited = _modules_without_pages(report)

    def was_checked(fault: Fault) -> bool:
        if fault not in of_apis:
            return whole or (fault.where != SUPPRESSION and fault.key in files)
        if fault.api in unsure or fault.api.rpartition(".")[0] in unsure:
            return False
        if fault.api not in present and _module_of(fault.api, apis) in unvisited:
            return False
        if whole and all_read:
            return True
        # An API that has lost a side may only seem so: an unread file looks the same.
        complete = pages[fault.api] >= baseline.pages.get(fault.api, 1)
        return (complete and apis[fault.api].status == "paired") or (
            all_read and fault.api in present and fault.api not in baseline.pages
        )

    return set(filter(was_checked, tried))


def pages_by_api(report: Report) -> Counter[str]:
    """On how many pages the run saw each API."""
    return Counter(name for name, _ in {(api.name, api.page) for api in report.apis if api.page})


def _modules_without_pages(report: Report) -> set[str]:
    """Those whose pages may well lie outside the docs folder that the run was given."""
    modules = [(api.name.rpartition(".")[0], api.page) for api in report.apis]
    return {module for module, _ in modules} - {module for module, page in modules if page}


def _module_of(name: str, apis: dict[str, Api]) -> str:
    parent = name.rpartition(".")[0]
    is_member = parent in apis and apis[parent].kind == "class"
    return parent.rpartition(".")[0] if is_member else parent


def _files(api: Api) -> set[str]:
    return {path for path in (api.source, api.page) if path}


def _is_part_of_project(faults: set[Fault], present: set[str], apis: dict[str, Api]) -> bool:
    """When very many APIs vanish at once, the run was given only part of the docs or source."""
    paired = {name for name, api in apis.items() if api.status == "paired"}
    vanished = {fault.api for fault in faults} - present - paired
    return len(vanished) > max(1, min(len(paired), _MOST_REMOVED_AT_ONCE))

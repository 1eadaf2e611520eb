"""An API that had both languages at the earlier revision, and has lost one."""

from collections.abc import Iterator

from doclint.compare.changes.unit_history import UnitHistory
from doclint.model.checks import over_time
from doclint.model.finding import LANGUAGE_NAMES, Problem, Words
from doclint.model.report import Api
from doclint.model.text import Side
from doclint.rule import Example, rule

_PYTHON = 'def f():\n    """Empties the cache."""'
_BEFORE = Example(_PYTHON, ".. py:function:: lib.f()\n\n清空缓存。")
_OTHER = 'def g():\n    """Fills the cache."""'
_OTHER_PAGE = ".. py:function:: lib.g()\n\n填充缓存。"


@rule(
    kind="coverage",
    severity="warning",
    summary_zh="这次改动删去了某个 API 的中文，或其页面所描述的模块。",
    explanation_zh="""
    只在指定了 `--since` 时报告，也适用于指南的任一页面。
    连同代码一起删除页面不算问题。如果某个 API 确实不再需要中文，
    请在 `per-api-ignores` 中为它关闭本规则。
    """,
    failing=[Example(f"{_PYTHON}\n\n{_OTHER}", _OTHER_PAGE, earlier=_BEFORE)],
    passing=[Example(_OTHER, _OTHER_PAGE, earlier=_BEFORE)],
)
@over_time
def lost_counterpart(unit: UnitHistory) -> Iterator[Problem]:
    """A change has removed the Chinese of an API, or the module that its page describes.

    It is reported only with `--since`, and for either page of a guide too. Removing a page together
    with its API is no fault. For an API that is to go on without Chinese, switch this rule off in
    `per-api-ignores`.
    """
    api, before = unit.api, unit.before
    if before is None or before.status != "paired" or not api.extents:
        return
    if api.is_guide:
        yield from _lost_twin(api)
    elif api.status == "no-page" and (api.page is None or api.page == api.source):
        yield Problem(
            "page",
            "zh",
            Words(f"`{api.name}` has lost its Chinese", f"`{api.name}` 的中文已被删除"),
            Words("restore it, or remove the API too", "请恢复中文，或一并删除该 API"),
            (api.extents[-1].at_start(),),
        )
    elif api.status == "opaque" and before.source not in unit.files.tree("source").paths():
        yield Problem(
            "page",
            "both",
            Words(
                f"the module that defined `{api.name}` is gone", f"定义 `{api.name}` 的模块已被删除"
            ),
            Words("restore it, or remove the API's page too", "请恢复该模块，或一并删除其页面"),
            (api.extents[0].at_start(),),
        )


def _lost_twin(guide: Api) -> Iterator[Problem]:
    if guide.status in ("no-page", "no-source"):
        side: Side = "zh" if guide.status == "no-page" else "en"
        language = LANGUAGE_NAMES[side]
        yield Problem(
            "page",
            side,
            Words(f"the guide has lost its {language.en}", f"该指南的{language.zh}已被删除"),
            Words("restore it, or remove this page too", "请恢复它，或一并删除本页面"),
            (guide.extents[0].at_start(),),
        )

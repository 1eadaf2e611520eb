"""`doclint check --model`: a review as part of the gate, which goes on whatever the server does."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from doclint.commands.console import note, progress_bar, say, tell
from doclint.commands.model_options import add_model_options, model_from, positive_number
from doclint.model.errors import DoclintError
from doclint.model.finding import Words
from doclint.review.chat import KEY_VARIABLE, TokenBudget

if TYPE_CHECKING:
    from doclint.config.settings import Scope
    from doclint.history.project import Project
    from doclint.review.verdicts import ReviewRun

TOKEN_CAP = 100_000


def add_review_options(parser: ArgumentParser) -> None:
    group = add_model_options(parser)
    group.add_argument(
        "--token-cap",
        type=positive_number,
        default=TOKEN_CAP,
        metavar="N",
        help=say(
            f"the most tokens that are sent for one pull request (default: {TOKEN_CAP})",
            f"一个合并请求最多发送的 token 数（默认为 {TOKEN_CAP}）",
        ),
    )
    group.add_argument(
        "--verdict-dir",
        type=Path,
        metavar="DIR",
        help=say(
            "where verdicts are kept between runs (default: in the cache folder)",
            "在多次运行之间保存审校结论的目录（默认在缓存目录下）",
        ),
    )


def review_for_check(project: Project, scope: Scope, args: Namespace) -> list[Words]:
    """Give the project its verdicts, and return the notices for its report."""
    from doclint.review.kept import KeptReview
    from doclint.review.verdicts import ReviewRun

    cache = project.settings.cache_dir
    kept = KeptReview(args.verdict_dir or (cache / "verdicts" if cache else None))
    with progress_bar() as progress:
        review = ReviewRun(project, scope, kept.add, progress=progress)
    review.recall(kept.verdict, args.model)
    budget = TokenBudget(args.token_cap, kept.spent)
    try:
        if review.unreviewed():
            _ask_or_say_why_not(review, budget, args)
    finally:
        try:
            kept.save(budget.spent)
        except DoclintError as error:
            note(error.words)
    project.verdicts = review.verdicts
    tell(
        say(
            f"{len(review.verdicts)} place(s) are reviewed, for about {budget.spent:,} of at most "
            f"{budget.cap:,} tokens.",
            f"已审校 {len(review.verdicts)} 处，约用 {budget.spent:,} 个 token，"
            f"上限为 {budget.cap:,} 个。",
        )
    )
    if not (left := len(review.unreviewed())):
        return []
    notice = Words(
        f"{left} place(s) went unreviewed by the model; only the offline rules checked them",
        f"有 {left} 处未经模型审校，只经过离线规则的检查",
    )
    if os.environ.get("GITHUB_ACTIONS") == "true":  # Nobody opens the log of a job that passes.
        tell(f"::warning title=doclint::{say(*notice)}")
    return [notice]


def _ask_or_say_why_not(review: ReviewRun, budget: TokenBudget, args: Namespace) -> None:
    from doclint.commands.review import ask, tell_amount

    if not os.environ.get(KEY_VARIABLE, "").strip():
        note(
            Words(
                f"nothing is sent, since {KEY_VARIABLE} is not set; a fork gets no secrets",
                f"未设置 {KEY_VARIABLE}，不发送任何内容；派生仓库得不到密钥",
            )
        )
        return
    try:
        model, questions = model_from(args), review.questions()
        assert model is not None
        tell_amount(questions, review, model)
        ask(model, questions, review, budget)
    except DoclintError as error:
        note(error.words)

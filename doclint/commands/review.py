"""`doclint review`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from doclint.commands import options
from doclint.commands.console import emit, note, progress_bar, say, tell
from doclint.commands.model_options import add_model_options, model_from
from doclint.model.errors import DoclintError
from doclint.model.finding import Words
from doclint.model.listener import REQUESTS
from doclint.review.chat import ChatModel, TokenBudget
from doclint.review.messages import UnusableAnswer, estimated_tokens

if TYPE_CHECKING:
    from doclint.review.questions import ReviewQuestion
    from doclint.review.verdicts import ReviewRun

_MOST_TOLD = 10


def configure(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(say("review", "审校"))
    way = group.add_mutually_exclusive_group()
    way.add_argument(
        "--dry-run",
        action="store_true",
        help=say("say how much would be sent, and stop", "只说明将发送多少内容"),
    )
    way.add_argument(
        "--export",
        type=Path,
        metavar="FILE",
        help=say(
            "write the requests as an OpenAI batch file instead of sending them; - prints it",
            "不发送请求，而是写成 OpenAI 批处理文件；- 表示打印",
        ),
    )
    way.add_argument(
        "--import",
        dest="results",
        type=Path,
        metavar="FILE",
        help=say("record the results of such a batch", "记录批处理的结果"),
    )
    group.add_argument(
        "--again",
        action="store_true",
        help=say("also the places that have a verdict", "已有结论的地方也重新审校"),
    )
    add_model_options(parser)
    options.add_project_options(parser)
    options.add_scope_options(parser)
    options.add_rule_options(parser)


def run(args: Namespace) -> int:
    """Exit 0: all that was asked has a verdict; 1: some has none; 2: the run could not be done."""
    if not (args.model or args.dry_run or args.results):
        raise DoclintError("name a model with --model", "请用 --model 指定模型")
    is_offline = args.dry_run or args.export or args.results
    model = None if is_offline else model_from(args)
    review = _open(args)
    if args.results:
        return _import(review, args.results, args.model)
    questions = review.questions()
    tell_amount(questions, review, model)
    if args.export:
        _export(questions, args)
    if model is None:
        return 0
    try:
        ask(model, questions, review, TokenBudget())
    finally:
        _tell_outcome(review)
    return _exit_code(review, is_complete=not review.unreviewed())


def _open(args: Namespace) -> ReviewRun:
    from doclint.history.project import Project
    from doclint.history.record.file import PlaceVerdicts, Record
    from doclint.review.verdicts import ReviewRun

    project, scope = Project(options.settings_from(args)), options.scope_from(args)

    def keep(verdicts: PlaceVerdicts) -> None:
        """The record is read anew, since a person may accept places during a long run."""
        with Record.changing(project.settings) as record:
            for place, verdict in verdicts:
                record.set_verdict(place, verdict)

    with progress_bar() as progress:
        return ReviewRun(project, scope, keep, again=args.again, progress=progress)


def tell_amount(
    questions: Sequence[ReviewQuestion], review: ReviewRun, model: ChatModel | None
) -> None:
    from doclint.review.questions import LONGEST_PLACE, size_of

    for place in review.unreviewed():
        if size_of(place) > LONGEST_PLACE:
            reason = Words(
                f"not sent: it is over {LONGEST_PLACE} characters",
                f"超过 {LONGEST_PLACE} 个字符，不发送",
            )
            note(reason.at(f"{place.api}, {place.where}"))
    places = sum(len(question.places) for question in questions)
    apis = len({question.api for question in questions})
    tokens = sum(map(estimated_tokens, questions))
    to = (
        Words(f", to {model.name} at {model.host}", f"，发往 {model.host} 的 {model.name}")
        if model
        else Words("", "")
    )
    tell(
        say(
            f"To review: {places} place(s) of {apis} API(s), in {len(questions)} request(s) "
            f"of about {tokens:,} tokens in all{to}.",
            f"待审校：{apis} 个 API 的 {places} 处，共 {len(questions)} 个请求，"
            f"约 {tokens:,} 个 token{to.zh}。",
        )
    )


def _export(questions: Sequence[ReviewQuestion], args: Namespace) -> None:
    from doclint.review.batch import request_file

    emit(request_file(questions, args.model, dict(args.request_field)), args.export)


def ask(
    model: ChatModel, questions: Sequence[ReviewQuestion], review: ReviewRun, budget: TokenBudget
) -> None:
    try:
        with progress_bar(REQUESTS) as progress:
            failures = model.ask(
                questions, lambda it, answer: review.take(it, answer, model.name), progress, budget
            )
    finally:
        review.save()
    for reason, count in Counter(failures).most_common(_MOST_TOLD):
        note(Words(f"{count} request(s): {reason.en}", f"{count} 个请求：{reason.zh}"))


def _import(review: ReviewRun, file: Path, model: str | None) -> int:
    from doclint.review.batch import api_tag, read_result, result_lines

    lines, faults, apis = list(result_lines(file)), [], set()
    if not lines:
        raise DoclintError(f"{file} holds no result", f"{file} 中没有结果")
    questions = {api_tag(api): it for api, it in review.questions_by_api().items()}
    try:
        for number, line in lines:
            try:
                tag, named, answer = read_result(line)
                if (question := questions.get(tag)) is None:
                    raise UnusableAnswer(
                        "the custom_id names no API that is under review",
                        "custom_id 不对应任何待审校的 API",
                    )
                apis.add(question.api)
                review.take(question.answered_in(answer), answer, named or model or "unnamed")
            except UnusableAnswer as unusable:
                faults.append(unusable.reason.at(f"{file}:{number}"))
    finally:
        review.save()
    for fault in faults[:_MOST_TOLD]:
        note(fault)
    if more := len(faults[_MOST_TOLD:]):
        note(Words(f"and so for {more} more line(s)", f"另有 {more} 行也有问题"))
    _tell_outcome(review)
    return _exit_code(
        review, is_complete=not faults and all(it.api not in apis for it in review.unreviewed())
    )


def _exit_code(review: ReviewRun, *, is_complete: bool) -> int:
    return 0 if is_complete else 1 if review.verdicts else 2


def _tell_outcome(review: ReviewRun) -> None:
    done, left = len(review.verdicts), len(review.unreviewed())
    faulty = sum(bool(verdict.objections) for _, verdict in review.verdicts)
    tell(
        say(
            f"Recorded {done} verdict(s), {faulty} with a fault. {left} place(s) stay unreviewed.",
            f"已记录 {done} 条结论，其中 {faulty} 条指出了问题。还有 {left} 处未审校。",
        )
    )
    if faulty:
        tell(say("`doclint check` shows the faults.", "用 `doclint check` 查看这些问题。"))

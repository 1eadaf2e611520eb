"""`doclint explain`."""

from argparse import ArgumentParser, Namespace

from doclint.commands.console import emit
from doclint.commands.language import say
from doclint.commands.options import language_from
from doclint.model.errors import DoclintError, unknown_name
from doclint.model.finding import Words


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "rule",
        metavar="RULE",
        help=say("a name from `doclint rules`", "`doclint rules` 列出的名称"),
    )


def run(args: Namespace) -> int:
    from doclint.config.plugins import installed_rules
    from doclint.reports.manual import explanation

    lang = language_from(args)
    rules = installed_rules()
    if args.rule not in rules:
        raise DoclintError(unknown_name(Words("rule", "规则"), args.rule, rules))
    emit(explanation(rules[args.rule], lang), for_people=True)
    return 0

"""`doclint explain`."""

from argparse import ArgumentParser, Namespace

from doclint.commands.console import emit
from doclint.model.errors import DoclintError, unknown_name


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("rule", metavar="RULE", help="a name from `doclint rules`")
    parser.add_argument("--lang", choices=("en", "zh"), default="en", help="of the summary")


def run(args: Namespace) -> int:
    from doclint.config.plugins import installed_rules
    from doclint.reports.manual import explanation

    rules = installed_rules()
    if args.rule not in rules:
        raise DoclintError(unknown_name("rule", args.rule, rules))
    emit(explanation(rules[args.rule], args.lang), for_people=True)
    return 0

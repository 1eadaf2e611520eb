"""`doclint rules`."""

import json
from argparse import ArgumentParser, Namespace

from doclint.commands.console import emit
from doclint.commands.options import language_from


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json", "markdown"), default="text")


def run(args: Namespace) -> int:
    from doclint.config.plugins import installed_rules
    from doclint.reports.manual import reference

    lang = language_from(args)
    rules = installed_rules().values()
    if args.format == "markdown":
        emit(reference(rules))
    elif args.format == "json":
        rows = [
            {
                "name": rule.name,
                "kind": rule.kind,
                "severity": rule.severity,
                "fixable": rule.fixable,
                "summary": rule.summary.say(lang),
            }
            for rule in rules
        ]
        emit(json.dumps(rows, ensure_ascii=False, indent=2) + "\n")
    else:
        cells = max(len(rule.name) for rule in rules)
        lines = (
            f"{r.name:{cells}}  {r.kind:9}  {r.severity:7}  {r.summary.say(lang)}\n" for r in rules
        )
        emit("".join(lines), for_people=True)
    return 0

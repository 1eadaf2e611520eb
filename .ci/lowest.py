"""Print pip constraints that hold each installed dependency of doclint to its declared floor."""

import re
from importlib.metadata import requires

for requirement in requires("doclint") or ():
    floor = re.match(r"([\w-]+)[^;]*>=([\w.]+)", requirement)
    if floor and not re.search(r"extra == .dev.", requirement):
        print(f"{floor[1]}=={floor[2]}")

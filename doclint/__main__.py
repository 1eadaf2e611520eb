"""`python -m doclint`."""

from doclint.commands.main import start

if __name__ == "__main__":
    start()

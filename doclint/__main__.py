"""`python -m doclint`."""

from doclint.cli.main import start

if __name__ == "__main__":
    start()

"""Grids of numbers, in a few lines."""

__all__ = ["crop", "flip", "pad"]


def pad(grid, width=1):
    """Adds a border of zeros to a grid.

    The inverse is :func:`crop`.

    Args:
        grid (list): The rows of the grid.
        width (int, optional): The width of the border. Default: 1.
    """


def crop(grid):
    """Removes the border of a grid, and any empty rows.

    Args:
        grid (list): The rows of the grid.
    """


def flip(grid):
    """Reverses the order of the rows.

    The grid is changed in place.

    Args:
        grid (list): The rows of the grid.
    """

def pad(grid, width=1, mode="edge"):
    """Pads a grid. The result shares memory with ``grid``.

    Args:
        grid (list): The grid. It must not be empty.
        width (int, optional): The width of the border. Default: 1.
        mode (str, optional): How to pad. Default: "edge".
    """


def flip(grid, axis):
    """Flips a grid. Several threads may safely share one grid.

    Args:
        grid (list): The grid.
        axis (int): The axis.
    """


def mean(grid):
    """Returns the mean of the rows. Gradients never propagate through this operator."""


def crop(grid):
    """Crops the oldest rows of a grid."""

from itertools import accumulate


def clip(x, low=0.0, high=1.0):
    r"""Limits every element of the input to a range.

    .. math::
        out = \min(\max(x, low), high)

    Args:
        x (Tensor): The input tensor. Its data type is float32, float64 or int32.
        low (float, optional): The lower bound. Default: 0.0.
        high (float): The upper bound. Default: 1.0.

    Returns:
        Tensor, with the same shape as ``x``.

    Examples:
        .. code-block:: python

            >>> import tinytensor
            >>> tinytensor.clip([-1.0, 0.5, 2.0])
            [0.0, 0.5, 1.0]
    """
    return [min(max(value, low), high) for value in x]


def cumsum(x, reverse=False):
    """Computes the cumulative sum of the elements.

    Args:
        x (Tensor): The input tensor.
        reverse (bool, optional): Whether to start from the last element. Default: False.

    Returns:
        Tensor, the cumulative sum.

    Examples:
        .. code-block:: python

            >>> import tinytensor
            >>> tinytensor.cumsum([1, 2, 3])
            [1, 3, 6]
    """
    return list(accumulate(x[::-1]))[::-1] if reverse else list(accumulate(x))


def mean(x):
    """Computes the mean of the elements.

    Args:
        x (Tensor): The input tensor.

    Returns:
        Tensor, the mean.

    Examples:
        .. code-block:: python

            >>> # doctest: +REQUIRES(env:GPU)
            >>> import tinytensor
            >>> tinytensor.mean([1.0, 3.0])
            2.0
    """
    return sum(x) / len(x)


def top_k(x, k=1, largest=True):
    """Finds the largest elements of the input.

    The whole input is copied and sorted first, so a long sequence needs twice as much memory
    and is much slower than a single scan.

    Args:
        x (Tensor): The input tensor.
        k (int, optional): The number of elements to return. Default: 1.
        largest (bool, optional): Whether to sort in descending order. Default: True.

    Returns:
        Tensor, the elements that were found.

    Examples:
        .. code-block:: python

            >>> import tinytensor
            >>> tinytensor.topk([4, 9, 2], k=2)
            [9, 4]
    """
    return sorted(x, reverse=largest)[:k]

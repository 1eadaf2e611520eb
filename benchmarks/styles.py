"""Samples for `fuzz.py` in NumPy style and with field lists, each with faults to fix."""

NUMPY = '''\
def f(x, axis=0, *, mode="sum", **options):
    """Reduces a 2-D array along an axis.

    Parameters
    ----------
    axis : int
        The axis, in the range [-2, 2). Default is 1.
    x : ndarray, optional
        The input, of type float32 or float64.
    mode : {'sum', 'mean'}, default 'sum'
        How to reduce.
    **options
        Passed on.

    Returns
    -------
    total : ndarray
        Of shape (N,).

    Examples
    --------
    >>> f([[1, 2]])
    [1, 2]
    """
    return {"sum": 0, "mean": 1}[mode]
'''

FIELDS = '''\
def f(x, axis=0, *, mode="sum"):
    """Reduces a 2-D array along an axis.

    .. note:: The input is not copied.

    :param axis: The axis. Defaults to 1.
    :type axis: int
    :param ndarray x: The input.
    :keyword mdoe: Either ``"sum"`` or ``"mean"``.
    :raises ValueError: If the input is empty.
    :return: The total.
    :rtype: ndarray
    """
'''

FIELD_PAGE = """\
.. currentmodule:: lib

.. function:: f(x, axis=1)

   沿一个轴归约二维数组。

   :param x: 输入，数据类型为 float32。
   :type x: ndarray
   :param int axis: 轴。默认值为 1。
   :param mode: 归约方式。
   :returns: 总和。
   :rtype: ndarray
"""

NESTED_PAGE = """\
lib.f
=====

.. py:function:: lib.f(x, axis=0, mode='mean')

    沿一个轴归约三维数组。

    .. math::
        y_j = \\sum_i x_{ij}

    参数：
        - **x** (ndarray) - 输入。
        - **axis** (int，可选) - 轴，取值范围为 [-2, 2]。默认值： ``0``。

    关键字参数：
        - **mode** (str) - 归约方式，``"sum"``、``"mean"`` 分别为 1、0。

          =====  ====
          方式   含义
          =====  ====
          sum    求和
          =====  ====

    返回：
        ndarray，总和。
"""

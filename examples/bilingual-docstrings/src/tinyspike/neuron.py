class Neuron:
    """
    .. _Neuron-cn:

    * **中文**

    在电压达到阈值时发放脉冲的神经元。

    :param threshold: 阈值电压。默认值为 ``0.5``。
    :type threshold: float

    ----

    .. _Neuron-en:

    * **English**

    A neuron that fires a spike when its voltage reaches the threshold.

    :param threshold: The threshold voltage. Default: ``1.0``.
    :type threshold: float
    """

    def __init__(self, threshold=1.0):
        self.threshold = threshold
        self.voltage = 0.0

    def charge(self, current):
        """把输入电流加到电压上。

        Adds the input current to the voltage.

        :param current: 输入电流，最大为 10。 / The input current, at most 20.
        :type current: float
        """
        self.voltage += current

    def reset(self):
        """Sets the voltage to zero."""
        self.voltage = 0.0


def firing_rate(spikes):
    """Computes the mean of the spikes.

    Args:
        spikes (list): The spikes of one neuron.

    Returns:
        float: The firing rate.

    计算脉冲的平均值。

    参数：
        spikes (list): 一个神经元的脉冲。

    返回：
        float: 发放率。
    """
    return sum(spikes) / len(spikes)

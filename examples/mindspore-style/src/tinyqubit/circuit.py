__all__ = ["Circuit", "flip_probability"]


class Circuit:
    """A sequence of quantum gates.

    Args:
        qubits (int): The number of qubits. Default: ``1``.

    Examples:
        >>> from tinyqubit import Circuit
        >>> Circuit(2).append("X", [0, 1]).depth
        2
    """

    def __init__(self, qubits=1):
        self.qubits = qubits
        self.gates = []

    @property
    def depth(self):
        """Get the number of gates in the circuit."""
        return len(self.gates)

    def append(self, gate, targets):
        """Add a gate at the end of the circuit.

        Note:
            The circuit is changed in place, so copy it first to keep the original.

        Args:
            gate (str): The name of the gate.
            targets (Union[int, list[int]]): The target qubits.

        Returns:
            Circuit, the circuit itself.
        """
        self.gates += [(gate, q) for q in ([targets] if isinstance(targets, int) else targets)]
        return self


def flip_probability(rate, steps=1):
    """Compute the probability that noise flips a qubit.

    Args:
        rate (float): The error rate of one step, in the range [0, 1).
        steps (int): The number of steps. Default: ``1``.

    Returns:
        float, the probability.

    Raises:
        ValueError: If `steps` is less than 0.

    Examples:
        >>> from tinyqubit import flip_probability
        >>> flip_probability(0.25, steps=2)
        0.375
    """
    if steps < 0:
        raise ValueError("steps must not be negative")
    return (1 - (1 - 2 * rate) ** steps) / 2

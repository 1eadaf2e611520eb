__all__ = ["AbsLoss"]


class AbsLoss:
    """Measures the absolute error between the prediction and the label.

    Args:
        reduction (str|int, optional): How to reduce the errors. The values 'sum' and 'mean'
            correspond to 0 and 1 respectively. Default: 'mean'.

    Examples:
        .. code-block:: python

            >>> import tinytensor
            >>> tinytensor.nn.AbsLoss("sum").forward([1.0, 2.0], [0.0, 4.0])
            3.0
    """

    def __init__(self, reduction="mean"):
        if isinstance(reduction, str):
            reduction = {"sum": 0, "mean": 1}[reduction]
        self.reduction = reduction

    def forward(self, prediction, label):
        """Computes the loss.

        Args:
            prediction (Tensor): The predicted values.
            label (Tensor): The target values.

        Returns:
            Tensor, the loss.
        """
        total = sum(abs(a - b) for a, b in zip(prediction, label, strict=True))
        return total / len(label) if self.reduction else total

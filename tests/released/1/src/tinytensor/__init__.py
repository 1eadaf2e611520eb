"""A toy tensor library, documented in Paddle's manner, with faults left in on purpose."""

from tinytensor import nn
from tinytensor.math import clip, cumsum, mean
from tinytensor.math import top_k as topk

__all__ = ["clip", "cumsum", "mean", "nn", "topk"]

"""A toy circuit library, documented in MindSpore's manner, with faults left in on purpose."""

from tinyqubit.circuit import *  # noqa: F403

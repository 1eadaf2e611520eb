"""The one way through: from files to pairs to findings. `run.run` is the way in."""

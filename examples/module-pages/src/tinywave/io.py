"""Reading and writing sound files."""


def load(path, rate=16000):
    """Loads a sound file.

    Args:
        path (str): The path of the file.
        rate (int, optional): The sample rate. Default: 16000.

    Returns:
        list: The samples.
    """
    return [0.0] * rate


class Reader:
    """Reads a sound file block by block.

    Args:
        path (str): The path of the file.
    """

    def __init__(self, path):
        self.path = path

    def read(self, frames):
        """Reads the next block.

        Args:
            frames (int): The number of frames, at most 4096.

        Returns:
            list: The samples.
        """
        return [0.0] * frames

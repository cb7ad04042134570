"""What a local worker runs first. It shares the command's terminal, but only the command may speak there."""

import os


def dask_setup(worker: object) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)

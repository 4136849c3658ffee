import numpy as np


def choose(clues):
    first = (clues < 0).reshape(len(clues), -1).argmax(axis=1)
    return np.stack(np.divmod(first, clues.shape[2]), axis=1)

import sapper


def choose(position):
    return sapper.best_move(position, "matrix").cell

from training.options import parse
from training.running import run_command


def main() -> int:
    parse(None)  # Help and refusals come before PyTorch is needed.
    from training import train

    return train.main()


run_command(main)

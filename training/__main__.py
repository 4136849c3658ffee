from training.running import run_command
from training.train import main

run_command(main)

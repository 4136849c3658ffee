"""What every part of the core uses: arrays, the grid, random numbers and the meter of work."""

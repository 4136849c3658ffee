"""What is known of a position, and the rules that prove cells from a few clues."""

"""The busiest parts of the coach's proofs. A cell's place is `row * width + column`."""

"""The results of a run, as records, scores and plots."""

"""Speed, memory and accuracy, each beside a baseline. Run one with `./run python -m benchmarks.NAME`."""

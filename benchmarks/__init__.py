"""abut's speed and memory, measured beside its peers. Run `python -m benchmarks --help`."""

"""The shape classes: they check input and own the memory that the kernel reads."""

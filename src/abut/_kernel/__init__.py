"""The compiled core: numbers in, numbers out, with no Python objects. Each folder names what it may import."""

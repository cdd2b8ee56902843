"""One module a table. Its docstring gives the title, then the method; `cases()` yields each row's name and function."""

NAMES = ("pairs", "hard", "queries", "masks", "world", "cliffs", "character", "assets", "engines", "growth", "crowds")

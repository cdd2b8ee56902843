"""The library's own exception."""


class AssetError(ValueError):
    """An image, atlas or map cannot be read. The message names the file and the cause."""

    __module__ = "abut"

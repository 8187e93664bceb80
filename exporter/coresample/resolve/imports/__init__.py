"""Links the files' imports: finds the edges between files, and the references to the symbols that they import."""

from coresample.resolve.imports.linker import link

__all__ = ["link"]

"""Reads the tool reports that `--import` names. Each format has one module, which is listed in `formats.py`."""

"""Reads which pages a site's navigation lists, with one module for each generator. Nothing is run."""

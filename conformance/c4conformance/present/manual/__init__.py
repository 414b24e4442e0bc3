"""This package writes the manual: as Markdown for a checkout, and as a web site.

Start with `pages.py`, which renders the templates, and `site.py`, which builds the site.
"""

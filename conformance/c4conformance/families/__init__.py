"""A family is a kind of board, with all that the suite knows about games on it.

Each has a folder, whose `__init__.py` holds its `Family`. Code outside these folders calls
`family_of` and uses the hooks of what it gets; it never asks which family that is.
"""

from c4conformance.families.family import Family
from c4conformance.families.grid import GridFamily
from c4conformance.families.keeping import KeepingFamily
from c4conformance.families.power_drops import PowerDropsFamily
from c4conformance.families.trays import TraysFamily
from c4reference.settings import Settings

FAMILIES: tuple[Family, ...] = (PowerDropsFamily(), KeepingFamily(), TraysFamily(), GridFamily())
"""The plain grid comes last, as it takes every game that no other family matches."""


def family_of(settings: Settings) -> Family:
    """Return the family of the games that have these settings."""
    return next(family for family in FAMILIES if family.matches(settings))

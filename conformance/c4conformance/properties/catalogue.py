"""The catalogue lists every property. When several fail, the earliest is blamed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from c4conformance.families import FAMILIES, family_of
from c4conformance.properties import steps
from c4conformance.properties.observed import LastStep, Property
from c4conformance.properties.relations import RELATIONS
from c4reference.edition import Edition, Rule


def _by_id(*groups: Sequence[Property]) -> dict[str, Property]:
    return {prop.id: prop for group in groups for prop in group}


PROPERTIES = _by_id(
    steps.PROPERTIES, *(family.properties for family in FAMILIES), steps.SERVICE_PROPERTIES
)
TEXTS: dict[str, str] = {prop.id: prop.text for prop in PROPERTIES.values()}
TEXTS |= {relation.id: relation.text for relation in RELATIONS}


def rules_of(edition: Edition, property_id: str) -> tuple[Rule, ...]:
    """Return the rules that a property checks. It applies only where there are some."""
    return tuple(rule for rule in edition.rules.values() if property_id in rule.properties)


@lru_cache(maxsize=64)
def properties_of(edition: Edition) -> tuple[Property, ...]:
    """Return the properties that an edition's rules name. Its family's versions take priority."""
    own = _by_id(family_of(edition.settings(edition.defaults)).properties)
    return tuple(prop for prop in (PROPERTIES | own).values() if rules_of(edition, prop.id))


def violated(properties: Sequence[Property], step: LastStep) -> Iterator[Property]:
    """Yield the properties that a step breaks. A board of the wrong shape is not judged."""
    if step.after.is_well_shaped:
        step = step.in_own_game()
        yield from (prop for prop in properties if not prop.holds(step))

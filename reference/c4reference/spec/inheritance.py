"""This module merges an edition file into the edition that it extends."""

from collections.abc import Iterator

from msgspec import Struct, convert
from msgspec.structs import replace

from c4reference import edition as parts
from c4reference.edition import Edition, Mistake, Option, Point, Rule, Value, spell
from c4reference.errors import suggest
from c4reference.spec.document import EditionFile, OptionEntry
from c4reference.spec.rules import RuleReader, origin_at
from c4reference.spec.setting_paths import dotted, usual_values, within
from c4reference.spec.strict_yaml import KeyPath, Located

PROTOCOL = "protocol."
"""A rule whose id has this prefix cannot be removed from an edition."""

_STAGES: dict[parts.Section, parts.Stage] = {
    "setup": "setup",
    "turns": "turn",
    "object": "end",
    "winning": "end",
    "what-if": "end",
}


class Draft(Struct, frozen=True):
    """A draft is an edition or a base, with the extra data that is needed to extend it."""

    edition: Edition
    documents: dict[str, parts.Document]
    assumed: dict[str, Value]
    """Every example depends on these values of options."""
    on_request: dict[str, Rule]
    """An edition has each of these rules only if it lists the feature that is its key."""


NOTHING = Draft(Edition("", "", "", None, (), (), {}, {}, {}, parts.Origin("", 0)), {}, {}, {})
"""This empty draft is what the root base, protocol.yaml, extends."""


def extend(base: Draft, file: EditionFile, located: Located) -> Draft:
    """Apply a file to its base, and return the merged draft."""
    parent = base.edition

    # Documents and options are inherited, and the file's own override them.
    documents, options = dict(base.documents), dict(parent.options)
    for key, document in file.documents.items():
        documents[key] = parts.Document(document.title, document.url)
    for name, entry in file.options.items():
        options[name] = _read_option(name, entry, parent, located)
    located.require_all(("assume",), "option", file.assume, options)
    assumed = base.assumed | {name: options[name].default for name in file.assume}

    # Rules are inherited, and then removed, replaced or added.
    inherited = _inherited_rules(base, file, located)
    removed = []
    for number, name in enumerate(file.removes):
        origin = origin_at(located, ("removes", number))
        removed.append((_with_assumed_options(inherited[name], assumed), origin))
    rules = _read_rules(inherited, RuleReader(file, located, documents, options))
    on_request = _withhold_features(base, file, located, rules)
    for number, rule in enumerate(file.rules):
        located.require_all(("rules", number, "qualifies"), "rule", rule.qualifies or (), rules)

    edition = Edition(
        name=file.edition,
        title=file.title or file.edition,
        summary=file.summary or "",
        provisional=file.provisional,
        bases=() if base is NOTHING else (parent.name, *parent.bases),
        options=_options_in_use(options, file, located, rules),
        how_to_play=tuple(_how_to_play(parent, file, located, rules)),
        rules=rules,
        mistakes=_read_mistakes(parent, file, located, rules),
        origin=origin_at(located, ("edition",)),
        removed=tuple(removed),
    )
    return Draft(edition, documents, assumed, on_request)


def finish(draft: Draft) -> Edition:
    """Return the edition, with the game's rules first and the assumed options in each example."""
    edition = draft.edition
    assumed = {name: value for name, value in draft.assumed.items() if name in edition.options}
    rules = sorted(edition.rules.values(), key=lambda rule: rule.section == "programs")
    return replace(edition, rules={rule.id: _with_assumed_options(rule, assumed) for rule in rules})


def _with_assumed_options(rule: Rule, assumed: parts.Options) -> Rule:
    examples = [replace(each, options={**assumed, **each.options}) for each in rule.examples]
    return replace(rule, examples=tuple(examples))


def _read_option(name: str, entry: OptionEntry, parent: Edition, located: Located) -> Option:
    """Read an option. What the entry leaves out comes from the inherited option of that name."""
    path, old = ("options", name), parent.options.get(name)
    if entry.range:
        least, greatest = entry.range
        if least > greatest:
            cause = f"the range of {name!r} runs backwards"
            raise located.error((*path, "range"), cause, "Put the least number first.")
        values: tuple[Value, ...] = tuple(range(least, greatest + 1))
    elif entry.values:
        values = tuple(entry.values)
    elif old:
        values = old.values
    else:
        raise located.error(path, *_explain_missing_values(name, parent))

    words = [spell(value) for value in values]
    if spell(entry.default) not in words:
        allowed = Option(name, "", values[0], values, None, {}).describe_values()
        cause = f"the default of {name!r}, {spell(entry.default)}, is not among its values"
        hint = f"They are {allowed}. Choose one, or give others under 'values' or 'range'."
        raise located.error((*path, "default"), cause, hint)
    if len({type(value) for value in (entry.default, *values)}) > 1:
        cause = f"the values of {name!r} are of different types"
        raise located.error(path, cause, "Use numbers, words or booleans alone.")

    text, readings, is_later = entry.text, entry.readings, entry.later
    if old:
        text = text or old.text
        readings = readings or {word: says for word, says in old.readings.items() if word in words}
        is_later = is_later or old.is_later
    default_first = tuple(dict.fromkeys((entry.default, *values)))
    return Option(name, text or "", entry.default, default_first, entry.ruling, readings, is_later)


def _explain_missing_values(name: str, parent: Edition) -> tuple[str, str]:
    """Return the cause and the hint, for an option that neither has values nor inherits any."""
    for_new = "For a new option, give its 'values' or 'range' too."
    if not parent.options:
        return f"the option {name!r} has no values", for_new
    cause = f"{parent.name} has no option {name!r}"
    for rule in parent.rules.values():
        for path in rule.sets:
            if path[-1] == name:
                hint = f"Its rule {rule.id} sets {dotted(path)}: replace that rule."
                return cause, f"{hint} {for_new}"
    return cause, f"{suggest(name, parent.options)} {for_new}"


def _options_in_use(
    options: dict[str, Option], file: EditionFile, located: Located, rules: dict[str, Rule]
) -> dict[str, Option]:
    """Return the options that some rule follows. All of the file's own must be among them."""
    used = {name for rule in rules.values() for name in rule.options}
    for name in file.options:
        if name not in used:
            hint = f"Write {{option: {name}}} as the value of a setting."
            raise located.error(("options", name), f"no rule uses the option {name!r}", hint)
    return {name: option for name, option in options.items() if name in used}


def _inherited_rules(base: Draft, file: EditionFile, located: Located) -> dict[str, Rule]:
    """Return the rules that a file inherits. It may remove or replace only those, and once each."""
    offered = base.on_request
    rules = [rule for rule in base.edition.rules.values() if rule not in offered.values()]
    rules += [offered[feature] for feature in file.features if feature in offered]
    inherited = {rule.id: rule for rule in rules}

    ids_by_path: dict[KeyPath, str] = {("removes", n): name for n, name in enumerate(file.removes)}
    for number, entry in enumerate(file.rules):
        if entry.replaces:
            ids_by_path["rules", number, "replaces"] = entry.replaces
    feature_of = {rule.id: feature for feature, rule in offered.items()}
    first_lines: dict[str, int] = {}
    for path, name in ids_by_path.items():
        if name in first_lines:
            cause = f"{name} is removed or replaced on line {first_lines[name]} already"
            raise located.error(path, cause, "Keep one of the two.")
        if name in feature_of and name not in inherited:
            hint = f"An edition has it only if it lists {feature_of[name]} under 'features'."
            raise located.error(path, f"the rule {name} is not inherited", hint)
        located.require(path, "inherited rule", name, inherited)
        first_lines[name] = located.line(path)
    return inherited


def _read_rules(inherited: dict[str, Rule], reader: RuleReader) -> dict[str, Rule]:
    # A replacement is stored under the old rule's id, so that it keeps its place in the rulebook.
    slots = {name: rule for name, rule in inherited.items() if name not in reader.file.removes}
    for number, entry in enumerate(reader.file.rules):
        old = inherited[entry.replaces] if entry.replaces else None
        others = [rule for rule in slots.values() if rule is not old]
        slots[entry.replaces or f"+{entry.id}"] = reader.read(number, old, others)

    # Each of the file's own rules remembers the values of the settings that it presumes.
    values, rules = usual_values(slots.values(), reader.options), {}
    for rule in slots.values():
        if inherited.get(rule.id) is not rule:
            rule = replace(rule, presumed=within(values, rule.presumes))
        rules[rule.id] = rule

    # A malformed reply must have a rule to blame, whatever the file removes.
    for name, rule in inherited.items():
        if name.startswith(PROTOCOL):
            rules.setdefault(name, rule)
    return rules


def _withhold_features(
    base: Draft, file: EditionFile, located: Located, rules: dict[str, Rule]
) -> dict[str, Rule]:
    """Return the rule of each feature, and take it out of `rules` unless the file lists it."""
    on_request = dict(base.on_request)
    feature_of: dict[str | None, str] = {rule.id: feature for feature, rule in on_request.items()}
    for entry in file.rules:
        if feature := entry.on_request or feature_of.get(entry.replaces):
            on_request[feature] = rules[entry.id]
    for number, name in enumerate(file.features):
        if name not in on_request:
            hint = "The edition that it extends offers none."
            if on_request:
                hint = f"Only {', '.join(on_request)} are listed here. Any other is set by a rule."
            raise located.error(("features", number), f"{name!r} is no feature to list", hint)
    for feature, rule in on_request.items():
        if feature not in file.features and rules.get(rule.id) is rule:
            del rules[rule.id]
    return on_request


def _how_to_play(
    parent: Edition, file: EditionFile, located: Located, rules: dict[str, Rule]
) -> Iterator[Point]:
    """Yield the points of "How to play": the file's own, or else the parent's, updated."""
    if file.how_to_play:
        for stage, points in file.how_to_play.items():
            for name, words in points.items():
                located.require(("how_to_play", stage, name), "rule", name, rules)
                yield Point(stage, name, words)
        return

    replacements = {entry.replaces: entry.id for entry in file.rules}
    listed = set()
    for point in parent.how_to_play:
        if point.rule in replacements:  # The short words were the old rule's, and may be untrue.
            listed.add(replacements[point.rule])
            yield Point(point.stage, replacements[point.rule], None)
        elif point.rule in rules:
            listed.add(point.rule)
            yield point

    # The file's other rules follow if they change a setting, or are new and not what-ifs.
    for entry in file.rules:
        rule = rules.get(entry.id)
        if rule is None or rule.id in listed or rule.section not in _STAGES:
            continue
        if "powers" in entry.sets:
            yield Point("powers", rule.id, None)
        elif entry.sets or not (entry.replaces or rule.section == "what-if"):
            yield Point(_STAGES[rule.section], rule.id, None)


def _read_mistakes(
    parent: Edition, file: EditionFile, located: Located, rules: dict[str, Rule]
) -> dict[str, Mistake]:
    replacements = {entry.replaces: entry.id for entry in file.rules}
    examples = [example.id for rule in rules.values() for example in rule.examples]
    mistakes = {}

    # An inherited mistake stays for as long as any of its rules does.
    for old in parent.mistakes.values():
        renamed = [replacements.get(name, name) for name in old.rules]
        kept_rules = tuple(name for name in renamed if name in rules)
        kept_examples = tuple(name for name in old.examples if name in examples)
        if kept_rules:
            mistakes[old.id] = replace(old, rules=kept_rules, examples=kept_examples)

    for number, entry in enumerate(file.mistakes):
        path = ("mistakes", number)
        if any(entry.id == earlier.id for earlier in file.mistakes[:number]):
            raise located.error(path, f"duplicate mistake id {entry.id!r}", "Rename one.")
        located.require_all((*path, "rules"), "rule", entry.rules, rules)
        located.require_all((*path, "examples"), "example", entry.examples, examples)
        mistakes[entry.id] = convert(entry, Mistake, from_attributes=True)
    return mistakes

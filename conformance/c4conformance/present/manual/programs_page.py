"""Write an edition's page for programs, which has all that an engine's author needs of it."""

import re
from collections.abc import Iterator, Mapping
from importlib.resources import files

from c4conformance.case import write_case
from c4conformance.present.manual import protocol
from c4conformance.present.manual.markup import bullets, code, codes, heading, page, terms, text
from c4conformance.present.manual.medium import Medium
from c4conformance.present.manual.rule_block import (
    programs_path,
    readings,
    rule_blocks,
    rule_link,
    rule_links,
)
from c4conformance.present.rulebook import mistakes_against
from c4conformance.search.examples import example_case, examples_of
from c4reference.actions import REFUSALS
from c4reference.edition import Edition, Rule
from c4reference.events import ErrorCode
from c4reference.mechanics import action_types
from c4reference.protocol import fields

_REQUESTS = """\
An engine reads one JSON request a line, and writes one reply a line with the same `id`.

| Request | Reply |
|---|---|
| `hello` | `"protocol":1`, a `name`, and `editions`: for this edition, the values that you can \
play of each option. For an option that you leave out, only its default is sent. |
| `new` | `"ok":true` and the opening `state`. The request has a value for every option. |
| `act` | `ok`, and the `state` afterwards. A refused action changes nothing, unless it forfeits. \
An `error` may say why it was refused. |

- The players are `"red"` and `"yellow"`, and their pieces are `R` and `Y`.
- A space is `[column, row]`, counted from 0: from the left, and from the bottom or the front. The \
rulebook's b3 is `[1,2]`. A number in an action may be negative or far off the board.
- A board is written as you would see it, so **row 0 is the last in the list**.
- Report an optional field in every state or in none. What you report is checked."""

_ERRORS = """\
`error` is optional. If several codes apply, give any of them. A column or space that is off the
board is not full, taken or anyone's. Once `result` is set, `game_over` applies to every refusal.
Once a round or game has ended, `round_over` and `not_your_turn` are accepted for every refusal."""


def programs_page(edition: Edition, editions: Mapping[str, Edition], medium: Medium) -> str:
    here = programs_path(edition)
    blocks = [
        heading(1, f"{edition.title}, for programs", "page_top"),
        f"This page has all that an engine needs to play {code(edition.name)}. "
        f"[The rulebook](../{edition.name}.md) has the same rules with pictures, and "
        "[the protocol](../../protocol.md) has what all editions share, in full.",
        *_messages(edition, medium),
        *_fine_points(edition),
        *_options(edition),
    ]
    conventions = [rule for rule in edition.rules.values() if rule.section == "programs"]
    if conventions:
        blocks.append(heading(2, "Rules for programs", "section_programs"))
    for rule in conventions:
        blocks += rule_blocks(3, edition, rule, editions, medium, here)
    blocks += (
        heading(2, "Every rule, and how it is tested", "section_tests"),
        "Examples are in [the notation](../../vocabulary.md#notation). `c4spec replay --case` "
        "plays one on an engine, and `c4spec explain` draws it. "
        "[Properties](../../vocabulary.md#properties) judge a reply without the reference.",
    )
    for rule in edition.rules.values():
        blocks += _rule_and_tests(edition, rule)
    return page(blocks)


def error_codes(edition: Edition) -> list[ErrorCode]:
    """List the codes that can refuse a move of this edition: those that its rules speak of."""
    events = {event for rule in edition.rules.values() for needed in rule.when for event in needed}
    events.add(ErrorCode.GAME_OVER)  # A rule speaks of this one as `after_win` or `after_draw`.
    if edition.settings(edition.defaults).has_rounds:
        events.add(ErrorCode.ROUND_OVER)
    of_moves = {error for kind in protocol.ACTIONS if not kind.features for error in REFUSALS[kind]}
    of_moves.add(ErrorCode.ILLEGAL_ACTION)
    return [error for error in ErrorCode if error in events and error in of_moves]


def _messages(edition: Edition, medium: Medium) -> Iterator[str]:
    """Describe the requests, and the edition's own fields, actions and error codes."""
    settings, errors = edition.settings(edition.defaults), error_codes(edition)
    yield heading(2, "Requests and replies", "section_requests")
    yield _REQUESTS
    sample = protocol.transcript(protocol.most_varied_example(edition), hello=False)
    yield medium.folded("A game with the reference, where &gt; is a request", sample)

    yield heading(2, "The state", "section_state")
    yield terms(
        (
            ("Required", codes(fields.required_fields(settings))),
            ("Optional", codes(fields.optional_fields(settings))),
            ("Trays", codes(settings.board.surfaces) if fields.TRAYS.applies(settings) else ""),
            ("Checkers", codes(settings.supply) if fields.SUPPLY.applies(settings) else ""),
        )
    )
    yield protocol.fields_table(fields.FIELDS[name] for name in fields.all_fields(settings))

    yield heading(2, "Actions", "section_actions")
    yield (
        f"An engine may also declare these [features](../../protocol.md#features), and is sent "
        f"their actions only if it does: {codes(settings.feature_names)}."
    )
    moves = [kind for kind in protocol.ACTIONS if kind.type in action_types(settings)]
    yield protocol.actions_list([kind for kind in moves if not kind.features], [edition], errors)

    yield heading(2, "Error codes", "section_errors")
    yield _ERRORS
    yield protocol.errors_table(errors)


def _fine_points(edition: Edition) -> Iterator[str]:
    """Copy the parts of `fine_points.md` that are for this edition, or else its nearest base."""
    source = files(__package__).joinpath("fine_points.md").read_text(encoding="utf-8")
    _, *pieces = re.split(r"<!-- for: (.*) -->", source)
    parts = list(zip(pieces[::2], pieces[1::2], strict=True))
    for name in (edition.name, *edition.bases):
        own = [part for names, part in parts if name in names.split()]
        if own:
            yield heading(2, "Fine points", "section_fine_points")
            if name != edition.name:
                yield f"These are written for {code(name)}. This edition's own rules come first."
            yield from own
            return


def _options(edition: Edition) -> Iterator[str]:
    if edition.options:
        yield heading(2, "Options", "section_options")
        yield "The rules are written for the defaults. An engine declares what else it can play."
    for name, option in edition.options.items():
        rules = [rule for rule in edition.rules.values() if name in rule.options]
        yield heading(3, f"`{name}`", f"option_{name}")
        yield f"{text(option.text)} {text(option.ruling or '')}".strip()
        yield readings(option)
        yield f"Read: {rule_links(edition, rules, programs_path(edition))}"


def _rule_and_tests(edition: Edition, rule: Rule) -> Iterator[str]:
    """Give a rule's words, unless they are higher on the page, and then its tests."""
    title = rule_link(edition, rule, here=programs_path(edition))
    words = "" if rule.section == "programs" else f"<br>{text(rule.text)}"
    yield f"{code(rule.id)}: {title}{words}"
    notes = (
        ("Not tested", text(rule.unchecked or "")),
        ("Properties", codes(rule.properties)),
        ("Mistakes", codes(mistakes_against(edition, rule))),
    )
    examples = []
    for example in examples_of(edition, rule):
        examples.append(f"{text(example.id)}: {code(write_case(example_case(edition, example)))}")
    yield f"{terms(notes)}\n{bullets(examples)}"

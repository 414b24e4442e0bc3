"""This module describes an edition file as it is written. The schema is generated from it."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct, defstruct

from c4reference.edition import Section, Stage, Standing, Value
from c4reference.protocol.fields import ASPECT_NAMES, FIELDS
from c4reference.settings import Name, about, text_matching

FORMAT_VERSION = 1

Slug: TypeAlias = Annotated[
    str,
    text_matching(
        "^[a-z0-9]+([.-][a-z0-9]+)*$", "Use a to z and digits, with . or - between words.", 80
    ),
]
Address: TypeAlias = Annotated[
    str,
    text_matching(
        '^https?://[^\\s<>()"]+$', "Begin with https://, and encode spaces and brackets."
    ),
]
Bound: TypeAlias = Annotated[int, Meta(ge=0, le=1024)]
Text: TypeAlias = Annotated[str, Meta(min_length=1, max_length=4000)]


class _Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry is one mapping of an edition file. It has no key but those listed."""


class _Expectation(_Entry, frozen=True):
    """An example may expect these things, beside the fields of the state."""

    refused: Annotated[str | None, about("The last action is refused, and this code applies.")] = (
        None
    )
    spaces: Annotated[dict[str, str] | None, about("Stacks, such as `{top:b2: RY}`.")] = None
    pieces: Annotated[int | None, about("How many pieces are in spaces.")] = None
    lines: Annotated[list[str] | None, about("Every line, by its ends, such as `a1-d4`.")] = None


if TYPE_CHECKING:
    Expectation: TypeAlias = _Expectation
    AspectName: TypeAlias = str
else:  # At run time, both types are built from the table of state fields.
    _FIELD_KEYS = []
    for name, field in FIELDS.items():
        if field.in_example:
            kind, meaning = field.in_example
            _FIELD_KEYS.append((name, Annotated[kind | None, about(meaning)], None))
    Expectation = defstruct("Expectation", _FIELD_KEYS, bases=(_Expectation,), frozen=True)
    Expectation.__doc__ = "What holds after the last action. Say only what the example is about."
    AspectName = Literal[ASPECT_NAMES]


class ExampleEntry(_Entry, frozen=True):
    """An example is a short game that shows a rule."""

    id: Slug
    text: Annotated[Text, about("A caption.")]
    expect: Expectation
    play: Annotated[str, about("Actions; `!` follows one that is refused.", 50_000)] = ""
    options: Annotated[dict[Name, Value], about("The values that the example depends on.")] = {}


class SourceEntry(_Entry, frozen=True):
    """A source is the part of a document on which a rule rests."""

    document: Annotated[Slug, about("A key of `documents`.")]
    section: Text | None = None
    says: Annotated[
        Text | None, about("For a ruling that goes beyond an official rule: that rule alone.")
    ] = None


class RuleEntry(_Entry, frozen=True):
    """A rule has words for a player, and the settings and events by which a program keeps it."""

    id: Annotated[Slug, about("Permanent: reports and links use it.")]
    text: Annotated[Text, about("The rule, for a player.")]
    title: Annotated[Text | None, about("A heading; under what-if, a question.")] = None
    section: Section | None = None
    standing: Standing = "ruling"
    source: SourceEntry | None = None
    reason: Annotated[Text | None, about("Why a ruling or convention is as it is.")] = None
    qualifies: Annotated[
        list[Slug] | None, about("Rules that mislead if read without this one. Both get a link.")
    ] = None
    unchecked: Annotated[Text | None, about("Why no program can check this rule.")] = None
    replaces: Annotated[
        Slug | None,
        about("An inherited rule. Its text and examples go; the rest stays unless given anew."),
    ] = None
    on_request: Annotated[
        Name | None, about("A feature. Only an edition that lists it in `features` has this rule.")
    ] = None
    sets: Annotated[dict[str, Any], about("The settings that enact the rule.")] = {}
    presumes: Annotated[
        list[str] | None,
        about("Settings, such as `board.setup`, whose change would make the text untrue."),
    ] = None
    when: Annotated[
        list[str] | None, about("The steps that it speaks of: each item is events that coincide.")
    ] = None
    decides: Annotated[
        list[AspectName] | None, about("The parts of a reply for which a failure may blame it.")
    ] = None
    properties: Annotated[list[Slug] | None, about("The properties that check it.")] = None
    examples: list[ExampleEntry] = []


class OptionEntry(_Entry, frozen=True):
    """An option is a choice that an edition leaves to the players, or to an engine."""

    default: Value
    text: Text | None = None
    values: Annotated[list[Value], Meta(max_length=100)] = []
    range: Annotated[
        tuple[Bound, Bound] | None,
        about("The least and the greatest whole number, in place of `values`."),
    ] = None
    ruling: Annotated[Text | None, about("What the sources leave open, and why this default.")] = (
        None
    )
    readings: Annotated[dict[str, Text], about("What each value means.")] = {}
    later: Annotated[
        bool, about("It was added to a published edition. At its default, it changes no case's id.")
    ] = False


class MistakeEntry(_Entry, frozen=True):
    """A mistake is a common way to get some rules wrong."""

    id: Slug
    title: Text
    text: Text
    rules: Annotated[list[Slug], Meta(min_length=1)]
    examples: list[Slug] = []


class DocumentEntry(_Entry, frozen=True):
    """A document is something that rules cite, such as a maker's rule sheet."""

    title: Text
    url: Address | None = None


class EditionFile(_Entry, frozen=True):
    """An edition of Connect 4, or a base that editions extend."""

    edition: Annotated[Slug, about("The name that engines declare.")]
    format: Annotated[Literal[1], about("The version of this file format.")] = 1
    extends: Annotated[str | None, about("A shipped edition, or a path from this file.")] = None
    title: Text | None = None
    summary: Text | None = None
    provisional: Annotated[Text | None, about("Why the rules may yet change.")] = None
    how_to_play: Annotated[
        dict[Stage, dict[Slug, Text | None]],
        about("The rulebook's opening: by stage, rule ids, each with shorter words or `null`."),
    ] = {}
    documents: Annotated[dict[Slug, DocumentEntry], about("What rules cite.")] = {}
    options: Annotated[dict[Name, OptionEntry], Meta(max_length=32)] = {}
    assume: Annotated[
        list[Name], about("Options whose defaults all examples depend on, inherited ones too.")
    ] = []
    removes: Annotated[list[Slug], about("Inherited rules that do not hold here.")] = []
    features: Annotated[
        list[Name], about("Which of `load`, `redo` and `suggest` it has. They are not inherited.")
    ] = []
    rules: list[RuleEntry] = []
    mistakes: list[MistakeEntry] = []

"""This module has the phrases that all report formats share, so that none overstates a run."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from c4conformance.check import report as model
from c4conformance.check.report import EditionResult, Failure, Report, RuleResult, Status
from c4conformance.text import counted, listed, sentence
from c4reference.edition import spell

STANDINGS = {
    "official": "official rule",
    "secondary": "from a secondary source",
    "ruling": "our ruling",
    "convention": "convention of programs",
}
_STATUS_WORDS: dict[Status, str] = {
    "passed": "passed",
    "failed": "failed",
    "known failure": "known to fail",
    "not tested": "not tested",
}
_PROFILE_CAVEATS = {
    "quick": "The quick profile plays only the beginning of a standard check.",
    "replay": "Only the given cases were replayed.",
}
_MAX_EDITIONS_NAMED = 3


def engine_name(report: Report) -> str:
    """Return the name and version of what was checked."""
    if report.engine is None:
        return "the engine"
    return f"{report.engine.name} {report.engine.version or ''}".strip()


def options_of(case: model.SavedCase) -> str:
    return " ".join(f"{name}={spell(value)}" for name, value in case.options.items())


def game_of(failure: Failure) -> str:
    """Write a failure's moves and options on one line."""
    earlier = f", after {counted(len(failure.prelude), 'other game')}" if failure.prelude else ""
    return _with_note(f"{failure.moves or 'the start'}{earlier}", options_of(failure.case))


def verdict_label(report: Report) -> str:
    """Return the verdict for a terminal, such as `PASS (partial run)`."""
    if report.verdict == "error":
        return "NO VERDICT"
    notes = []
    if report.known_failures:
        notes.append(counted(len(report.known_failures), "known failure"))
    if report.partial:
        notes.append("partial run")
    return _with_note(report.verdict.upper(), ", ".join(notes))


def verdict_words(report: Report) -> str:
    """Return the verdict for a page or a badge, such as `pass (quick, 1 known failure)`."""
    if report.verdict == "error":
        return "no verdict (interrupted)" if report.interrupted else "no verdict"
    return _with_note(report.verdict, ", ".join(_caveat_words(report)))


def tone(report: Report) -> str:
    """Return the verdict, or `qualified` for a pass that must not look like a complete one."""
    if report.verdict == "pass" and _caveat_words(report):
        return "qualified"
    return report.verdict


def _with_note(words: str, note: str) -> str:
    return f"{words} ({note})" if note else words


def _caveat_words(report: Report) -> list[str]:
    words = []
    if report.interrupted:
        words.append("interrupted")
    elif report.partial:
        words.append("partial")
    if report.profile in _PROFILE_CAVEATS:
        words.append(report.profile)
    if report.known_failures:
        words.append(counted(len(report.known_failures), "known failure"))
    return words


def caveats(report: Report) -> list[str]:
    """List the ways in which the run fell short of a complete check, as sentences."""
    sentences = list(report.limits)
    if report.editions and report.profile in _PROFILE_CAVEATS:
        sentences.append(_PROFILE_CAVEATS[report.profile])
    if report.known_failures:
        sentences.append(f"Excused: {counted(len(report.known_failures), 'known failure')}.")
    return sentences


def status_counts(results: Iterable[EditionResult]) -> Counter[Status]:
    """Count the rules that apply, by their status."""
    counts: Counter[Status] = Counter()
    for result in results:
        counts.update(rule.status for rule in result.rules if rule.applies)
    return counts


def rule_counts(*results: EditionResult) -> str:
    """Return a count of the rules that apply, such as `23 passed, 1 failed`."""
    return _describe_counts(status_counts(results))


def _describe_counts(counts: Counter[Status]) -> str:
    return ", ".join(f"{counts[key]} {word}" for key, word in _STATUS_WORDS.items() if counts[key])


def outcome(report: Report) -> str:
    """Say in one clause what the run found. Its numbers add up to the rules that apply."""
    bugs = counted(len(report.failures), "bug")
    if report.profile == "replay":
        found = bugs if report.failures else "no new bug"
        return f"{found} in {counted(report.cases, 'game')}"
    counts = status_counts(report.editions)
    total = counts.total()
    applying = "1 rule that applies" if total == 1 else f"{total} rules that apply"
    if report.failures:
        verb = "breaks" if len(report.failures) == 1 else "break"
        broken = f"{bugs} {verb} {counts.pop('failed', 0)} of the {applying}"
        return f"{broken}; {_describe_counts(counts)}" if counts else broken
    if counts["passed"] == total:
        return f"all {applying} passed"
    return f"of the {applying}, {_describe_counts(counts)}"


def extent(report: Report) -> str:
    """Say what was checked and how much was played, as a sentence."""
    names = [result.edition for result in report.editions]
    editions = listed(names) if len(names) <= _MAX_EDITIONS_NAMED else f"{len(names)} editions"
    played = f"{counted(report.steps, 'step')} in {counted(report.cases, 'game')}"
    how = "" if report.profile == "replay" else f"profile {report.profile}, seed {report.seed}, "
    return f"Checked {engine_name(report)} in {editions}: {played} ({how}{report.seconds:.1f} s)."


def totals(report: Report) -> str:
    """Return the outcome and the extent as two sentences, or nothing if nothing was played."""
    return f"{sentence(outcome(report))} {extent(report)}" if report.editions else ""


def by_reason(rules: Iterable[RuleResult]) -> list[str]:
    """Name the rules, with one line for each reason that they give."""
    groups = defaultdict(list)
    for rule in rules:
        groups[rule.reason or ""].append(rule.id)
    return [_with_note(", ".join(ids), reason) for reason, ids in sorted(groups.items())]


def untested(report: Report) -> list[str]:
    """Name each rule that applies and was not tested, with one line for each reason."""
    edition_counts: Counter[str] = Counter()
    groups: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for result in report.editions:
        for rule in result.rules:
            edition_counts[rule.id] += rule.applies
            if rule.applies and rule.status == "not tested":
                groups[rule.reason or ""][rule.id].append(result.edition)
    lines = []
    for reason, rules in groups.items():
        if reason == model.STOPPED_EARLY and report.failures:  # Count them: names bury the bug.
            count = counted(sum(map(len, rules.values())), "rule")
            lines.append(f"{count}, as {reason}; --verbose names them")
            continue
        names = []
        for rule_id, editions in rules.items():
            is_everywhere = len(editions) == edition_counts[rule_id]
            names.append(rule_id if is_everywhere else f"{rule_id} in {'/'.join(editions)}")
        lines.append(_with_note(", ".join(names), reason))
    return lines

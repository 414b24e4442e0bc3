"""Write a report as JUnit XML, a web page, Markdown or a badge, and read one back from JSON."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import msgspec
from msgspec import Struct

from c4conformance.check.report import Report, RuleResult
from c4conformance.present.reports import blocks, wording
from c4conformance.present.reports.terminal import failure_text, trouble_text
from c4conformance.store.documents import MAX_FILE_BYTES, ensure_version
from c4conformance.text import counted, escape_controls, printable
from c4reference.errors import InputError
from c4reference.files import read_utf8

_TAG_OF = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
"""Each of these attributes of a JUnit suite is a count of the elements with that tag."""
_REPORT_HINT = "Write one with c4spec check --json FILE."


class _Envelope(Struct):
    """An Envelope holds the two fields that tell whether a file is a report that we can read."""

    format: object = None
    version: object = None


def read_report(path: Path) -> Report:
    """Read a report of this or an earlier release. Raises InputError."""
    data, file = read_utf8(path, MAX_FILE_BYTES), str(path)
    try:
        envelope = msgspec.json.decode(data, type=_Envelope)
    except (msgspec.ValidationError, RecursionError):
        envelope = _Envelope()
    except msgspec.DecodeError as error:
        byte = re.search(r"\(byte (\d+)\)", str(error))
        line = data.count(b"\n", 0, int(byte[1]) if byte else len(data)) + 1
        raise InputError(f"this is not a JSON report ({error})", _REPORT_HINT, file, line) from None
    if envelope.format != "c4spec-report":
        raise InputError("this is not the report of a check", _REPORT_HINT, file)
    ensure_version(envelope.version, 1, file)
    try:
        return msgspec.json.decode(data, type=Report)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"the report is damaged: {error}", _REPORT_HINT, file) from None


def html_report(
    report: Report, template: str = "report.html.jinja", package: str = __package__, **more: object
) -> str:
    """Write a page that needs no other file and runs no script.

    Another package's template may extend ours, and fill its block `first`.
    """
    failures = [*report.failures, *report.known_failures]
    return _rendered(template, package, report=report, failures=failures, **more)


def markdown_report(report: Report) -> str:
    return _rendered("report.md.jinja", report=report)


def junit_report(report: Report) -> str:
    """Write JUnit XML, with a suite for each edition and a test for each rule."""
    root = Element("testsuites", name="c4spec", time=f"{report.seconds:.2f}")
    root.append(_whole_run_testsuite(report))
    for result in report.editions:
        suite = SubElement(root, "testsuite", name=result.edition)
        suite.extend([_rule_testcase(report, result.edition, rule) for rule in result.rules])
        if result.untested:
            SubElement(suite, "system-out").text = f"Not offered: {', '.join(result.untested)}"
    for group in (root, *root):
        for attribute, tag in _TAG_OF.items():
            group.set(attribute, str(len(list(group.iter(tag)))))
    del root.attrib["skipped"]  # The Jenkins xUnit schema allows it only on a <testsuite>.
    indent(root)
    xml = tostring(root, encoding="unicode")
    # XML has no way to write most control characters, and ElementTree lets them through.
    return f'<?xml version="1.0" encoding="utf-8"?>\n{escape_controls(xml)}\n'


def _whole_run_testsuite(report: Report) -> Element:
    """Make a test that passes only if the run was complete, since dashboards show only tests."""
    suite = Element("testsuite", name="c4spec", time=f"{report.seconds:.2f}")
    properties = SubElement(suite, "properties")
    facts = {
        "c4spec": report.c4spec,
        "level": report.level,
        "profile": report.profile,
        "seed": report.seed,
        "engine": wording.engine_name(report),
        "verdict": wording.verdict_words(report),
    }
    if report.driver:
        facts |= {"as": report.driver.kind, "dialect": report.driver.dialect}
    for name, value in facts.items():
        SubElement(properties, "property", name=name, value=str(value))
    case = SubElement(suite, "testcase", classname="c4spec", name="whole run")
    if report.error:
        SubElement(case, "error", message=report.error.message).text = trouble_text(report.error)
    elif caveats := wording.caveats(report):
        SubElement(case, "skipped", message=" ".join(caveats))
    if notes := blocks.notices(report) + blocks.driver_notes(report):
        SubElement(case, "system-out").text = "\n".join(map(str, notes))
    return suite


def _rule_testcase(report: Report, edition: str, rule: RuleResult) -> Element:
    case = Element("testcase", classname=f"c4spec.{edition}", name=rule.id)
    failures = report.failures_of(edition, rule.id)
    if failures and rule.status in ("failed", "known failure"):
        first = failures[0]
        if rule.status == "failed":
            outcome = SubElement(case, "failure", message=first.message, type=first.symptom)
        else:
            outcome = SubElement(case, "skipped", message=f"known failure: {first.message}")
        outcome.text = "\n\n".join(map(failure_text, failures))
    elif rule.status != "passed":
        SubElement(case, "skipped", message=f"not tested: {rule.reason}")
    elif rule.reason:
        SubElement(case, "system-out").text = f"Passed, but {rule.reason}."
    return case


def badge_report(report: Report) -> str:
    """Draw an SVG badge. Only a complete pass is green."""
    names = [result.edition for result in report.editions]
    editions = counted(len(names), "edition") if len(names) > 2 else ", ".join(names)
    label = printable(f"c4spec {editions}".strip(), 60)
    return _rendered("badge.svg.jinja", report=report, label=label, width_of=_text_width)


def _text_width(text: str) -> int:
    """Estimate the width of a badge's text, in pixels."""
    narrow = sum(letter in " ,.()-fijlrt" for letter in text)
    return round(4.1 * narrow + 6.9 * (len(text) - narrow))


def _rendered(template: str, package: str = __package__, **values: object) -> str:
    from c4conformance.present.reports.rendering import rendered  # Jinja is slow to import.

    return rendered(template, package, **values)

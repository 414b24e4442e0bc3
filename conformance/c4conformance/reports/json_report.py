"""The report as JSON."""

from c4conformance.check.report import Report
from c4conformance.output import json_text


def json_report(report: Report) -> str:
    return json_text(report)

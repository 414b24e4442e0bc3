"""The report as JSON."""

import msgspec

from c4conformance.check.report import Report


def json_report(report: Report) -> str:
    return msgspec.json.format(msgspec.json.encode(report), indent=1).decode() + "\n"

"""Files that a release wrote, or that users wrote for one, still open whole."""

import json

import msgspec
import pytest
import yaml

from c4conformance.present.reports.formats import read_report
from c4conformance.records.report import AuditReport
from c4conformance.store.dialect_files import read_dialect
from support.places import STORED


def assert_holds(opened, stored):
    """Everything in the stored file is in what was opened, which may hold more."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_holds(opened[key] if isinstance(opened, dict) else getattr(opened, key), value)
    elif isinstance(stored, list):
        for opened_item, stored_item in zip(opened, stored, strict=True):
            assert_holds(opened_item, stored_item)
    else:
        assert msgspec.to_builtins(opened) == stored


@pytest.mark.parametrize("name", ["bot", "console", "records", "win-test"])
def test_a_stored_dialect_opens_whole(name):
    path = STORED / "dialect-1" / f"{name}.yaml"
    stored = yaml.safe_load(path.read_bytes())
    assert stored.pop("version") == 1
    assert_holds(read_dialect(path), stored)


@pytest.mark.parametrize("name", ["report-1.json", "report-1-driven.json"])
def test_a_stored_check_report_opens_whole(name):
    opened = msgspec.to_builtins(read_report(STORED / name))
    assert_holds(opened, json.loads((STORED / name).read_bytes()))


@pytest.mark.parametrize("name", ["audit-report-1.json", "audit-report-2.json"])
def test_a_stored_audit_report_opens_whole(name):
    data = (STORED / name).read_bytes()
    opened = msgspec.to_builtins(msgspec.json.decode(data, type=AuditReport))
    assert_holds(opened, json.loads(data))

"""This module explains why a page gets no verdict, with evidence and a hint of what to do."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from c4conformance.store.dialect import Dialect
from c4conformance.store.dialect_files import BLANK, dialect_text
from c4conformance.subjects.drivers.page.network import Network
from c4conformance.subjects.drivers.page.settling import InertPageError, NoGameError
from c4conformance.subjects.drivers.page.tab import Tab
from c4conformance.subjects.engines.connection import EngineError
from c4conformance.subjects.engines.driver import UnsettledError
from c4conformance.subjects.surfaces.learning import WinOrLossError
from c4conformance.text import listed, printable

_MISSING_CODE = re.compile(r"ReferenceError|is not a (?:function|constructor)|Failed to fetch")
"""An error of this kind may well be caused by a script that did not load."""
_MAX_LISTED = 6
_FOLDER_HINT = "Only the page's own folder is served. Put the file there, or give a server's URL."
_MAP_HINT = "map the address to a local file under page.files in a dialect."


class MissingFileError(UnsettledError):
    """The page lacks a script or a style sheet, which may be why it goes wrong."""

    def __init__(self, network: Network, addresses: Sequence[str]) -> None:
        self.blocked = [url for url in addresses if not network.site.owns(url)]
        problem, hint = "was not found", _FOLDER_HINT
        if self.blocked and network.allows_static:
            problem = "could not be fetched"
            hint = f"Check the address and your connection, or {_MAP_HINT}"
        elif self.blocked:
            problem = "was blocked"
            hint = (
                "A page may reach only its own origin. Give --allow-static to fetch its scripts, "
                f"styles, fonts and images once, or {_MAP_HINT}"
            )
        paths = self.blocked or [url.removeprefix(network.site.origin) for url in addresses]
        super().__init__(f"the page needs {list_addresses(paths)}, which {problem}", hint)


def ensure_scripts_loaded(network: Network, errors: Sequence[str]) -> None:
    """Raise UnsettledError if the page's errors may be caused by a script that did not load."""
    scripts = network.missing_urls("script")
    if scripts and any(map(_MISSING_CODE.search, errors)):
        raise MissingFileError(network, scripts)


def ensure_styles_loaded(network: Network) -> None:
    """Raise UnsettledError if a blocked file may be why no win was ever seen to be announced."""
    files = [url for url in network.blocked("script", "stylesheet") if "font" not in url.lower()]
    if files:
        raise MissingFileError(network, files)


def unconfirmed_error(clicks: str) -> UnsettledError:
    cause = f"a game went wrong under the fast clock, but not so under the real one: {clicks}"
    hint = (
        "That is no proof of a bug. If a move takes long, give its seconds as page.wait in a "
        "dialect. If the page waits for a worker or a socket, also set page.real_clock to true."
    )
    return UnsettledError(cause, hint)


@contextmanager
def explaining(tab: Tab, dialect: Dialect) -> Iterator[None]:
    """Add the page's evidence to any UnsettledError."""
    try:
        yield
    except UnsettledError as error:
        raise explain(error, tab, dialect) from None


def explain(error: EngineError | UnsettledError, tab: Tab, dialect: Dialect) -> UnsettledError:
    """Return the error to report, with the true cause, what the page showed, and a screenshot."""
    if isinstance(error, UnsettledError) and error.screenshot:
        return error  # It has been explained already.
    network = tab.network
    if isinstance(error, InertPageError):
        error = _why_inert(error, tab)

    dialect_template = ""
    if isinstance(error, NoGameError):
        question = 'What to press first, as in ["Two players", "#start"].'
        dialect_template = dialect_text(dialect, {("page", "start"): question})
    elif isinstance(error, WinOrLossError):
        question = 'Words that say who has won. For a loss, rename this "loss".'
        dialect_template = dialect_text(dialect, {("page", "win"): question})
    elif isinstance(error, MissingFileError) and error.blocked:
        files = dialect.page.files | dict.fromkeys(error.blocked[:_MAX_LISTED], BLANK)
        dialect_template = dialect_text(replace(dialect, page=replace(dialect.page, files=files)))

    seen = [f"Page error: {line}" for line in list(tab.errors)[:_MAX_LISTED]]
    for url in network.missing_urls()[: 2 * _MAX_LISTED]:
        if not url.endswith("/favicon.ico"):
            what = "Not found" if network.site.owns(url) else "Blocked"
            seen.append(f"{what}: {url.removeprefix(network.site.origin)[:200]}")
    if tab.last_lines:
        seen.append(f"The page says: {' | '.join(tab.last_lines)[:400]}")
    explained = UnsettledError(error.cause, error.hint, "\n".join(seen), dialect_template)
    explained.screenshot = tab.screenshot()
    return explained


def _why_inert(error: InertPageError, tab: Tab) -> UnsettledError:
    """Return a likelier reason than a menu why no disc drops: a missing file, or an exception."""
    network = tab.network
    scripts = network.missing_urls("script")
    # A blocked module or style sheet can leave a page blank without any exception.
    sheets = [url for url in network.missing_urls("stylesheet") if "font" not in url.lower()]
    has_own_error = tab.errors and not any(map(_MISSING_CODE.search, tab.errors))
    if (scripts or sheets) and not has_own_error:
        return MissingFileError(network, scripts + sheets)
    if tab.errors:
        cause = f"{error.cause}, and the page throws {printable(next(iter(tab.errors)), 200)}"
        return UnsettledError(cause, "Fix that error first.")
    if servers := network.blocked("fetch", "xhr", "websocket", "eventsource"):
        cause = f"{error.cause}, and the page was kept from {list_addresses(servers)}"
        hint = "A page may reach only its own origin, so serve the game and its back end from one."
        return NoGameError(cause, hint)
    return error


def list_addresses(addresses: Sequence[str]) -> str:
    names = [printable(url, 120) for url in addresses[:3]]
    if len(addresses) > 3:
        names.append(f"{len(addresses) - 3} more")
    return listed(names)

"""This module keeps the page to its own origin, and serves the few outside files that it may have.

The browser is given a proxy that does not exist, for every address but the page's own. That stops
requests, redirects, sockets and workers alike. A file that the dialect maps, or that --allow-static
allows, never goes through the proxy: c4spec hands the browser its bytes.
"""

import re
from collections.abc import Mapping
from http.client import HTTPException
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from c4conformance.subjects.drivers.page.site import Site, content_type
from c4conformance.text import printable
from c4reference.errors import InputError

STATIC_KINDS = ("script", "stylesheet", "font", "image")
_MAX_STATIC_FILES = 200
_MAX_STATIC_BYTES = 20 * 2**20
_MAX_MISSING = 200
_FETCH_SECONDS = 30


class Network:
    """The network decides what the page gets from other origins, and notes what it did not get."""

    def __init__(self, site: Site, files: Mapping[str, Path], allows_static: bool) -> None:
        """`files` maps addresses to local files. Raise InputError if one cannot be read."""
        self.site = site
        self.allows_static = allows_static
        self.may_fetch = allows_static
        """This is true while a new address may be fetched. It turns false before any game ends,
        since an image's address could leak a score."""
        self.responses: dict[str, tuple[str, bytes] | None] = {}
        """This holds the type and the bytes for each address, or None if its fetch failed."""
        self.missing: dict[str, str] = {}
        """This maps each address that failed to load to its resource type, such as "script"."""
        for address, file in files.items():
            try:
                body = file.read_bytes()
            except (OSError, ValueError):
                cause = f"cannot read {printable(str(file), 200)}, which the dialect names"
                raise InputError(cause, "Give its path from the dialect's folder.") from None
            self.responses[_without_scheme(address)] = content_type(file.name, body), body
        self.serves_foreign_files = allows_static or bool(files)
        self.foreign_addresses = re.compile(rf"^https?://(?!{re.escape(site.host)}/)")

    def browser_flags(self) -> list[str]:
        parts = urlsplit(self.site.url)
        own = self.site.host
        if parts.port is None:
            own += ":443" if parts.scheme == "https" else ":80"
        return [
            "--proxy-server=http://blocked.invalid:1",
            f"--proxy-bypass-list=<-loopback>;{own}",
            f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {parts.hostname}",
            "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
            "--webrtc-ip-handling-policy=disable_non_proxied_udp",
        ]

    def answer(self, method: str, url: str, kind: str) -> tuple[str, bytes] | None:
        """Return the type and the bytes for a request to another origin, or None to block it."""
        if method != "GET":
            return None
        key = _without_scheme(url)
        has_room = len(self.responses) < _MAX_STATIC_FILES
        if key not in self.responses and kind in STATIC_KINDS and self.may_fetch and has_room:
            self.responses[key] = _fetch(url)
        return self.responses.get(key)

    def note_missing(self, url: str, kind: str) -> None:
        if len(self.missing) < _MAX_MISSING:
            self.missing[url] = kind

    def missing_urls(self, *kinds: str) -> list[str]:
        """Return the addresses of these kinds that the page did not get, or of all kinds."""
        return [url for url, kind in list(self.missing.items()) if kind in kinds or not kinds]

    def blocked(self, *kinds: str) -> list[str]:
        """Return the addresses of these kinds that the page did not get from other origins."""
        return [url for url in self.missing_urls(*kinds) if not self.site.owns(url)]


def _without_scheme(url: str) -> str:
    """Make one key of the http, https and scheme-relative forms of an address."""
    return re.sub(r"^(https?:)?//", "", url.strip())


def _fetch(url: str) -> tuple[str, bytes] | None:
    """Fetch a file, with none of the page's cookies or headers."""
    try:
        request = Request(url, headers={"User-Agent": "c4spec"})
        with urlopen(request, timeout=_FETCH_SECONDS) as response:
            body = response.read(_MAX_STATIC_BYTES + 1)
            kind = response.headers.get("Content-Type", "application/octet-stream")
    except (OSError, ValueError, HTTPException):
        return None
    return (kind, body) if len(body) <= _MAX_STATIC_BYTES else None

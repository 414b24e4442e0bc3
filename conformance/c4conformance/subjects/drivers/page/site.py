"""This module finds the page that the user named, and serves its folder on loopback."""

import ipaddress
import mimetypes
import re
from contextlib import suppress
from pathlib import Path
from threading import Thread
from urllib.parse import quote, unquote, urlsplit

from c4conformance.subjects.engines.serve_http import LoopbackServer, QuietHandler
from c4conformance.text import listed, printable
from c4reference.errors import InputError

_BUILD_FOLDERS = ("dist", "build", "out")
_BUILD_HINT = "Build it, as with npm run build, or start its development server and give the URL."
_UNBUILT = re.compile(rb"""%PUBLIC_URL%|<script[^>]+src=["'][^"']+\.(?:jsx|tsx?|vue)["']""")
"""This matches source that needs a build step, such as `<script src="/src/main.jsx">`."""
_ROOTED_ASSET = re.compile(
    r"""(?:src|href)=["']?(?:https?://[^/"' ]+)?(/[^/"' ]+)(/[^"' ]+\.(?:js|css))"""
)
"""This splits `src="/my-game/js/main.js"` into "/my-game" and "/js/main.js"."""
_CONTENT_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css"}
"""These are fixed here, since Windows takes them from a registry that is often wrong."""


class Site:
    """A site is a page at a loopback address, served by c4spec or by a development server."""

    def __init__(self, name: str) -> None:
        """Take a file, a folder or a URL. Raise InputError if it is not a web page."""
        self.server: _FileServer | None = None
        if name.lower().startswith(("http://", "https://")):
            self.url = _loopback_url(name)
        else:
            self.server = _FileServer(_page_file(Path(name)))
            self.url = self.server.page_url
            Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()
        parts = urlsplit(self.url)
        self.host = parts.netloc.lower()
        self.origin = f"{parts.scheme}://{self.host}"

    def owns(self, url: str) -> bool:
        return urlsplit(url).netloc.lower() == self.host

    def close(self) -> None:
        if self.server:
            self.server.shutdown()
            self.server.server_close()


def content_type(name: str, body: bytes) -> str:
    """Return the type to serve a file as. A browser reads a local file in UTF-8 if it can."""
    kind = _CONTENT_TYPES.get(Path(name).suffix.lower()) or mimetypes.guess_type(name)[0]
    if kind and kind.startswith("text/") and "\ufffd" not in body.decode(errors="replace"):
        return f"{kind}; charset=utf-8"
    return kind or "application/octet-stream"


def _loopback_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        host = parts.hostname or ""
        is_loopback = host == "localhost" or ipaddress.ip_address(host).is_loopback
        is_usable = parts.port != 0 and is_loopback
    except ValueError:
        is_usable = False
    if not is_usable or "@" in parts.netloc:
        hint = (
            "A check plays many games, so it goes only to a development server on localhost. "
            "Give the page's file or folder instead."
        )
        raise InputError(f"{printable(url, 200)} is not an address on this machine", hint)
    return url


def _page_file(path: Path) -> Path:
    name = printable(str(path), 200)
    if not path.exists():
        raise InputError(f"there is no file {name}", "Give an HTML file, its folder, or a URL.")
    page = _page_in(path) if path.is_dir() else path
    if page.suffix.lower() not in (".html", ".htm", ".xhtml"):
        raise InputError(f"{name} is not an HTML file", "Give the page that loads it.")
    try:
        source = page.read_bytes()
    except OSError as error:
        cause = f"cannot read {name}: {error.strerror}"
        raise InputError(cause, "Check its permissions.") from None
    if _UNBUILT.search(source) and b"text/babel" not in source:
        raise InputError(f"{name} is the source of an app that is not built", _BUILD_HINT)
    return page.resolve()


def _page_in(folder: Path) -> Path:
    """Return a folder's page. An app's own index is only a template, so its build comes first."""
    is_app = (folder / "package.json").is_file()
    first = (*_BUILD_FOLDERS, ".") if is_app else (".", *_BUILD_FOLDERS)
    for subfolder in (*first, "public", "docs"):
        if (folder / subfolder / "index.html").is_file():
            return folder / subfolder / "index.html"
    pages = sorted(folder.glob("[!.]*.htm*"))
    if len(pages) == 1:
        return pages[0]
    name = printable(str(folder), 200)
    if pages:
        choices = listed([printable(page.name, 60) for page in pages[:8]], "or")
        hint = f"Name the game's page: {choices}."
        raise InputError(f"the folder {name} has no index.html", hint)
    hint = _BUILD_HINT if is_app else "Give the game's HTML file."
    raise InputError(f"the folder {name} has no web page", hint)


def _base_path(page: Path) -> str:
    """Return the path under which an app was built to be served, as for GitHub Pages."""
    for base, rest in _ROOTED_ASSET.findall(page.read_text("utf-8", errors="replace")):
        if not Path(f"{page.parent}{base}").exists() and Path(f"{page.parent}{rest}").is_file():
            return str(base)
    return ""


class _FileServer(LoopbackServer):
    """This server gives out the files of one folder, but no dotfile, and changes none of them."""

    request_queue_size = 64

    def __init__(self, page: Path) -> None:
        super().__init__(0, _FileHandler)
        self.page = page
        self.base = _base_path(page)
        self.host = f"127.0.0.1:{self.server_port}"
        # An app's router expects its index to be at the folder's own address.
        name = "" if page.name == "index.html" else quote(page.name)
        self.page_url = f"http://{self.host}{self.base}/{name}"

    def file_at(self, address: str) -> Path | None:
        """Return the file for a request's path, or None if there is none that may be served."""
        folder = self.page.parent
        relative = unquote(urlsplit(address).path).removeprefix(self.base).lstrip("/")
        file = (folder / relative).resolve()
        if file.is_dir():
            file = (file / "index.html").resolve()
        if not file.is_relative_to(folder):
            return None
        names = (*Path(relative).parts, *file.relative_to(folder).parts)
        if file != self.page and any(name.startswith(".") for name in names):
            return None
        return file if file.is_file() else None


class _FileHandler(QuietHandler):
    """A _FileHandler answers the browser's requests with files from the page's folder."""

    server: _FileServer

    def do_GET(self) -> None:  # noqa: N802
        status, name, body = 404, "none.txt", b""
        # Check the Host header, or DNS rebinding would let another site read the files.
        has_our_host = self.headers["Host"] == self.server.host
        with suppress(OSError, ValueError):
            if has_our_host and (file := self.server.file_at(self.path)):
                status, name, body = 200, file.name, file.read_bytes()
        headers = {"Content-Type": content_type(name, body), "Cache-Control": "max-age=3600"}
        self.reply(status, body, headers)

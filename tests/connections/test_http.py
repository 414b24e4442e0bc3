"""Over HTTP no move is sent twice, and a server is never blamed for closing an idle connection."""

import json
import socket
import struct
import time
from contextlib import contextmanager, suppress
from http.client import parse_headers
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

import pytest

from c4conformance.subjects.engines import http
from c4conformance.subjects.engines.connection import EngineError
from c4conformance.subjects.engines.hello import HELLO

MOVES = list(range(2, 22))
FATAL = 6


class Handler(StreamRequestHandler):
    """Echoes each request, and has one habit."""

    def handle(self):
        self.server.connections += 1
        served = 0
        with suppress(OSError):
            while self.rfile.readline():
                served += 1
                if not self.answer(self.server.habit, served):
                    return

    def answer(self, habit, served):
        headers = parse_headers(self.rfile)
        body = self.rfile.read(int(headers["Content-Length"]))
        number = json.loads(body)["id"]
        self.server.seen.append(number)
        if number == FATAL and habit in ("drops", "resets"):
            if habit == "resets":
                linger = struct.pack("ii", 1, 0)
                self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
                self.connection.close()
            return False
        opening = {
            "says-close": "200 OK\r\nConnection: close",
            "redirects": "307 Temporary Redirect\r\nLocation: /engine/",
        }.get(habit, "200 OK")
        head = f"HTTP/1.1 {opening}\r\nContent-Length: {len(body)}\r\n\r\n".encode()
        self.wfile.write(head)
        if habit == "stalls" and headers["Connection"] != "close":
            time.sleep(0.04)
        self.wfile.write(body)
        if habit == "closes-as-the-next-arrives":
            self.connection.recv(1, socket.MSG_PEEK)
            self.connection.close()
            return False
        if habit == "closes-when-idle":
            self.connection.settimeout(0.01 if number > FATAL else None)
        return habit not in ("closes", "says-close") and (habit, served) != ("serves-five", 5)


@contextmanager
def connected(habit):
    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.habit, server.seen, server.connections, server.daemon_threads = habit, [], 0, True
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        connection = http.http_target(f"http://127.0.0.1:{server.server_address[1]}/").connect(None)
        try:
            yield server, connection
        finally:
            connection.close(wait_for_exit=False)
            server.shutdown()


def play(connection, pause=0):
    connection.send([HELLO])
    connection.receive(30)
    for number in MOVES:
        connection.send([b'{"id":%d}' % number])
        assert json.loads(connection.receive(30)) == {"id": number}
        time.sleep(pause)


def moves_seen(server):
    return [number for number in server.seen if number in MOVES]


@pytest.mark.parametrize(
    "habit", ["none", "says-close", "closes", "closes-as-the-next-arrives", "serves-five"]
)
def test_a_server_that_closes_gets_each_move_once(habit):
    with connected(habit) as (server, connection):
        play(connection)
    assert moves_seen(server) == MOVES


def test_so_does_one_that_closes_when_idle():
    with connected("closes-when-idle") as (server, connection):
        play(connection, pause=0.015)
    assert moves_seen(server) == MOVES


@pytest.mark.parametrize("habit", ["drops", "resets"])
def test_a_move_that_gets_no_reply_is_a_crash_and_is_not_sent_again(habit):
    with connected(habit) as (server, connection), pytest.raises(EngineError) as caught:
        play(connection)
    assert caught.value.kind == "crash"
    assert moves_seen(server) == list(range(2, FATAL + 1))


def test_a_redirect_gives_its_location():
    with connected("redirects") as (_, connection), pytest.raises(EngineError) as caught:
        play(connection)
    assert "/engine/" in caught.value.cause


def test_a_server_whose_bodies_wait_for_our_acknowledgement_is_asked_to_close(monkeypatch):
    monkeypatch.setattr(http, "_DELAYED_ACK", 0)  # So that the machine's load decides nothing.
    with connected("stalls") as (server, connection):
        play(connection)
    assert moves_seen(server) == MOVES
    assert server.connections > len(MOVES) / 2

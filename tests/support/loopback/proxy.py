"""An HTTPS proxy on 127.0.0.1, which connects to the loopback Discord and to nothing else."""

import asyncio
from base64 import b64encode
from contextlib import closing, suppress

from .server import HOST


class Proxy:
    def __init__(self, discord, login=""):
        self._discord, self._login = discord, login
        self.outgoing = set()
        """The address of each connection that it made."""

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, HOST, 0)
        self.address = f"{HOST}:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *exception):
        self._server.close()

    async def _serve(self, reader, writer):
        with (
            closing(writer),
            suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError),
        ):
            head = await reader.readuntil(b"\r\n\r\n")
            assert head.startswith(f"CONNECT {HOST}:{self._discord.port} ".encode()), head
            if b64encode(self._login.encode()) not in head:
                writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n")
                return
            far_reader, far_writer = await asyncio.open_connection(HOST, self._discord.port)
            self.outgoing.add(far_writer.get_extra_info("sockname"))
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            await asyncio.gather(_pipe(reader, far_writer), _pipe(far_reader, writer))


async def _pipe(reader, writer):
    with closing(writer):
        while data := await reader.read(65536):
            writer.write(data)

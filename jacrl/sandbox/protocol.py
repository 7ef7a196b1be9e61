"""Messages between a worker and its parent: length-prefixed ``marshal`` data, and file descriptors."""

import marshal
import socket
import struct
from collections.abc import Sequence
from typing import Any


def send_message(channel: socket.socket, message: Any) -> None:
    data = marshal.dumps(message)
    channel.sendall(struct.pack("I", len(data)) + data, socket.MSG_NOSIGNAL)


def receive_message(channel: socket.socket) -> Any:
    """Return the next message. Raise ``EOFError`` if the peer has closed ``channel``."""
    return marshal.loads(_receive_exactly(channel, struct.unpack("I", _receive_exactly(channel, 4))[0]))


def send_descriptors(channel: socket.socket, descriptors: Sequence[int]) -> None:
    ancillary_data = (socket.SOL_SOCKET, socket.SCM_RIGHTS, struct.pack(f"{len(descriptors)}i", *descriptors))
    channel.sendmsg([b"J"], [ancillary_data], socket.MSG_NOSIGNAL)


def _receive_exactly(channel: socket.socket, size: int) -> bytes:
    data = bytearray()
    while len(data) < size:
        if not (chunk := channel.recv(size - len(data))):
            raise EOFError("the peer closed the connection")
        data += chunk
    return bytes(data)

"""A QR code of a scene's link, made here and not by a service."""

from urllib.parse import urlsplit

import segno

from core.problem import InvalidInput

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def code_for(link: str, room: str) -> dict[str, str]:
    """`room` is the server's address on its network, or empty if it isn't listening there."""
    try:
        parts = urlsplit(link)
        host, port = parts.hostname, parts.port
    except ValueError:
        raise InvalidInput("The link is not an address.") from None
    if host in _THIS_MACHINE:
        if not room:
            return {
                "caption": "Phones can't reach this address, which is this machine's own. Start "
                "the server with “marginlab --host 0.0.0.0” on their network, or publish the site."
            }
        parts = parts._replace(netloc=f"{room}:{port}" if port else room)
    try:
        code = segno.make_qr(parts.geturl(), error="l")
    except segno.DataOverflowError:
        return {"caption": "This scene has too many points for a QR code. Share its link instead."}
    image = code.svg_data_uri(scale=10, light="#fff")
    return {"image": image, "caption": f"It opens this scene at {parts.netloc}."}

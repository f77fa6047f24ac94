"""Whether the push services will take the operator's contact."""

import re

_UNREACHABLE = re.compile(
    r"(mailto:[^@]*@|https://)([^/?]*\.)?(localhost|local|invalid)\.?([:/?].*)?", re.IGNORECASE
)


def is_refused_by_apple(contact: str) -> bool:
    """It then answers every push with 403, while the other services take them."""
    return bool(_UNREACHABLE.fullmatch(contact))

"""Signed notes with Ed25519 keys, as c2sp.org/signed-note specifies them."""

import os
import re
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Self

from ..domain.errors import BadInput

MOST_SIGNATURES = 100
_ED25519 = b"\x01"
_KEY = r"([^\s+]+)\+([0-9a-f]{8})\+(A[A-Za-z0-9+/]{43})"
_PRIVATE = "PRIVATE+KEY+"
_SIGNATURE_LINE = re.compile(r"— ([^\s+]+) ((?:[A-Za-z0-9+/]{4})+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)")
_FORBIDDEN = re.compile("[\x00-\x09\x0b-\x1f\ud800-\udfff]")
_PRIVATE_KEY = re.compile(re.escape(_PRIVATE).encode() + _KEY.encode())


@dataclass(frozen=True)
class Note:
    """A note as it was read. Its text means nothing until a trusted key is found to have signed it."""

    text: str
    signatures: tuple[tuple[str, str], ...]
    """Each key's name, and in base64 its id and its signature."""

    @classmethod
    def read(cls, note: str) -> Self:
        """Raises `ValueError`, with the cause, for what is not in the format."""
        text, blank, block = note.rpartition("\n\n")
        if _FORBIDDEN.search(note):
            raise ValueError("it holds bytes that are not text")
        lines = block.removesuffix("\n").split("\n")
        found = [match for line in lines if (match := _SIGNATURE_LINE.fullmatch(line))]
        if not (blank and block.endswith("\n") and len(found) == len(lines) <= MOST_SIGNATURES):
            raise ValueError("it does not end with a blank line and a signature, whose line begins with —")
        return cls(f"{text}\n", tuple((match[1], match[2]) for match in found))


@dataclass(frozen=True)
class PublicKey:
    """As text, it is the verifier that other tools take: `NAME+ID+KEY`."""

    name: str
    raw: bytes

    @classmethod
    def read(cls, verifier: str) -> Self:
        # Neither refusal quotes the text, which may be a private key.
        if _PRIVATE in verifier:
            raise BadInput("That is a private key: keep it secret. Give the verifier, which `key` prints.")
        if found := re.fullmatch(_KEY, verifier.strip()):
            key = cls(found[1], b64decode(found[3])[1:])
            if str(key) == found[0]:
                return key
        raise BadInput(
            "That key is mistyped or cut short. A verifier is NAME+ID+KEY, whole, as `key` prints it."
        )

    @property
    def id(self) -> bytes:
        return sha256(f"{self.name}\n".encode(errors="replace") + _ED25519 + self.raw).digest()[:4]

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{b64encode(_ED25519 + self.raw).decode()}"

    def is_named_in(self, note: Note) -> bool:
        """Whether the note claims to be signed by this key, truly or not."""
        return bool(self._signatures_in(note))

    def signed(self, note: Note) -> bool:
        from cryptography.exceptions import InvalidSignature
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

        signatures = self._signatures_in(note)
        try:
            for signature in signatures:
                Ed25519PublicKey.from_public_bytes(self.raw).verify(
                    b64decode(signature)[4:], note.text.encode()
                )
        except InvalidSignature:
            return False
        # The last letter of base64 has spare bits, and a change to those must fail too.
        return bool(signatures) and all(b64encode(b64decode(each)).decode() == each for each in signatures)

    def _signatures_in(self, note: Note) -> list[str]:
        return [each for name, each in note.signatures if (name, b64decode(each)[:4]) == (self.name, self.id)]


@dataclass(frozen=True)
class PrivateKey:
    name: str
    seed: bytes = field(repr=False)

    @classmethod
    def new(cls) -> Self:
        return cls(f"croupier/{os.urandom(4).hex()}", os.urandom(32))

    @classmethod
    def read(cls, text: str) -> Self | None:
        """Return the key that `written` gave, or None if the text is anything else."""
        found = re.fullmatch(re.escape(_PRIVATE) + _KEY, text.strip())
        key = cls(found[1], b64decode(found[3])[1:]) if found else None
        return key if key and key.written() == text.strip() else None

    def written(self) -> str:
        """Return the secret as text, in the form that Go's `sumdb/note` reads too."""
        return f"{_PRIVATE}{self.name}+{self.public.id.hex()}+{b64encode(_ED25519 + self.seed).decode()}"

    @property
    def public(self) -> PublicKey:
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        return PublicKey(
            self.name, Ed25519PrivateKey.from_private_bytes(self.seed).public_key().public_bytes_raw()
        )

    def sign(self, text: str) -> str:
        """Return the whole note for a text, which ends in a newline."""
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        if _FORBIDDEN.search(text) or not text.endswith("\n"):
            raise ValueError("A note's text has no control characters, and ends in a newline")
        signature = Ed25519PrivateKey.from_private_bytes(self.seed).sign(text.encode())
        return f"{text}\n— {self.name} {b64encode(self.public.id + signature).decode()}\n"


def holds_a_private_key(data: bytes) -> bool:
    # Without its zero bytes, a key reads the same in any Unicode encoding.
    return bool(_PRIVATE_KEY.search(data.replace(b"\0", b"")))

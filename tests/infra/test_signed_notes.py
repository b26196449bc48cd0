"""The signed-note format, against published vectors."""

import pytest

from croupier.domain.errors import BadInput
from croupier.infra.signed_notes import Note, PrivateKey, PublicKey

# The example in c2sp.org/signed-note.
VERIFIER = "example.com/foo+530d903a+AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k"
NOTE = (
    "This is an example message.\n\n— example.com/foo "
    "Uw2QOkn8srV1yJGh2VYRlL1Tnagv1YEq6TfXppzi2ONncAlTgK7Ztg1ERYNZXsYjOBH3mFXmRKuwHjG1Yu72IneyaQM=\n"
)


def holds(note: str) -> bool:
    try:
        return PublicKey.read(VERIFIER).signed(Note.read(note))
    except ValueError:
        return False


def test_the_specifications_example_verifies():
    assert holds(NOTE)
    assert Note.read(NOTE).text == "This is an example message.\n"


def test_no_changed_letter_of_it_does():
    changed = (NOTE[:i] + chr(ord(letter) + 1) + NOTE[i + 1 :] for i, letter in enumerate(NOTE))
    assert not any(map(holds, changed))


def test_signatures_of_unknown_keys_are_ignored():
    others = [PrivateKey.new().sign("This is an example message.\n").splitlines()[-1] for _ in range(16)]
    assert holds(NOTE + "\n".join(others) + "\n")


def test_a_key_reads_back_and_never_shows_its_secret():
    key = PrivateKey.new()
    assert PrivateKey.read(key.written()) == key
    assert PublicKey.read(str(key.public)).signed(Note.read(key.sign("One.\n\nTwo.\n")))
    assert repr(key) == f"PrivateKey(name={key.name!r})"


@pytest.mark.parametrize(
    "typed", ["", VERIFIER[:-1], VERIFIER.replace("530d", "530e"), PrivateKey("a", bytes(32)).written()]
)
def test_a_wrong_verifier_is_refused_without_being_quoted(typed):
    with pytest.raises(BadInput) as refusal:
        PublicKey.read(typed)
    assert "+A" not in str(refusal.value)

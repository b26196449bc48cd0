"""Check that a club signed a proof, without croupier: python check_proof.py FILE VERIFIER"""

import json
import sys
from base64 import b64decode
from hashlib import sha256
from pathlib import Path

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

file, verifier = sys.argv[1:]
*lines, last = [line for line in Path(file).read_text(encoding="utf-8-sig").split("\n") if line.strip()]
digest = sha256("".join(f"{line}\n" for line in lines).encode()).hexdigest()
text, _, signature = json.loads(last).get("receipt", "").rpartition("\n\n")
if not text.endswith(f"\nproof {digest}"):
    sys.exit("FAILED: the proof is not what its receipt signed.")
key = Ed25519PublicKey.from_public_bytes(b64decode(verifier.split("+", 2)[2])[1:])
try:
    key.verify(b64decode(signature.split()[-1])[4:], f"{text}\n".encode())
except InvalidSignature:
    sys.exit("FAILED: that key did not sign this proof.")
print(f"Signed:\n{text}")

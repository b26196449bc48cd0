"""Check a receipt's signature without croupier: python check_receipt.py FILE VERIFIER"""

import sys
from base64 import b64decode, b64encode
from pathlib import Path

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

file, verifier = sys.argv[1:]
name, key_id, key = verifier.split("+", 2)
text, _, signatures = Path(file).read_text(encoding="utf-8-sig").strip().rpartition("\n\n")

for line in signatures.splitlines():
    try:
        signature = b64decode(line.rpartition(" ")[2])[4:]
        if line == f"— {name} {b64encode(bytes.fromhex(key_id) + signature).decode()}":
            Ed25519PublicKey.from_public_bytes(b64decode(key)[1:]).verify(signature, f"{text}\n".encode())
            print(f"Signed by {name}:\n{text}")
            break
    except (InvalidSignature, ValueError):
        sys.exit("FAILED: the receipt was altered.")
else:
    sys.exit("FAILED: that key did not sign this receipt.")

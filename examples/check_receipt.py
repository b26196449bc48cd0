"""Check a receipt's signature without croupier: python check_receipt.py FILE VERIFIER"""

import sys
from base64 import b64decode, b64encode
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

try:
    file, verifier = sys.argv[1:]
    name, key_id, key = verifier.split("+", 2)
    public_key, id_bytes = Ed25519PublicKey.from_public_bytes(b64decode(key)[1:]), bytes.fromhex(key_id)
    saved = Path(file).read_bytes()
except ValueError:
    sys.exit("Give a receipt's file and the club's whole verifier: check_receipt.py FILE NAME+ID+KEY")
except OSError as error:
    sys.exit(f"{error.filename} cannot be read: {error.strerror}.")

try:
    note = saved.decode("utf-16" if saved.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig")
except UnicodeError:
    note = saved.decode("cp1252", errors="replace")
text, _, signatures = note.replace("\r\n", "\n").strip().rpartition("\n\n")
if not signatures.startswith("— "):
    sys.exit(f"{file} is not a receipt, or was garbled when it was saved. Save it as UTF-8.")

for line in signatures.splitlines():
    try:
        signature = b64decode(line.rpartition(" ")[2])[4:]
        if line == f"— {name} {b64encode(id_bytes + signature).decode()}":
            public_key.verify(signature, f"{text}\n".encode())
            print(f"Signed by {name}:\n{text}")
            break
    except (InvalidSignature, ValueError):
        sys.exit("FAILED: the receipt was altered.")
else:
    sys.exit("FAILED: that key did not sign this receipt.")

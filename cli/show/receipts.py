"""What `verify` found of a receipt."""

from typing import TYPE_CHECKING

from ..output import Output

if TYPE_CHECKING:
    from ...tournaments.proof.receipts import KeySource, ReceiptCheck
    from ...tournaments.proof.verdict import Signed, Verification

_WHOSE = {
    "given": "the key that you gave",
    "store": "this store's own key",
    "bundle": "the key that the bundle itself names",
    "proof": "the key that the proof itself names",
}


def receipt_check(out: Output, found: "Verification", check: "ReceiptCheck") -> None:
    if check.finding != "holds":
        out.say(("Receipt FAILED", "bold red"), f": {check.cause}.")
    elif found.ok:
        out.say(
            ("Receipt found", "bold"), ": its signature is good, and the log has its event and its result."
        )
    else:
        out.say("The receipt's signature is good, but the log that has its hash does not verify.")
    if claim := check.claim:
        out.say(f"  It says of {claim.address}, at event {claim.n}: {claim.result}")
    trusted_key(out, check.verifier, check.key_from, indent="  ")


def trusted_key(out: Output, verifier: str, source: "KeySource", indent: str = "") -> None:
    out.say(f"{indent}Trusted {_WHOSE[source]}: {verifier}")
    if source in ("bundle", "proof"):
        out.say(
            f"{indent}Anybody can write a key there. To be sure, give the one that the club published, "
            "with --key."
        )


def trust_in_brief(signed: "Signed") -> str:
    advice = "" if signed.key_from == "given" else ": to be sure that it is the club's, add --key VERIFIER"
    return f"Trusted {_WHOSE[signed.key_from]}, {signed.verifier.partition('+')[0]}{advice}."

"""The bodies of a player's requests. A director's come from the commands, in inputs.py."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, model_validator

from ...domain.errors import BadInput
from ...infra.files.documents import check_contents
from ...tournaments.rules.checks.score_reports import MOST_HANDS


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _within_limits(cls, given: object) -> object:
        try:
            check_contents(given)
        except BadInput as error:
            raise ValueError(str(error)) from None
        return given


class Entropy(Strict):
    entropy: str = Field(description="Any text of up to 64 bytes.")
    commitment: str | None = Field(
        None, description="The view's `next_commitment`. The text goes into that shuffle, or is refused."
    )


class Move(Strict):
    move: str = Field(examples=["bid 250"])
    n: StrictInt = Field(description="The `n` of the view that this move answers.")
    stir: Entropy | None = Field(None, description="Entropy to give first, if the table will take it.")


class Complaint(Strict):
    reason: str
    hand: StrictInt | None = Field(
        None, ge=1, le=10**8, description="A finished hand. Leave it out to dispute the whole table."
    )


class SignUp(Strict):
    name: str | None = Field(None, description="The person's, or the team's.", examples=["Ann Archer"])
    members: list[str] = Field(
        [], max_length=8, description="A team's people, but for the holder of `token`."
    )
    token: str | None = Field(None, description="The personal token of somebody who has played here before.")


class ScoreReport(Strict):
    scores: list[StrictInt | str | list[StrictInt | str]] = Field(
        [],
        max_length=8,
        description="For each side in the table's order, its score, or its score in each game.",
        examples=[[30, 21]],
    )
    hands: list[dict[str, Any]] = Field(
        [], max_length=MOST_HANDS, description="In place of `scores`: score lines, as hand records."
    )
    stacks: StrictBool = Field(False, description="The scores are final stacks.")
    on_time: StrictBool = False


class Confirmation(Strict):
    report: StrictInt = Field(ge=1, le=10**8, description="The number of the report whose figures were seen.")


class ScoreDraft(Strict):
    """What a phone has typed and not yet reported."""

    table: str = ""
    mode: Literal["", "totals", "sheet"] = ""
    hands: list[dict[str, str]] = Field([], max_length=MOST_HANDS)
    mending: tuple[int, str] | None = None

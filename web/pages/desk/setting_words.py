"""What the page calls each setting, and how it explains it. Its kind and its choices come from `Settings`."""

from typing import NamedTuple


class Words(NamedTuple):
    label: str
    about: str = ""


OF_THE_EVENT: dict[str, dict[str, Words]] = {
    "The event": {
        "title": Words("Title", "What the hall's screen and the printouts call it."),
        "date": Words("Date"),
        "season": Words("Season", "Events with the same season are ranked together."),
        "language": Words("Players' language", "For the hall's screen, the printouts and the phones."),
        "real_cards": Words("Real cards", "If not, croupier deals, and people play on their own screens."),
        "phone_scores": Words(
            "Scores from phones", "One side reports its table's score, and another confirms it."
        ),
        "round_seconds": Words("Seconds a round", "The round's clock: 2700 is 45 minutes, and 0 is none."),
    },
    "Entries": {
        "entrants": Words("Who enters", "People alone, fixed teams, or people who change partners."),
        "team_size": Words("Players a side", "1 for people alone; otherwise 2 or 3."),
        "order": Words("Start numbers", "They decide the first seating, and a bracket's seeds."),
        "check_in": Words("Check-in required", "If not, it begins when you check the first person in."),
        "most_entrants": Words("Most entrants", "Leave it blank for no limit."),
        "short_tables": Words(
            "Tables of three", "With changing partners, some tables seat three, to spare byes."
        ),
        "rebuys": Words("Re-buys", "How often somebody who is beaten may buy a further heat."),
        "wild_cards": Words("Wild cards", "How many of the beaten are promised a seat in the final."),
    },
    "Fees and prizes": {
        "fee": Words("Entry fee", "For each entrant, such as 5 or 2.50."),
        "prizes": Words(
            "Prize shares",
            "Parts of the pool: 50,30,20 are per cent, as they make 100; 2,1 is two thirds and a third. "
            "Left blank, the winner takes all.",
        ),
        "house_percent": Words("The house's percent", "The club's part of the fees."),
        "added": Words("Added money", "What the club or a sponsor puts into the pool."),
        "rebuy_fee": Words("Re-buy fee"),
        "fixed_prizes": Words(
            "Fixed prizes", "Sums for the first places, such as 50,20, on top of their shares."
        ),
        "side_prizes": Words("Side prizes", "Such as best-round:20,lowest-score:2."),
        "category_prizes": Words("Category prizes", "Such as women:20/10,over-70s:10."),
        "consolation_prizes": Words("Consolation prizes", "Sums for the first places of the consolation."),
        "prize_ties": Words("Ties for a prize", "Whether tie-breaks decide money, or the tied share it."),
        "prize_unit": Words("Round prizes to", "Such as 5, to pay in notes. 0 is the smallest coin."),
        "decimals": Words("Smallest coin"),
    },
    "When croupier deals": {
        "starts": Words("Start time", "With one, the event seats its own rounds."),
        "break_seconds": Words("Seconds between rounds", "For an event with a start time."),
        "move_seconds": Words("Seconds a move", "Leave it blank for no clock."),
        "grace_seconds": Words("Seconds of grace", "More time for each person's first turn at a table."),
        "time_outs": Words("Time-outs allowed", "So many in a row forfeit the match; 0 sets no limit."),
        "practice": Words("Practice", "Players may ask for a hint. It allows no money."),
        "hold_proofs": Words(
            "Hold proofs until the finish",
            "A table's proof shows folded cards. If not held, its players can download it as their match "
            "ends.",
        ),
        "duplicate": Words("Duplicate", "Every table plays the same deals."),
        "deals": Words("Deals a match", "At duplicate."),
    },
    "Ratings and lots": {
        "k": Words("Rating speed", "How far one match can move a rating."),
        "seed": Words(
            "Seed", "Any text, to make every lot and deal repeatable. Not for dealt play for money."
        ),
    },
}
OF_A_STAGE: dict[str, dict[str, Words]] = {
    "Rounds and tables": {
        "format": Words("Format"),
        "rounds": Words("Rounds", "Left blank, the format decides."),
        "name": Words("Stage's title", "For printouts."),
        "cycles": Words("Times through", "For a round-robin."),
        "min_table": Words("Smallest table", "In entrants."),
        "max_table": Words("Largest table", "In entrants."),
        "hands_per_seat": Words("Hands a seat", "Sets a match's length by the size of its table."),
        "repeats": Words("Meeting again", "In a Swiss at tables of three or more."),
    },
    "Points and tie-breaks": {
        "rank_by": Words("Rank by"),
        "tiebreaks": Words("Tie-breaks", "In order, such as head-to-head,margin,score."),
        "win": Words("Points for a win", "Against each other side."),
        "draw": Words("Points for a draw"),
        "loss": Words("Points for a loss"),
        "bye": Words("Points for a bye"),
        "forfeit": Words("Points for a forfeit"),
        "bye_score": Words(
            "Score for a bye", "A number; or par, the round's mean; or winners, the winners' mean."
        ),
        "place_points": Words(
            "Points by place", "Instead of those, a list for each size of table: 3,1,0;4,2,1,0."
        ),
    },
    "Knockouts and going on": {
        "advance": Words("Go on from a heat", "In a knockout at tables of three or more."),
        "fill_final": Words("Fill the final", "The best of the beaten take its spare seats."),
        "third_place": Words("Third-place match"),
        "reset": Words("Second final", "In a double knockout, if the unbeaten side loses the first."),
        "ties": Words("Ties for going on"),
        "groups": Words("Groups", "Each plays among itself."),
        "qualify": Words("Qualify from each group", "For the next stage."),
        "best": Words("Best of the rest", "How many more go on, from all the groups."),
        "carry": Words("Carry points on", "Points and score go with those who qualify."),
        "repechage": Words("Repechage", "The stage is for the beaten, and leads back into the main draw."),
        "consolation": Words("Consolation", "Those who did not go on play this stage among themselves."),
    },
}
WORDS = {key: each for group in (*OF_THE_EVENT.values(), *OF_A_STAGE.values()) for key, each in group.items()}

CHOICES: dict[str, dict[str, str]] = {
    "format": {
        "rotation": "Rotation: new tables each round",
        "round-robin": "Round-robin: everyone meets everyone",
        "swiss": "Swiss: like meets like",
        "progressive": "Progressive: winners move up",
        "carousel": "Carousel: half stay and half move",
        "knockout": "Knockout",
        "double-knockout": "Double knockout",
    },
    "language": {"en": "English", "es": "Spanish"},
    "entrants": {"single": "People alone", "team": "Fixed teams", "rotating": "People, changing partners"},
    "order": {"entry": "In order of entry", "rating": "By rating", "lot": "By lot"},
    "prize_ties": {"tiebreaks": "Tie-breaks decide", "split": "The tied share"},
    "decimals": {"0": "Whole sums", "2": "Cents"},
    "duplicate": {"off": "No", "rotate": "Yes, rotating the seats", "full": "Yes, in every order"},
    "rank_by": {"mean": "Mean a deal"},
    "ties": {"playoff": "A play-off", "lot": "By lot"},
}


def label_of(key: str) -> str:
    """Return what the page calls a setting, or else a game's option or one of its values."""
    return WORDS[key].label if key in WORDS else in_words(key)


def in_words(key: str) -> str:
    return key.replace("_", " ").capitalize()

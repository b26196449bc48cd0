"""Rosters and results as people really save them."""

import zipfile
from pathlib import Path

import openpyxl
import pytest

import croupier
from croupier.infra.files.figures import whole_number
from support.stores import real_cards

NAMES = ["Ann Lee", "José Núñez"]
ROSTERS = {
    "a plain list": "Ann Lee\n\nJosé Núñez\n",
    "a numbered list under a title": "Friday's players:\r\n1. Ann Lee\r\n2. José Núñez",
    "one column": "NAME\r\nAnn Lee\r\n José  Núñez \r\n",
    "two columns of names": "Last Name;First_Name;Paid\nLee;Ann;yes\nNúñez;José;\n",
    "a title and blank rows": (
        "Players,,\n,,\n#,Player,Phone\n1,Ann Lee,555\n,,\n2,José Núñez,556\nTotal,2,\n"
    ),
    "tabs": "club\tFull name\nNorth\tAnn Lee\nSouth\tJosé Núñez\n",
    "Excel's hint": "sep=;\nname;town\nAnn Lee;Hull, East\nJosé Núñez;León\n",
    "quotes": '"Name","Note"\n"Ann Lee","late,\nagain"\n"José Núñez",""\n',
    "a title over a plain list": "Friday Night Pinochle\n\nAnn Lee\nJosé Núñez\n",
    "a dated title": "Friday Night\n3/4/2026\n\nAnn Lee\nJosé Núñez\n\n2 players\n",
    "a title of two lines": "North Club\nFriday Night\n\nName\nAnn Lee\nJosé Núñez\n",
    "a Portuguese heading": "Nome\nAnn Lee\nJosé Núñez\n",
    "members": "Members\nAnn Lee\nJosé Núñez\n",
    "a count": "Name,Paid\nAnn Lee,1\nJosé Núñez,1\n2 players,\n",
    "a code fence": "```text\nAnn Lee\nJosé Núñez\n-----\n```\n",
    "old line endings": "name,paid\rAnn Lee,1\rJosé Núñez,1\r",
}


def load(club, content, name="roster.csv", **settings):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    club.new("cup", "truco", real_cards=True, **settings)
    return club.enter("cup", file=name)


def workbook(*rows, **cells):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.save("book.xlsx")
    return Path("book.xlsx").read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("kind", ROSTERS)
def test_a_roster_reads_like_a_clean_one(club, kind, encoding):
    receipt = load(club, ROSTERS[kind].encode(encoding))
    assert list(receipt.entered) == NAMES
    assert any("Windows-1252" in note for note in receipt.notes) == (encoding == "cp1252")


def test_a_workbook(club):
    content = workbook(
        ["Sign-in sheet"], [], [None, "Name", "ID"], [None, NAMES[0], 7.0], [], [None, NAMES[1], 8]
    )
    assert list(load(club, content, "roster.xlsx").entered) == NAMES


def open_document(*texts, rows=1, columns=1):
    """An .ods of one column, in which each text is repeated over so many rows and columns."""
    table = "".join(
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">'
        f"<text:p>{text}</text:p></table:table-cell></table:table-row>"
        for text in texts
    )
    with zipfile.ZipFile("book.ods", "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        packed.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        packed.writestr("content.xml", f'<table:table table:name="Players">{table}</table:table>')
    return Path("book.ods").read_bytes()


def test_an_open_document_workbook(club):
    assert list(load(club, open_document("Name", *NAMES), "roster.ods").entered) == NAMES


def test_a_workbooks_first_visible_sheet_with_a_header_is_read(club):
    book = openpyxl.Workbook()
    for title, rows in ("Notes", ["Bring cards"]), ("Old", ["Name", "Cy"]), ("New", ["Name", *NAMES]):
        sheet = book.create_sheet(title)
        for text in rows:
            sheet.append([text])
    book["Old"].sheet_state = "hidden"
    book.save("book.xlsx")
    receipt = load(club, Path("book.xlsx").read_bytes(), "roster.xlsx")
    assert list(receipt.entered) == NAMES
    assert '"New" was read' in " ".join(receipt.notes)


def test_a_bad_line_of_a_workbook_has_the_number_that_its_program_shows(club):
    with pytest.raises(croupier.BadInput, match=r"line 7: .*also on line 5"):
        load(club, workbook(C4="Name", C5="Ann", C7="Ann"), "roster.xlsx")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: workbook(A1="Name", XFD1048576="Ann"), "limit exceeded"),
        (lambda: workbook(A1="Name", CA1000000="Ann"), "too many cells"),
        (lambda: open_document("Ann", rows=900_000, columns=100), "too many cells"),
        (lambda: open_document("Ann", rows=900_000), "100,000 rows"),
        (lambda: workbook(A1="Name", A2="Ann")[:-200], "cannot be read as a workbook"),
        (lambda: bytes(range(256)), "not text"),
        (lambda: "Ann\nBo".encode("utf-16")[:-1], "cut short"),
    ],
)
def test_a_small_file_that_is_damaged_or_spans_hugely_is_refused(club, make, cause):
    with pytest.raises(croupier.BadInput, match=cause):
        load(club, make())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "Åsa Öberg", "Šárka", "Seán O\u2019Neil", "Strauß"])
def test_a_roster_of_one_accented_name(club, name, encoding):
    assert load(club, f"{name}\n".encode(encoding)).entered == (name,)


def test_the_only_accent_may_be_at_the_end_of_a_long_file(club):
    content = f"Name,Note\nAnn Lee,{'x' * 100_000}\n" + ",\n" * 100_000 + "José Núñez,\n"
    assert list(load(club, content.encode("cp1252")).entered) == NAMES


def test_quotes_in_a_plain_list_and_an_old_end_of_file_mark(club):
    content = '"Lee, Ann"\n"Bo ""Ace"" Berg"\n"Doc" Holliday\n\x1a'
    assert load(club, content).entered == ("Lee, Ann", 'Bo "Ace" Berg', '"Doc" Holliday')


def test_a_comma_is_part_of_a_name_under_one_heading_and_ambiguous_under_none(club):
    with pytest.raises(croupier.BadInput, match="Add a header"):
        load(club, "Lee, Ann\nBerg, Bo\n")
    Path("roster.csv").write_text("Name\nLee, Ann\nBerg, Bo\n", encoding="utf-8")
    assert club.enter("cup", file="roster.csv").entered == ("Lee, Ann", "Berg, Bo")


@pytest.mark.parametrize(
    "content",
    [
        "Team,Player 1,Player 2\nAces,Ann,Bo\nKings,Cy,Di\n",
        'team,members\nAces,"Ann, Bo"\nKings,Cy & Di\n',
        "Team,Sub,Members\nAces,-,Ann & Bo\nKings,,Cy/Di\n",
        "Name,Team\nAnn,Aces\nCy,Kings\nBo,Aces\nDi,Kings\n",
    ],
)
def test_teams(club, content):
    load(club, content, entrants="team")
    assert [(row.name, row.members) for row in club.entrants("cup")] == [
        ("Aces", ("Ann", "Bo")),
        ("Kings", ("Cy", "Di")),
    ]


def test_a_roster_loads_whole_or_not_at_all_and_each_bad_line_is_named(club):
    with pytest.raises(
        croupier.BadInput, match=r"(?s)line 3: .*blank.*line 4: .*also on line 2.*line 5: .*beyond"
    ):
        load(club, "name,paid\nAnn,1\n,1\nann,1\nBerg, Bo,1\nCy,1\n")
    assert club.entrants("cup") == []


def test_the_limits(club):
    with pytest.raises(croupier.BadInput, match="100,000 rows"):
        load(club, "".join(f"P{n}\n" for n in range(100_001)))
    with zipfile.ZipFile("big.xlsx", "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/sharedStrings.xml", bytes(50_000_001))
    with pytest.raises(croupier.BadInput, match="50 MB unpacked"):
        club.enter("cup", file="big.xlsx")


@pytest.mark.parametrize(
    "text", ["1250", "+1250", "1,250", "1.250", "1 250", "1'250", "1250.0", "1250,00", "1,250.00", "1.250,0"]
)
def test_a_score_with_one_whole_reading(text):
    assert whole_number(text) == 1250
    assert whole_number(f"\u2212{text.lstrip('+')}") == -1250


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1.000", "1 or 1000"),
        ("12.5", "not a whole"),
        ("1,25", "not a whole"),
        ("", "not a whole"),
        ("1e3", "not a whole"),
        ("1.25E+01", "not a whole"),
        ("1.23457E+11", "rounded"),
    ],
)
def test_a_score_with_none_or_two(text, cause):
    with pytest.raises(croupier.BadInput, match=cause):
        whole_number(text)


@pytest.fixture
def seated(club):
    real_cards(club, ["=1+1", "Bo", "Cy", "Di", "Ed"], format="swiss")
    club.pair("cup")
    return club


def scores(club):
    return [row.scores for row in club.tables("cup") if row.table]


def test_the_tables_csv_is_a_results_file(seated, terminal):
    header, *rows = terminal("tables cup --csv").splitlines()
    assert rows[0] == "cup/r1/t1,'=1+1,,,,"
    filled = [
        row.replace(",,", f",{score},", 1) for row, score in zip(rows, (0, '"1,250"', 5, 7), strict=True)
    ]
    Path("r.csv").write_text("\n".join([header, *filled]), encoding="utf-8")
    terminal("result cup --file r.csv")
    assert scores(seated) == [(0, 1250), (5, 7)]
    Path("r.csv").write_text(terminal("tables cup --csv"), encoding="utf-8")
    assert "No result was new" in terminal("result cup --file r.csv")


def test_results_by_table_number_from_a_workbook(seated):
    workbook(
        ["Round 1"],
        ["Table", "Player", "Score"],
        [1, "Cy", 1250.0],
        [None, "'=1+1", 0],
        [2, "Bo", "forfeit"],
        [2, "Di"],
    )
    seated.result("cup", file="book.xlsx")
    assert scores(seated) == [(0, 1250), None]
    assert seated.status("cup").out == ()


def test_a_fraction_in_a_workbook_is_never_taken_for_thousands(seated):
    workbook(["Table", "Player", "Score"], [2, "Bo", 1.125], [2, "Di", 3])
    with pytest.raises(croupier.BadInput, match="line 2"):
        seated.result("cup", file="book.xlsx")


def test_one_bad_table_stops_the_whole_file(seated):
    Path("r.csv").write_text("table;name;score\n1;=1+1;1\n1;Cy;2\n2;Bo;3\n2;Di;\n", encoding="utf-8")
    with pytest.raises(croupier.Refused, match="line 4: There is no score for Di"):
        seated.result("cup", file="r.csv")
    assert scores(seated) == [None, None]


@pytest.mark.parametrize(("text", "number"), [("1E+00", 1), ("-4.50E+01", -45), ("0,00E+00", 0)])
def test_a_score_in_scientific_form(text, number):
    assert whole_number(text) == number


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Ann\nBo\nCy\nReserves:\nDi\nEd", "line 4: .* like a heading"),
        ("Ann\n\nSubs\nDi\nEd\n\nFay", "line 3: .* like a heading"),
        ("Ann\nBo\nPlayers\nDi", "names above it"),
        ("Ann\nBo\nCy\n\nPlayers\nDi", "names above it"),
        ("Name,Paid\nAnn,1\nWaiting list,\nBo,0", "line 3: .* like a heading"),
        ("Ann,Lee\nBo,Berg", "Add a header"),
        ("Name,Paid\nAnn,1\n%,1", "not a name"),
        ("Name,Father's surname\nAnn,Lee", "whose name"),
        ("Team,Name 1,Surname 1,Name 2,Surname 2\nAces,Ann,Lee,Bo,Berg", "which column gives the name"),
        ("Name\nTotal", "names nobody"),
    ],
)
def test_a_roster_that_could_be_misread_is_refused(club, content, cause):
    with pytest.raises(croupier.BadInput, match=cause):
        load(club, content)


@pytest.mark.parametrize("names", [("Player 1", "Player 2", "Player 3"), ("Ann", "Christian", "Bo")])
def test_names_that_look_like_headings(club, names):
    assert load(club, "\n".join(names)).entered == names


@pytest.mark.parametrize("content", ["Ann\n# paid\nBo\nCy", "1. Ann\n\n2. Bo\n3. Cy", "Ann\n\nBo\n\nCy"])
def test_a_first_name_set_apart_is_no_title(club, content):
    assert load(club, content).entered == ("Ann", "Bo", "Cy")


@pytest.mark.parametrize("content", ["Friday\n\nAnn\nBo\nTotal", "Friday\nName\nAnn\nBo\nTotal"])
def test_lines_passed_over_are_noted(club, content):
    notes = " ".join(load(club, content).notes)
    assert "Friday" in notes
    assert "Total" in notes


@pytest.mark.parametrize(
    "content",
    [
        "Nombre,Apellido paterno,Apellido materno\nAna,Gil,Paz",
        "Segundo apellido,Primer apellido,Nombre\nPaz,Gil,Ana",
        "First,Surname 1,Surname 2\nAna,Gil,Paz",
    ],
)
def test_two_surnames(club, content):
    assert load(club, content).entered == ("Ana Gil Paz",)


@pytest.mark.parametrize(
    ("content", "members"),
    [
        ("Team,Reserve,Player 1,Player 2\nAces,Res,Ann,Bo", ("Ann", "Bo", "Res")),
        ("Name,Substitute,Partner\nAnn,Res,Bo", ("Ann", "Bo", "Res")),
        ('Team,Members\nAces,"Ann, Bo, and Res"', ("Ann", "Bo", "Res")),
        ('Team,Members\nAces,"Archer, Ann; Berg, Bo"', ("Archer, Ann", "Berg, Bo")),
        ('Team,Members\nAces,"Archer, Ann & Berg, Bo"', ("Archer, Ann", "Berg, Bo")),
        ('Name,Partner\n"Archer, Ann","Berg, Bo"', ("Archer, Ann", "Berg, Bo")),
    ],
)
def test_a_teams_members_in_order(club, content, members):
    load(club, content, entrants="team")
    assert [row.members for row in club.entrants("cup")] == [members]


@pytest.fixture
def three(club):
    real_cards(club, ["Ann", "Bo", "Cy"], game="pinochle-auction", format="rotation", rounds=2)
    club.pair("cup")
    return club


def saved(content):
    Path("r.csv").write_text(content, encoding="utf-8")
    return "r.csv"


@pytest.mark.parametrize("figures", [(-30, -15, 45), (30, -15, -15)])
@pytest.mark.parametrize("column", ["Position", "Rank"])
def test_a_position_never_overrides_the_scores(three, column, figures):
    rows = "\n1,1,Ann,{}\n1,2,Bo,{}\n1,3,Cy,{}".format(*figures)
    with pytest.raises(croupier.BadInput, match='rename it "place"'):
        three.result("cup", file=saved(f"Table,{column},Name,Score{rows}"))
    three.result("cup", file=saved(f"Table,Place,Name,Score{rows}"))
    assert three.status("cup").out == ()


def test_a_position_that_agrees_with_the_scores(three):
    three.result("cup", file=saved("Table,Position,Name,Score\n1,2,Ann,-15\n1,2,Bo,-15\n1,1,Cy,30"))
    assert sorted(scores(three)[0]) == [-15, -15, 30]


def test_a_position_gives_the_places_where_there_are_no_scores(seated):
    receipt = seated.result("cup", file=saved("Table,Position,Name\n2,2,Bo\n2,1,Di"))
    assert "taken for places" in " ".join(receipt.notes)


@pytest.mark.parametrize(
    "content", ["Table,Name,Score\n1,Ann,-30\n1,Bo,-15\n1,Cy,45", "Name,Score\nAnn,-30\nBo,-15\nCy,45"]
)
def test_last_rounds_file_is_not_counted_again(three, content):
    three.result("cup", file=saved(content))
    three.pair("cup")
    with pytest.raises(croupier.BadInput, match=r"cup/r1/t1 already has.*cup/r2"):
        three.result("cup", file="r.csv")
    assert len(three.status("cup").out) == 1
    three.result("cup/r2", file="r.csv")
    assert three.status("cup").out == ()


def test_a_score_sheets_unknown_column(three):
    score_sheet = "Hand,Bidder,Bid,Trump,Meld,Points,Result,Ann,Bo,Cy\n1,Ann,370,S,190,215,{},,,"
    with pytest.raises(croupier.BadInput, match="headed Ending"):
        three.record("cup/r1/t1", saved(score_sheet.format("conceded")))
    assert 'Passed over "Result"' in " ".join(
        three.record("cup/r1/t1", saved(score_sheet.format("close"))).notes
    )


def test_too_many_points_are_named_as_typed(three):
    with pytest.raises(croupier.Refused, match="999 for Ann, but a hand has only 250"):
        three.record("cup/r1/t1", saved("Bidder,Bid,Trump,Meld,Points\nAnn,370,S,190,999"))

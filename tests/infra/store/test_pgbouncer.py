"""Behind PgBouncer in transaction mode, each transaction may get another session, which others use too."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest

import croupier
from croupier.api.backstage.timekeeping import LAST_RAN
from croupier.infra.store import postgres as postgres_store
from croupier.infra.store import postgres_connections
from croupier.infra.store.marks import Marks
from support import open_club
from support.commands import kill_runs, start, wait_for
from support.pgbouncer import PgBouncer
from support.serving import Server, seat_two
from support.stores import bots, finished_night, in_schema, read_models, real_cards, sql, still_out, winner

SESSIONS = 3
STATE = """SELECT current_setting('synchronous_commit'), current_setting('lock_timeout'),
                  current_setting('idle_in_transaction_session_timeout'), current_setting('search_path'),
                  (SELECT count(*) FROM pg_prepared_statements),
                  (SELECT count(*) FROM pg_locks WHERE pid = pg_backend_pid() AND locktype = 'advisory')"""
WAITING = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"


@pytest.fixture
def pooler(postgres):
    with PgBouncer(postgres, default_pool_size=SESSIONS) as running:
        yield running


@pytest.fixture
def direct(postgres):
    return postgres.new_database()


@pytest.fixture
def pooled(pooler, direct):
    return pooler.before(direct)


def in_every_session(url, statement):
    """As another of the pooler's clients would. Holding them all at once makes sure that each is met."""
    with ExitStack() as held:
        connections = [held.enter_context(psycopg.connect(url)) for _ in range(SESSIONS)]
        cursors = [connection.execute(statement) for connection in connections]
        return [cursor.fetchall() if cursor.description else [] for cursor in cursors]


def test_all_of_a_stores_work_is_done_and_leaves_nothing_in_a_session(pooled, direct, club):
    before = in_every_session(pooled, STATE)
    bots(club, "moved")
    club.export("moved", "moved.jsonl")
    with open_club(pooled) as behind:
        bots(behind)
        finished_night(behind, "night")
        behind.import_("moved.jsonl")
        behind.rebuild()
        assert behind.standings("cup") == behind.standings("moved") == club.standings("moved")
        assert behind.holder(behind.token())
        assert behind.verify().ok
        behind.backup("copy.db")
    assert in_every_session(pooled, STATE) == before
    assert winner(direct, "night") == winner("copy.db", "night") == "A"


def test_every_write_waits_for_the_disk_though_the_sessions_would_not(pooled, direct):
    with open_club(pooled) as club:
        (marks := Marks(club._log)).raise_to("seen", 1)
        sql(direct, "CREATE TABLE seen (name text, waits text)")
        sql(
            direct,
            """CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
               INSERT INTO seen VALUES (TG_TABLE_NAME, current_setting('synchronous_commit')); RETURN NULL;
               END $$""",
        )
        tables = ("stored_events", "tokens", "croupier_marks")
        for table in tables:
            # A deferred trigger sees the setting as it stands at the commit.
            sql(
                direct,
                f"""CREATE CONSTRAINT TRIGGER note AFTER INSERT OR UPDATE OR DELETE ON {table}
                    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note()""",
            )
        in_every_session(pooled, "SET synchronous_commit = off")
        finished_night(club)
        club.token()
        marks.raise_to("seen", 2)
    assert set(sql(direct, "SELECT * FROM seen")) == {(table, "on") for table in tables}


def test_what_was_acknowledged_outlives_a_crash_of_the_server_and_of_the_pooler(postgres, pooler, direct):
    sql(direct, f"ALTER DATABASE {direct.rpartition('/')[2]} SET synchronous_commit = off")
    with open_club(pooler.before(direct)) as club:
        real_cards(club)
        (marks := Marks(club._log)).raise_to("seen", 7)
        token, head = club.token(), club.enter("cup", "Last").head
        postgres.stop()
        pooler.kill()
        postgres.start()
        pooler.start()
        with open_club(direct) as after:
            assert (after.head("cup"), bool(after.holder(token))) == (head, True)
        assert marks.read("seen") == 7
        club.enter("cup", "Later")
        assert club.verify().ok


def test_stores_in_two_schemas_share_sessions_that_a_stranger_has_changed(pooled, direct):
    sql(direct, 'CREATE SCHEMA "My Club"; CREATE SCHEMA other; CREATE SCHEMA stranger')
    in_every_session(
        pooled,
        """SET search_path = stranger; SET default_transaction_isolation = serializable;
           CREATE TEMPORARY TABLE tokens (mine text); CREATE TEMPORARY TABLE standings (mine text)""",
    )
    with open_club(in_schema(pooled, '"My Club"')) as one, open_club(in_schema(pooled, "other")) as other:
        finished_night(one)
        finished_night(other, scores={"E": 2, "F": 1})
        Marks(one._log).raise_to("seen", 1)
        assert Marks(other._log).read("seen") is None
        assert other.holder(one.token()) is None
        assert [each.standings("cup")[0].name for each in (one, other)] == ["A", "E"]
    assert [winner(in_schema(direct, schema)) for schema in ('"My Club"', "other")] == ["A", "E"]
    assert not sql(direct, "SELECT * FROM pg_tables WHERE schemaname IN ('stranger', 'public')")


def test_more_desks_than_sessions_make_one_store_and_lose_and_double_nothing(pooled, direct):
    def make(number):
        with open_club(pooled) as desk:
            real_cards(desk, [f"P{n}" for n in range(16)], f"cup{number}")

    def enter(rows):
        with open_club(pooled) as desk:
            for row in rows:
                desk.result(row.address, dict(zip(row.seats, (row.table, 0), strict=True)))
                assert desk.standings("cup0")

    with ThreadPoolExecutor(SESSIONS + 1) as threads:
        list(threads.map(make, range(SESSIONS + 1)))
    with ThreadPoolExecutor(SESSIONS + 1) as threads, open_club(pooled) as club:
        club.pair("cup0")
        tables = still_out(club, "cup0")
        list(threads.map(enter, [tables, tables[::-1], tables[::2], tables[1::2]]))
        assert sum(event.type == "result-recorded" for event in club.events()) == 8
        assert club.verify().ok
        caught_up = read_models(direct)
        club.rebuild()
        assert read_models(direct) == caught_up


def test_no_command_needs_more_than_two_sessions(postgres, direct):
    with (
        PgBouncer(postgres, default_pool_size=2, query_wait_timeout=10) as pooler,
        open_club(pooler.before(direct)) as club,
    ):
        bots(club, season="winter")
        finished_night(club, "night")
        club.rebuild()
        assert club.verify().ok
        assert all((club.list(), club.list(leave_out="night"), club.player("A"), club.season("winter")))
        assert all((club.standings("cup"), club.tables("cup"), club.status("cup"), club.audit("cup/r1/t1")))
        club.leaderboard("pinochle-two-handed")
        club.backup("copy.db")


def test_one_writer_of_the_read_models_shuts_out_another(pooled, direct):
    with open_club(pooled) as one, open_club(pooled) as other, ThreadPoolExecutor(1) as thread:
        finished_night(one)
        with one._log.database.transaction(writing=True):
            rebuilding = thread.submit(other.rebuild)
            wait_for(lambda: sql(direct, WAITING))
            assert not rebuilding.done()
        assert rebuilding.result()


@pytest.mark.parametrize("table", ["stored_events", "croupier_marks"])
def test_a_write_gives_up_on_a_lock_that_is_never_let_go(pooled, direct, monkeypatch, table):
    monkeypatch.setattr(postgres_connections, "LOCK_SECONDS", 1)
    monkeypatch.setattr(postgres_store, "LOCK_SECONDS", 1)
    monkeypatch.setattr(postgres_store, "_WRITE_ATTEMPTS", 1)
    with open_club(pooled) as club:
        (marks := Marks(club._log)).raise_to("seen", 1)

        def write():
            marks.raise_to("seen", 2)
            club.new("cup", "truco")

        with psycopg.connect(direct) as holding:
            holding.execute(f"LOCK TABLE {table} IN SHARE MODE")
            with pytest.raises(croupier.StoreError, match="is held by another program"):
                write()
        write()


def test_a_run_that_is_killed_goes_on_to_the_same_end(pooled, club):
    long = {"count": 9, "rounds": 25, "options": {"hands": 12}}
    bots(club, **long)
    with open_club(pooled) as behind:
        bots(behind, run=False, **long)
        kill_runs(behind, pooled, pauses=(0.05, 0.2))
        assert behind.run("cup").finished
        assert behind.standings("cup") == club.standings("cup")
        assert behind.verify().ok


def test_two_runs_at_once_finish_a_tournament_once(pooled, club):
    bots(club, rounds=8)
    with open_club(pooled) as behind:
        bots(behind, rounds=8, run=False)
        both = [start("run", "cup", "--db", pooled) for _ in range(2)]
        assert [(each.communicate()[1], each.returncode) for each in both] == [("", 0)] * 2
        assert behind.standings("cup") == club.standings("cup")
        assert behind.verify().ok


def test_what_a_pooler_cannot_do_is_named(postgres, pooled, direct, terminal):
    said = terminal.error(f"list --db {pooled}?options=-cwork_mem%3D8MB", 3)
    assert "set options other than search_path on the role" in said
    assert "has no such database" in terminal.error(f"list --db {pooled}-typo", 3)
    with PgBouncer(postgres, pool_mode="statement") as pooler:
        assert "set its pool_mode to transaction" in terminal.error(f"list --db {pooler.before(direct)}", 3)


def test_the_server_takes_a_move_and_marks_the_time(pooled, direct):
    with open_club(pooled) as club:
        table, ann, _ = seat_two(club, move_seconds=600)
        with Server(pooled) as server:
            assert server.post(f"{table}/moves", ann, move="truco", n=server.get(table, ann)["n"]).is_success
            wait_for(lambda: Marks(club._log).read(LAST_RAN))
        assert not server.log
    assert sql(direct, "SELECT 1 FROM stored_events WHERE topic = 'truco.truco-called'")

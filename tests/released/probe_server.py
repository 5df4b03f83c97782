"""Finds a live server's admin routes and metrics, and the JSON that it and a bot print."""

import json
from pathlib import Path

from admin_client import AdminClient
from json_facts import json_facts, json_line_facts
from probe_metrics import metric_facts
from programs import WARNING_IN_TANKS, Argument, Install, Process, Server, json_lines, run, vary_game

ADMIN_TOKEN = "an-admin-token-for-this-test-only-0123456789"
JOIN_SECRET = "a-join-secret-for-this-test-only-0123456789"
PROBES = ("GET /healthz", "GET /readyz", "GET /metrics")
API_ROUTES = (
    "GET /v1/server",
    "GET /v1/matches",
    "POST /v1/matches",
    "GET /v1/matches/missing",
    "DELETE /v1/matches/missing",
    "DELETE /v1/matches/missing/players/1",
    "GET /v1/results",
    "POST /v1/drain",
)


def probe(install: Install, maps: Path, scratch: Path) -> set[str]:
    changes = {"countdown = 2": "countdown = 0.1", "duration = 300": "duration = 0.2"}
    game = vary_game(maps / "tanks/game.toml", "short-rounds", changes | WARNING_IN_TANKS)
    (scratch / "admin-token").write_text(ADMIN_TOKEN + "\n")
    (scratch / "secret").write_text(JOIN_SECRET + "\n")
    settings: dict[str, Argument] = {
        "log-format": "json",
        "max-matches": 2,
        "claim-seconds": 600,
        "drain-seconds": 600,
        "grace-seconds": 600,
        "record": scratch / "recordings",
    }

    # One server is set up by flags, and the other by environment variables.
    with Server(install.server, game, *(f"--{name}={value}" for name, value in settings.items())) as server:
        facts = tour(install, server, None, [])
    with Server(install.server, game) as server:
        facts |= drain_by_request(server)

    secret: list[Argument] = ["--token-secret-file", scratch / "secret"]
    token = run(install.server, "token", *secret, "--player", "ada", "--audience", "test", "--ttl", 3600)
    settings |= {
        "game": game,
        "admin-token-file": scratch / "admin-token",
        "token-secret-file": scratch / "secret",
        "audience": "test",
    }
    variables = {"TILEWIRE_" + name.upper().replace("-", "_"): value for name, value in settings.items()}
    with Server(install.server, variables=variables) as server:
        return facts | tour(install, server, ADMIN_TOKEN, ["--token", token.strip()])


def tour(install: Install, server: Server, admin_token: str | None, bot_flags: list[str]) -> set[str]:
    admin = AdminClient(server.admin_port, admin_token)
    bot: list[Argument] = [install.bot, "--connect", server.address, "--json", *bot_flags]
    for route in (*PROBES, "GET /v1/server"):
        admin.ask(route)
    ask_without_permission(admin, admin_token)
    ask_wrongly(admin)
    make_matches(admin)
    facts = play_and_kick(server, admin, bot)
    facts |= metric_facts(admin.ask("GET /metrics"))
    with Process(install.server, "health", "--admin", f"127.0.0.1:{server.admin_port}") as health:
        facts.add(f"exit status of tilewire-server health is {health.wait()}")
    facts |= drain_by_signals(server, admin, bot)
    facts |= json_line_facts("serve", json_lines(server.out), "event")
    facts |= json_line_facts("log", json_lines(server.err), "message", words=(".level",))
    return facts | admin.facts


def ask_without_permission(admin: AdminClient, token: str | None) -> None:
    refused: dict[str, dict[str, str]]
    if token:
        refused = {"without the token": {}, "with a wrong token": {"Authorization": "Bearer wrong"}}
        admin.ask("GET /v1/server", "with a lower-case scheme", headers={"Authorization": f"bearer {token}"})
    else:
        refused = {
            "with an Origin": {"Origin": "http://page.example"},
            "with a Host that is not loopback": {"Host": "page.example"},
        }
        admin.ask("GET /v1/server", "with the Host localhost", headers={"Host": "localhost"})
    for case, headers in refused.items():
        for route in (*PROBES, *API_ROUTES):
            admin.ask(route, case, headers=headers)


def ask_wrongly(admin: AdminClient) -> None:
    for route in (
        "GET /missing",
        "GET /v1/matches/missing",
        "DELETE /v1/matches/missing",
        "DELETE /v1/matches/missing/players/1",
        "GET /v1/drain",
        "POST /v1/server",
        "PUT /v1/matches",
        "GET /v1/results?after=soon",
        "GET /v1/results?no_such_key=1",
    ):
        admin.ask(route)
    bodies = {
        "with a body that is not JSON": "{",
        "with a bad name": '{"name": "a/b c"}',
        "with an unknown key": '{"no_such_key": 1}',
        "with a rule that the mode refuses": '{"rules": {"no_such_rule": 1}}',
        "with a body over 64 KiB": " " * (64 * 1024) + "{}",
    }
    for case, body in bodies.items():
        admin.ask("POST /v1/matches", case, body)
    start = f"POST /v1/matches HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {ADMIN_TOKEN}\r\n"
    admin.send_raw("a chunked body", start + "Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\n\r\n")
    admin.send_raw("a compressed body", start + "Content-Encoding: gzip\r\nContent-Length: 2\r\n\r\n{}")
    admin.send_raw("a first line over 8 KiB", f"GET /{'a' * 8200} HTTP/1.1\r\nHost: localhost\r\n\r\n")
    admin.send_raw("a request that is not HTTP", "nonsense\r\n\r\n")


def make_matches(admin: AdminClient) -> None:
    """Leaves the match `final`."""
    final = '{"name": "final", "rules": {"king_health": 2}}'
    admin.ask("POST /v1/matches", body=final)
    admin.ask("POST /v1/matches", "with a name that is taken", final)
    admin.ask("POST /v1/matches", "with no body")
    admin.ask("POST /v1/matches", "past --max-matches")


def play_and_kick(server: Server, admin: AdminClient, bot: list[Argument]) -> set[str]:
    with Process(*bot, "--match", "final", "--team", "no-such-team") as refused:
        facts = {f"exit status of tilewire-bot when it is refused is {refused.wait()}"}
    with Process(*bot, "--match", "final") as player:
        player.wait_for("a round's result", lambda: len(admin.poll("GET /v1/results")["results"]))
        for query in ("", "?match=final&after=0"):
            admin.ask(f"GET /v1/results{query}")
        for route in ("GET /v1/results?match=other", "GET /v1/results?after=1000000"):
            facts.add(f"admin: {route} gives {admin.poll(route)['results']}")
        admin.ask("GET /v1/matches")
        admin.ask("GET /v1/matches/final")
        admin.ask("DELETE /v1/matches/final/players/99")
        admin.ask("DELETE /v1/matches/final/players/1")
        facts.add(f"exit status of tilewire-bot when it is kicked is {player.wait()}")
        facts |= json_facts("tilewire-bot", [json.loads(player.out)])
    admin.ask("DELETE /v1/matches/final")
    server.wait_for("the end of the match", lambda: logged(server, "match ended"))
    return facts


def drain_by_signals(server: Server, admin: AdminClient, bot: list[Argument]) -> set[str]:
    """A player keeps the server alive during the drain, until a second signal cuts it short."""
    joins = logged(server, "player joined")
    with Process(*bot, "--match", admin.poll("GET /v1/matches")["matches"][0]["name"]) as player:
        player.wait_for("a join", lambda: logged(server, "player joined") > joins)
        server.terminate()
        server.wait_for("the start of the drain", lambda: logged(server, "draining"))
        for route in (*PROBES, "POST /v1/drain", "POST /v1/matches"):
            admin.ask(route, "during a drain")
        server.terminate()
        return {f"exit status of tilewire-server serve after two signals is {server.wait()}"}


def drain_by_request(server: Server) -> set[str]:
    admin = AdminClient(server.admin_port, None)
    admin.ask("POST /v1/drain")
    return admin.facts | {f"exit status of tilewire-server serve after POST /v1/drain is {server.wait()}"}


def logged(server: Server, message: str) -> int:
    return sum(line.get("message") == message for line in json_lines(server.err))

"""Each mistake of a user gives Python's ordinary error, and never a crash.

../clients.test.js runs this with the server's address and a recording as its arguments.
"""
import dataclasses
import gc
import inspect
import math
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tilewire

ADDRESS, RECORDING = sys.argv[1:]
untyped: Any = tilewire


def join() -> Any:
    client = tilewire.connect(ADDRESS, token=None)
    while not client.own_body:
        client.update()
        time.sleep(0.01)
    return client


def methods_of(*things: object) -> list[Callable[..., object]]:
    names = [(thing, name) for thing in things for name in dir(type(thing)) if not name.startswith("_")]
    return [getattr(thing, name) for thing, name in names if inspect.isfunction(getattr(type(thing), name))]


class WrongArguments(unittest.TestCase):
    def test_a_wrong_option_is_named(self) -> None:
        mistakes: list[tuple[type[Exception], str, dict[str, object]]] = [
            (ValueError, "is not HOST:PORT", {"address": "a:b"}),
            (TypeError, "name must be a str, not int", {"name": 5}),
            (ValueError, "name must not contain a null", {"name": "a\0b"}),
            (ValueError, "transport must be", {"transport": "pigeon"}),
            (ValueError, "max_world_bytes must be from 0", {"max_world_bytes": -1}),
            (ValueError, "loss", {"conditions": tilewire.LinkConditions(loss=2)}),
            (ValueError, "not a readable PEM file", {"ca_file": Path(RECORDING)}),
            (TypeError, "nmae", {"nmae": "ada"}),
        ]
        for error, message, options in mistakes:
            with self.subTest(message), self.assertRaisesRegex(error, message):
                untyped.connect(options.pop("address", ADDRESS), **options)

    def test_a_refused_join_is_a_connection_error_with_a_reason(self) -> None:
        with self.assertRaises(ConnectionError) as caught:
            tilewire.connect(ADDRESS, max_world_bytes=100)
        self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).reason, "world_too_large")

    def test_a_wrong_argument_is_named(self) -> None:
        with join() as client:
            mistakes: list[tuple[type[Exception], str, Callable[[], object]]] = [
                (ValueError, "jump", lambda: client.set_input(buttons=["jump"])),
                (TypeError, "list of names", lambda: client.set_input(buttons="dash")),
                (TypeError, "list of names", lambda: client.set_input(buttons={"dash": False})),
                (TypeError, "id must be an integer", lambda: client.body(client.own_body)),
                (TypeError, "use tilewire.connect", lambda: untyped.Client(ADDRESS)),
                (ValueError, "move must have 2 items", lambda: client.set_input(move=(1, 0, 0))),
                (TypeError, "move must be a number", lambda: client.set_input(move=("1", 0))),
                (ValueError, "256", lambda: client.chat("x" * 257)),
                (ValueError, "1024", lambda: client.send("big", bytes(2000))),
                (TypeError, "data must be", lambda: client.send("count", 5)),
                # ctypes alone would read this as layer 0.
                (ValueError, "layer must be from 0", lambda: client.art.cells_in(2**32, (0, 0, 1, 1))),
                (TypeError, "body must be a Body", lambda: client.art.shape(None)),
            ]
            for error, message, mistake in mistakes:
                with self.subTest(message):
                    self.assertRaisesRegex(error, message, mistake)
            client.update()
            self.assertTrue(client.active)

    def test_a_wrong_recording_is_refused(self) -> None:
        self.assertRaises(FileNotFoundError, tilewire.open_replay, RECORDING + ".missing")
        self.assertRaisesRegex(ValueError, "recording", tilewire.open_replay, b"")
        self.assertRaisesRegex(TypeError, "must be a path", untyped.open_replay, 0)

    def test_no_argument_crashes_a_method(self) -> None:
        chance = random.Random(1)
        numbers = [0, 1, 2, -1, 99, 2**31 - 1, -(2**31), 2**32 - 1, 2**64, 0.5, 1e30, -math.inf, math.nan]

        def several(count: int) -> tuple[float, ...]:
            return tuple(chance.choices(numbers, k=count))

        def anything() -> object:
            body = dataclasses.replace(hero, look=chance.choice(numbers), key=chance.choice(numbers))
            text = chance.choice(["", "hero", "wall", "red", "\ud800", "\0"])
            choices = [*several(3), several(2), several(4), (several(2), several(2)), text, hero, body, None]
            return chance.choice(choices)

        with join() as client, tilewire.open_replay(RECORDING) as replay:
            hero, answers = client.own_body, 0
            methods = methods_of(client.level, client.art, replay.art)
            methods += [replay.update, replay.seek]
            for method in methods * 2000:
                try:
                    method(*(anything() for _ in inspect.signature(method).parameters))
                    answers += 1
                except (TypeError, ValueError):
                    pass
            for _ in range(100):
                client.set_input(move=several(2), aim=several(2))
                client.update()
                time.sleep(0.005)
            self.assertGreater(answers, 2000)
            self.assertTrue(math.isfinite(client.own_body.position.x))


class Values(unittest.TestCase):
    def test_a_vec2_does_arithmetic_where_a_tuple_would_join_or_repeat(self) -> None:
        v = tilewire.Vec2(3, 4)
        self.assertEqual([v + v, v - (1, 1), v * 2, 2 * v, v / 2], [(6, 8), (2, 3), (6, 8), (6, 8), (1.5, 2)])
        other: Any = (1, 1)
        self.assertEqual([other + v, other - v, v.length()], [(4, 5), (-2, -3), 5])

    def test_a_body_can_be_in_a_set(self) -> None:
        with join() as client:
            self.assertIn(client.own_body, set(client.bodies))


class Closing(unittest.TestCase):
    def test_every_use_after_closing_is_a_value_error(self) -> None:
        client, replay = join(), tilewire.open_replay(RECORDING)
        level, art, hero = client.level, client.art, client.own_body
        for view in (client, replay, client):
            view.close()
        self.assertFalse(client.active)
        self.assertEqual(hero.values["motto"], "onward")
        for view in (client, replay):
            for name, _ in inspect.getmembers(type(view), lambda member: isinstance(member, property)):
                if name not in ("active", "state", "ending"):
                    self.assertRaisesRegex(ValueError, "closed", getattr, view, name)
        for use in (client.update, client.set_input, client.leave, art.scenery, lambda: level.team("red")):
            self.assertRaisesRegex(ValueError, "closed", use)

    def test_the_ending_outlasts_the_with(self) -> None:
        with join() as client:
            self.assertIsNone(client.ending)
        self.assertEqual((client.state, client.ending.reason), ("ended", "left"))

        with join() as kicked:
            kicked.send("kick_me")
            while kicked.active:
                kicked.update()
                time.sleep(0.01)
        self.assertEqual(kicked.ending.reason, "kicked")

    def read_until_closed(self, replay: tilewire.Replay) -> None:
        with self.assertRaisesRegex(ValueError, "closed"):
            while True:
                replay.seek(1)
                self.assertTrue(replay.bodies)

    def test_another_thread_may_close(self) -> None:
        for delay in range(30):
            replay = tilewire.open_replay(RECORDING)
            threading.Timer(delay / 10000, replay.close).start()
            self.read_until_closed(replay)

    def test_a_signal_handler_may_close(self) -> None:
        for delay in range(1, 100):
            replay = tilewire.open_replay(RECORDING)
            signal.signal(signal.SIGALRM, lambda *_: replay.close())
            signal.setitimer(signal.ITIMER_REAL, delay / 20000)
            self.read_until_closed(replay)

    def test_ctrl_c_leaves_it_free_for_other_threads(self) -> None:
        # In Python 3.13 an interrupt can escape a `try` whose loop is in the same function.
        def read_until_interrupted(replay: tilewire.Replay) -> None:
            while replay.duration:
                pass

        signal.signal(signal.SIGALRM, signal.default_int_handler)
        with tilewire.open_replay(RECORDING) as replay:
            for delay in range(1, 500):
                try:
                    signal.setitimer(signal.ITIMER_REAL, delay / 1e6)
                    read_until_interrupted(replay)
                except KeyboardInterrupt:
                    reader = threading.Thread(target=lambda: replay.duration, daemon=True)
                    reader.start()
                    reader.join(30)
                    self.assertFalse(reader.is_alive())

    def test_a_forked_child_does_not_end_the_session(self) -> None:
        program = f"""if True:
            import os, sys, time, tilewire
            with tilewire.connect("{ADDRESS}") as client:
                if os.fork() == 0:
                    sys.exit()
                os.wait()
                while client.active and client.stats.snapshots < 30:
                    client.update()
                    time.sleep(0.01)
                print(client.state)"""
        self.assertEqual(subprocess.check_output([sys.executable, "-c", program], text=True), "playing\n")

    def test_a_client_that_is_dropped_leaves_its_match(self) -> None:
        with join() as watcher:
            visitor = join().own_player_id
            gc.collect()
            events: list[tilewire.Event] = []
            while not any(isinstance(e, tilewire.PlayerLeft) and e.player.id == visitor for e in events):
                watcher.update()
                events += watcher.events
                time.sleep(0.01)
            self.assertIsNone(watcher.player(visitor))


class MissingLibrary(unittest.TestCase):
    def test_a_missing_or_foreign_library_is_an_os_error_at_the_first_use(self) -> None:
        program = "import tilewire; print('imported'); tilewire.connect()"
        for library in ("/missing/libtilewire.so", "libm.so.6", RECORDING):
            outcome = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True,
                                     env={**os.environ, "TILEWIRE_LIBRARY": library})
            self.assertEqual((outcome.returncode, outcome.stdout), (1, "imported\n"))
            self.assertIn(f"OSError: cannot load Tilewire's library {library}", outcome.stderr)


unittest.main(argv=sys.argv[:1])

"""scenario.py ADDRESS RECORDING: uses the whole package, and prints the lines of ../scenario.txt."""
import sys
import time

import tilewire as tw

seen: set[type[tw.Event]] = set()


def say(*words: object) -> None:
    print(*(f"{each:.10g}" if isinstance(each, int | float) else each for each in words))


def report(client: tw.Client, event: tw.Event) -> None:
    match event:
        case tw.WorldChanged():
            say("world:", client.art.map_title)
        case tw.EventsMissed():
            say("events missed")
        case tw.PlayerJoined():
            say("player joined:", event.player.name)
        case tw.PlayerLeft():
            say("player left:", event.player.name)
        case tw.Announcement():
            say("announcement:", event.text)
        case tw.ContactEvent():
            say("contact:", event.a.kind, event.b.kind)
        case tw.Message():
            say("message:", event.name, len(event.data), event.data[1])
        case tw.SoundEvent() if event.position:
            say("sound:", event.sound, *event.position)
        case tw.TileChanged():
            say("tile changed:", *event.cell, event.old_class)
        case tw.BodyRemoved() if event.body.player == 0:
            say("body removed:", event.body.kind, *event.position, event.why == tw.Removal.BY_MODE)
        case tw.ValueChanged():
            say("value changed:", event.name, event.value, event.erased)
        case tw.StatusEvent() if event.scores[1]:
            say("status:", event.round, event.scores[1])
        case tw.Leaderboard() if event.entries:
            best = event.entries[0]
            say("leaderboard:", event.name, event.title, event.time, best.name, best.score)
        case tw.ChatLine():
            say("chat:", event.name, event.text, event.to_team)
        case tw.WeaponFired():
            say("weapon fired:", event.weapon, event.heading.x > 0.9)
        case tw.RayShot():
            say("ray shot:", event.shooter.kind, event.weapon, event.hit is None)
        case _:
            return
    seen.add(type(event))


def play_frame(client: tw.Client) -> None:
    time.sleep(0.01)
    client.update()
    for event in client.events:
        report(client, event)


def play_until(client: tw.Client, *types: type[tw.Event]) -> None:
    while not seen.issuperset(types):
        play_frame(client)


def visit(address: str, team: str) -> None:
    """Another client tries to join, and then leaves."""
    try:
        tw.connect(address, name="Bo", team=team).close()
    except tw.JoinError as refusal:
        say("refused:", refusal.reason)


def read_level(client: tw.Client) -> None:
    level, own = client.level, client.own_player
    assert own
    red = level.team("red")
    say("joined:", client.match, own.name, level.name(own.team), red, own.bot)
    say("level:", level.tick_rate, *level.bounds[2:], level.has_chat, level.buttons[1],
        len(level.player_teams))
    cell = level.cell_at((2.5, 3.5))
    area = level.area_of(cell)
    say("cells:", *cell, area.x, area.y, level.classes((0, 0))[0], level.has((0, 0), "wall"),
        level.blocked((0.5, 3, 1, 1), "hero", red), level.blocked(area, "hero", red))


def read_art(art: tw.Art) -> None:
    sound, control, layer, sky = art.sounds[0], art.controls[0], art.layers[0], art.scenery()[0]
    say("art:", art.title, art.map_title, art.tile_pixels.x, art.background, sound.name, len(sound.data),
        art.hud[0].name, control.button, control.keys[0])
    say("layer:", layer.name, layer.opacity, layer.parallax.x, sky.repeat_x, sky.opacity)
    tiles = art.tiles(0, art.cells_in(0, (0, 0, 40, 12)))
    ice = tiles[41]
    assert ice.picture
    frame = art.frame(ice.picture.animation)
    say("tiles:", len(tiles), ice.tile_class, art.images[frame.image].width, frame.source.width,
        len(art.tile_shape(0, (0, 0))[0].points), art.tile_surface("ice").grip)


def read_bodies(client: tw.Client) -> None:
    art, hero = client.art, client.own_body
    assert hero and hero.sprite
    look, swing, nose = art.look(hero), art.swing(hero, 0), art.parts(hero)[0]
    assert swing
    say("hero:", hero.own, hero.values["health"], hero.values["motto"], look.z, look.first_values["health"],
        swing.arc, swing.reach, art.shape(hero)[0].radius, nose.name, nose.sensor, hero.sprite.source.width)
    rope = client.joints[0]
    lamp = client.body(rope.body)
    assert lamp and lamp.line
    say("lamp:", lamp.tag, *lamp.position, *lamp.line, rope.type == tw.JointType.ROPE, *rope.anchor)
    contact = client.contacts[0]
    say("touching:", contact.a.kind, contact.b.kind, contact.solid)


def act(client: tw.Client) -> None:
    client.send("show", b"\0\xff\n")
    client.chat("héllo 世界", to_team=True)
    client.set_input(buttons=["swing"])
    play_until(client, tw.RayShot, tw.Message, tw.StatusEvent, tw.TileChanged, tw.BodyRemoved, tw.WeaponFired,
               tw.ValueChanged, tw.SoundEvent, tw.Announcement, tw.ChatLine, tw.Leaderboard)
    client.set_input(move=(1, 0), buttons=["dash"])
    while client.own_body and client.own_body.velocity.x <= 10:
        play_frame(client)
    say("dashed:", client.stats.snapshots > 0)
    client.set_input()


def main(address: str, recording: str) -> None:
    visit(address, "green")
    with tw.connect(address, name="Zoë", team="blue", player_key="the key of the scenario") as client:
        play_until(client, tw.ContactEvent)
        read_level(client)
        read_art(client.art)
        read_bodies(client)
        act(client)
        visit(address, "blue")
        play_until(client, tw.PlayerLeft)

        seen.clear()
        client.send("map", "cellar")
        play_until(client, tw.WorldChanged)
        client.leave()
        say("left:", client.ending and client.ending.reason, client.send("late"))
    with tw.open_replay(recording) as replay:
        replay.seek(1)
        replay.update(0.5)
        say("replay:", replay.match, replay.complete, replay.position, len(replay.bodies) > 0)


main(*sys.argv[1:])

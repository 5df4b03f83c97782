"""guest.py ADDRESS NAME: a guest of the match that support/checks.js describes."""
import sys
import time

import tilewire


def report(client: tilewire.Client) -> None:
    def say(line: str) -> None:
        print(f"{client.art.map_title}: {line}", flush=True)

    if client.stats.transport == tilewire.Transport.UDP:
        say("on udp")
    if client.own_body and client.own_body.velocity.x > 10:
        say("dashed")
    for body in client.bodies:
        if (player := client.player(body.player)) and body.velocity.x > 1:
            say(f"{player.name} moves")
    for event in client.events:
        match event:
            case tilewire.Announcement():
                client.chat(event.text)
            case tilewire.ChatLine():
                say(f"{event.name} says {event.text}")
            case tilewire.ContactEvent():
                say(f"{event.a.kind} touches {event.b.kind}")


with tilewire.connect(sys.argv[1], name=sys.argv[2]) as guest:
    while guest.active:
        guest.set_input(move=(1 if guest.tick % 60 < 30 else -1, 0), buttons=["dash"])
        guest.update()
        report(guest)
        time.sleep(0.01)

"""Copies a `tw_event` into the class for its type."""
from . import _events, _native
from ._decode import array, cell, choice, contact, data, optional, party, player, status, text, value, vec2


def ray_shot(tick: int, c: _native.tw_ray_shot) -> _events.RayShot:
    return _events.RayShot(
        tick=tick, shooter=party(c.shooter.contents), weapon=c.weapon, from_=vec2(c.from_), to=vec2(c.to),
        hit=optional(c.hit, party),
    )


def message(tick: int, c: _native.tw_message) -> _events.Message:
    return _events.Message(tick=tick, name=text(c.name), data=data(c.data))


def tile_changed(tick: int, c: _native.tw_tile_changed) -> _events.TileChanged:
    return _events.TileChanged(
        tick=tick, cell=cell(c.cell), old_class=text(c.old_class), new_class=text(c.new_class)
    )


def body_removed(tick: int, c: _native.tw_body_removed) -> _events.BodyRemoved:
    return _events.BodyRemoved(
        tick=tick, body=party(c.body.contents), position=vec2(c.position), why=choice(_events.Removal, c.why)
    )


def weapon_fired(tick: int, c: _native.tw_weapon_fired) -> _events.WeaponFired:
    return _events.WeaponFired(tick=tick, weapon=c.weapon, from_=vec2(c.from_), heading=vec2(c.heading))


def value_changed(tick: int, c: _native.tw_value_changed) -> _events.ValueChanged:
    name, new_value = value(c.value.contents)
    return _events.ValueChanged(tick=tick, name=name, value=new_value, erased=c.erased)


def sound_event(tick: int, c: _native.tw_sound_event) -> _events.SoundEvent:
    return _events.SoundEvent(tick=tick, sound=c.sound, position=optional(c.position, vec2))


def announcement(tick: int, c: _native.tw_announcement) -> _events.Announcement:
    return _events.Announcement(tick=tick, text=text(c.text))


def chat_line(tick: int, c: _native.tw_chat_line) -> _events.ChatLine:
    return _events.ChatLine(
        tick=tick, player=c.player, name=text(c.name), text=text(c.text), to_team=c.to_team
    )


def leaderboard_entry(c: _native.tw_leaderboard_entry) -> _events.LeaderboardEntry:
    return _events.LeaderboardEntry(name=text(c.name), score=c.score)


def leaderboard(tick: int, c: _native.tw_leaderboard) -> _events.Leaderboard:
    entries = array(c.entries, _native.tw_leaderboard_entry, leaderboard_entry)
    return _events.Leaderboard(
        tick=tick, name=text(c.name), title=text(c.title), time=c.time, entries=entries
    )


def event(c: _native.tw_event) -> _events.Event:
    """A type that a later library has added becomes a plain `Event`."""
    tick, content = c.tick, c.as_
    match c.type:
        case _native.TW_EVENT_WORLD_CHANGED:
            return _events.WorldChanged(tick=tick)
        case _native.TW_EVENT_EVENTS_MISSED:
            return _events.EventsMissed(tick=tick)
        case _native.TW_EVENT_CONTACT:
            return _events.ContactEvent(tick=tick, **vars(contact(_native.tw_contact.from_address(content))))
        case _native.TW_EVENT_RAY_SHOT:
            return ray_shot(tick, _native.tw_ray_shot.from_address(content))
        case _native.TW_EVENT_MESSAGE:
            return message(tick, _native.tw_message.from_address(content))
        case _native.TW_EVENT_STATUS:
            return _events.StatusEvent(tick=tick, **vars(status(_native.tw_status.from_address(content))))
        case _native.TW_EVENT_TILE_CHANGED:
            return tile_changed(tick, _native.tw_tile_changed.from_address(content))
        case _native.TW_EVENT_BODY_REMOVED:
            return body_removed(tick, _native.tw_body_removed.from_address(content))
        case _native.TW_EVENT_WEAPON_FIRED:
            return weapon_fired(tick, _native.tw_weapon_fired.from_address(content))
        case _native.TW_EVENT_PLAYER_JOINED:
            return _events.PlayerJoined(tick=tick, player=player(_native.tw_player.from_address(content)))
        case _native.TW_EVENT_PLAYER_LEFT:
            return _events.PlayerLeft(tick=tick, player=player(_native.tw_player.from_address(content)))
        case _native.TW_EVENT_VALUE_CHANGED:
            return value_changed(tick, _native.tw_value_changed.from_address(content))
        case _native.TW_EVENT_SOUND:
            return sound_event(tick, _native.tw_sound_event.from_address(content))
        case _native.TW_EVENT_ANNOUNCEMENT:
            return announcement(tick, _native.tw_announcement.from_address(content))
        case _native.TW_EVENT_CHAT_LINE:
            return chat_line(tick, _native.tw_chat_line.from_address(content))
        case _native.TW_EVENT_LEADERBOARD:
            return leaderboard(tick, _native.tw_leaderboard.from_address(content))
    return _events.Event(tick=tick)

"""scripts/bindings/generate.py writes this file from tilewire.h. Do not edit it."""
import ctypes as c

VERSION = "0.2.0"

TW_MAX_CHAT_BYTES = 256
TW_MAX_QUERY_CELLS = 1048576
TW_OK = 0
TW_ERROR_ARGUMENT = 1
TW_ERROR_STATE = 2
TW_ERROR_NOT_SENT = 3
TW_ERROR_INTERNAL = 4
TW_TRANSPORT_AUTOMATIC = 0
TW_TRANSPORT_UDP = 1
TW_TRANSPORT_TCP = 2
TW_STATE_JOINING = 0
TW_STATE_PLAYING = 1
TW_STATE_RECONNECTING = 2
TW_STATE_ENDED = 3
TW_BODY_DYNAMIC = 0
TW_BODY_KINEMATIC = 1
TW_BODY_FIXED = 2
TW_PHASE_PLAYING = 0
TW_PHASE_WAITING = 1
TW_PHASE_COUNTDOWN = 2
TW_PHASE_RESULT = 3
TW_CONTACT_BEGIN = 0
TW_CONTACT_UPDATE = 1
TW_CONTACT_END = 2
TW_REMOVAL_BY_MODE = 0
TW_REMOVAL_TOUCHED = 1
TW_REMOVAL_EXPIRED = 2
TW_REMOVAL_LEFT_MAP = 3
TW_REMOVAL_CRUSHED = 4
TW_REMOVAL_OUT_OF_VIEW = 5
TW_EVENT_WORLD_CHANGED = 0
TW_EVENT_EVENTS_MISSED = 1
TW_EVENT_CONTACT = 2
TW_EVENT_RAY_SHOT = 3
TW_EVENT_MESSAGE = 4
TW_EVENT_STATUS = 5
TW_EVENT_TILE_CHANGED = 6
TW_EVENT_BODY_REMOVED = 7
TW_EVENT_WEAPON_FIRED = 8
TW_EVENT_PLAYER_JOINED = 9
TW_EVENT_PLAYER_LEFT = 10
TW_EVENT_VALUE_CHANGED = 11
TW_EVENT_SOUND = 12
TW_EVENT_ANNOUNCEMENT = 13
TW_EVENT_CHAT_LINE = 14
TW_EVENT_LEADERBOARD = 15
TW_JOINT_HINGE = 0
TW_JOINT_SLIDER = 1
TW_JOINT_ROPE = 2
TW_JOINT_SPRING = 3
TW_JOINT_WELD = 4
TW_RENDER_RIGHT_DOWN = 0
TW_RENDER_RIGHT_UP = 1
TW_RENDER_LEFT_DOWN = 2
TW_RENDER_LEFT_UP = 3


class tw_vec2(c.Structure):
    _fields_ = [
        ("x", c.c_float),
        ("y", c.c_float),
    ]


class tw_rect(c.Structure):
    _fields_ = [
        ("x", c.c_float),
        ("y", c.c_float),
        ("width", c.c_float),
        ("height", c.c_float),
    ]


class tw_cell(c.Structure):
    _fields_ = [
        ("x", c.c_int32),
        ("y", c.c_int32),
    ]


class tw_cell_range(c.Structure):
    _fields_ = [
        ("first", tw_cell),
        ("last", tw_cell),
    ]


class tw_string(c.Structure):
    _fields_ = [
        ("data", c.c_void_p),
        ("size", c.c_uint32),
    ]


class tw_array(c.Structure):
    _fields_ = [
        ("items", c.c_void_p),
        ("count", c.c_uint32),
        ("stride", c.c_uint32),
    ]


class tw_client_options(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("address", c.c_char_p),
        ("name", c.c_char_p),
        ("match", c.c_char_p),
        ("team", c.c_char_p),
        ("kind", c.c_char_p),
        ("token", c.c_char_p),
        ("pin", c.c_char_p),
        ("ca_file", c.c_char_p),
        ("cache_folder", c.c_char_p),
        ("transport", c.c_int),
        ("spectate", c.c_bool),
        ("draws", c.c_bool),
        ("round_trip", c.c_double),
        ("jitter", c.c_double),
        ("loss", c.c_double),
        ("seed", c.c_uint64),
        ("max_world_bytes", c.c_uint64),
        ("player_key", c.c_char_p),
    ]


class tw_input(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("move", tw_vec2),
        ("aim", tw_vec2),
        ("buttons", c.c_uint32),
    ]


class tw_link_stats(c.Structure):
    _fields_ = [
        ("transport", c.c_int),
        ("round_trip", c.c_double),
        ("jitter", c.c_double),
        ("loss_in", c.c_double),
        ("loss_out", c.c_double),
        ("lead", c.c_double),
        ("delay", c.c_double),
        ("bytes_in", c.c_uint64),
        ("bytes_out", c.c_uint64),
        ("snapshots", c.c_uint64),
        ("predictions", c.c_uint64),
        ("mispredictions", c.c_uint64),
        ("waiting_bodies", c.c_uint64),
    ]


class tw_connection(c.Structure):
    _fields_ = [
        ("state", c.c_int),
        ("ending_reason", tw_string),
        ("ending_text", tw_string),
        ("match", tw_string),
        ("own_player_id", c.c_uint32),
        ("tick", c.c_int64),
        ("stats", c.POINTER(tw_link_stats)),
        ("corrections", tw_array),
        ("load_progress", c.c_double),
        ("game_error", tw_string),
        ("paused", c.c_bool),
    ]


class tw_replay_options(c.Structure):
    _fields_ = [
        ("size", c.c_uint32),
        ("file", c.c_char_p),
        ("bytes", c.c_void_p),
        ("byte_count", c.c_uint64),
        ("max_world_bytes", c.c_uint64),
    ]


class tw_playback(c.Structure):
    _fields_ = [
        ("match", tw_string),
        ("position", c.c_double),
        ("duration", c.c_double),
        ("complete", c.c_bool),
    ]


class tw_value(c.Structure):
    _fields_ = [
        ("name", tw_string),
        ("is_text", c.c_bool),
        ("number", c.c_double),
        ("text", tw_string),
    ]


class tw_picture(c.Structure):
    _fields_ = [
        ("image", c.c_uint32),
        ("source", tw_rect),
        ("area", tw_rect),
        ("angle", c.c_float),
        ("flip_diagonal", c.c_bool),
        ("flip_x", c.c_bool),
        ("flip_y", c.c_bool),
        ("animation", c.c_uint32),
    ]


class tw_body(c.Structure):
    _fields_ = [
        ("key", c.c_uint64),
        ("id", c.c_uint32),
        ("kind", tw_string),
        ("look", c.c_uint32),
        ("team", c.c_uint32),
        ("player", c.c_uint32),
        ("owner", c.c_uint32),
        ("carrier", c.c_uint32),
        ("has_tag", c.c_bool),
        ("tag", c.c_int64),
        ("type", c.c_int),
        ("own", c.c_bool),
        ("position", tw_vec2),
        ("velocity", tw_vec2),
        ("angle", c.c_float),
        ("bounds", tw_rect),
        ("server_position", tw_vec2),
        ("values", tw_array),
        ("sprite", c.POINTER(tw_picture)),
        ("line", c.POINTER(tw_vec2)),
    ]


class tw_player(c.Structure):
    _fields_ = [
        ("id", c.c_uint32),
        ("name", tw_string),
        ("team", c.c_uint32),
        ("score", c.c_int64),
        ("bot", c.c_bool),
    ]


class tw_status(c.Structure):
    _fields_ = [
        ("phase", c.c_int),
        ("round", c.c_int32),
        ("ends", c.c_int64),
        ("scores", tw_array),
        ("winning_team", c.c_uint32),
        ("winning_player", c.c_uint32),
        ("reason", tw_string),
    ]


class tw_party(c.Structure):
    _fields_ = [
        ("kind", tw_string),
        ("id", c.c_uint32),
        ("team", c.c_uint32),
        ("player", c.c_uint32),
        ("owner", c.c_uint32),
        ("has_tag", c.c_bool),
        ("tag", c.c_int64),
        ("cells", tw_array),
        ("part", tw_string),
    ]


class tw_contact(c.Structure):
    _fields_ = [
        ("phase", c.c_int),
        ("a", c.POINTER(tw_party)),
        ("b", c.POINTER(tw_party)),
        ("solid", c.c_bool),
        ("point", tw_vec2),
        ("normal", tw_vec2),
        ("impulse", c.c_float),
    ]


class tw_ray_shot(c.Structure):
    _fields_ = [
        ("shooter", c.POINTER(tw_party)),
        ("weapon", c.c_int32),
        ("from_", tw_vec2),
        ("to", tw_vec2),
        ("hit", c.POINTER(tw_party)),
    ]


class tw_message(c.Structure):
    _fields_ = [
        ("name", tw_string),
        ("data", tw_string),
    ]


class tw_tile_changed(c.Structure):
    _fields_ = [
        ("cell", tw_cell),
        ("old_class", tw_string),
        ("new_class", tw_string),
    ]


class tw_body_removed(c.Structure):
    _fields_ = [
        ("body", c.POINTER(tw_party)),
        ("position", tw_vec2),
        ("why", c.c_int),
    ]


class tw_weapon_fired(c.Structure):
    _fields_ = [
        ("weapon", c.c_int32),
        ("from_", tw_vec2),
        ("heading", tw_vec2),
    ]


class tw_value_changed(c.Structure):
    _fields_ = [
        ("value", c.POINTER(tw_value)),
        ("erased", c.c_bool),
    ]


class tw_sound_event(c.Structure):
    _fields_ = [
        ("sound", c.c_uint32),
        ("position", c.POINTER(tw_vec2)),
    ]


class tw_announcement(c.Structure):
    _fields_ = [
        ("text", tw_string),
    ]


class tw_chat_line(c.Structure):
    _fields_ = [
        ("player", c.c_uint32),
        ("name", tw_string),
        ("text", tw_string),
        ("to_team", c.c_bool),
    ]


class tw_leaderboard_entry(c.Structure):
    _fields_ = [
        ("name", tw_string),
        ("score", c.c_double),
    ]


class tw_leaderboard(c.Structure):
    _fields_ = [
        ("name", tw_string),
        ("title", tw_string),
        ("time", c.c_bool),
        ("entries", tw_array),
    ]


class tw_event(c.Structure):
    _fields_ = [
        ("tick", c.c_int64),
        ("type", c.c_int),
        ("as_", c.c_void_p),
    ]


class tw_view(c.Structure):
    _fields_ = [
        ("ready", c.c_bool),
        ("bodies", tw_array),
        ("own_body", c.POINTER(tw_body)),
        ("events", tw_array),
        ("players", tw_array),
        ("values", tw_array),
        ("status", c.POINTER(tw_status)),
        ("time_left", c.c_double),
    ]


class tw_joint(c.Structure):
    _fields_ = [
        ("id", c.c_uint32),
        ("type", c.c_int),
        ("body", c.c_uint32),
        ("to", c.c_uint32),
        ("at", tw_vec2),
        ("anchor", tw_vec2),
    ]


class tw_level(c.Structure):
    _fields_ = [
        ("tick_rate", c.c_int32),
        ("gravity", tw_vec2),
        ("bounds", tw_rect),
        ("teams", tw_array),
        ("buttons", tw_array),
        ("player_teams", tw_array),
        ("has_chat", c.c_bool),
    ]


class tw_image(c.Structure):
    _fields_ = [
        ("bytes", tw_string),
        ("width", c.c_int32),
        ("height", c.c_int32),
        ("transparent_colour", c.c_int32),
    ]


class tw_sound(c.Structure):
    _fields_ = [
        ("name", tw_string),
        ("bytes", tw_string),
    ]


class tw_layer(c.Structure):
    _fields_ = [
        ("name", tw_string),
        ("offset", tw_vec2),
        ("opacity", c.c_float),
        ("overhead", c.c_bool),
        ("tint", c.c_uint32),
        ("parallax", tw_vec2),
    ]


class tw_hud_value(c.Structure):
    _fields_ = [
        ("name", tw_string),
        ("of_match", c.c_bool),
    ]


class tw_button_control(c.Structure):
    _fields_ = [
        ("button", tw_string),
        ("keys", tw_array),
    ]


class tw_art(c.Structure):
    _fields_ = [
        ("background", c.c_uint32),
        ("images", tw_array),
        ("layers", tw_array),
        ("tile_pixels", tw_vec2),
        ("parallax_origin", tw_vec2),
        ("render_order", c.c_int),
        ("title", tw_string),
        ("hud", tw_array),
        ("controls", tw_array),
        ("sounds", tw_array),
        ("has_ladders", c.c_bool),
        ("map_title", tw_string),
    ]


class tw_scenery(c.Structure):
    _fields_ = [
        ("picture", c.POINTER(tw_picture)),
        ("opacity", c.c_float),
        ("tint", c.c_uint32),
        ("parallax", tw_vec2),
        ("repeat_x", c.c_bool),
        ("repeat_y", c.c_bool),
        ("before_layer", c.c_uint32),
        ("overhead", c.c_bool),
    ]


class tw_animation_frame(c.Structure):
    _fields_ = [
        ("image", c.c_uint32),
        ("source", tw_rect),
    ]


class tw_surface(c.Structure):
    _fields_ = [
        ("speed", c.c_float),
        ("grip", c.c_float),
        ("push", tw_vec2),
        ("climb", c.c_bool),
    ]


class tw_swing(c.Structure):
    _fields_ = [
        ("arc", c.c_float),
        ("reach", c.c_float),
    ]


class tw_look(c.Structure):
    _fields_ = [
        ("side_on", c.c_bool),
        ("first_values", tw_array),
        ("z", c.c_float),
        ("aims", c.c_bool),
        ("surface", c.POINTER(tw_surface)),
        ("drops_through", c.c_bool),
    ]


class tw_tile(c.Structure):
    _fields_ = [
        ("cell", tw_cell),
        ("tile_class", tw_string),
        ("picture", c.POINTER(tw_picture)),
    ]


class tw_outline(c.Structure):
    _fields_ = [
        ("points", tw_array),
        ("radius", c.c_float),
    ]


class tw_part(c.Structure):
    _fields_ = [
        ("name", tw_string),
        ("sensor", c.c_bool),
        ("shape", tw_array),
    ]


def declare_functions(library: c.CDLL) -> None:
    library.tw_version.restype = c.c_char_p
    library.tw_version.argtypes = [
    ]
    library.tw_create.restype = c.c_void_p
    library.tw_create.argtypes = [
    ]
    library.tw_destroy.restype = None
    library.tw_destroy.argtypes = [
        c.c_void_p,
    ]
    library.tw_error.restype = c.c_char_p
    library.tw_error.argtypes = [
        c.c_void_p,
    ]
    library.tw_default_client_options.restype = None
    library.tw_default_client_options.argtypes = [
        c.POINTER(tw_client_options),
        c.c_size_t,
    ]
    library.tw_default_input.restype = None
    library.tw_default_input.argtypes = [
        c.POINTER(tw_input),
        c.c_size_t,
    ]
    library.tw_connect.restype = c.c_int
    library.tw_connect.argtypes = [
        c.c_void_p,
        c.POINTER(tw_client_options),
    ]
    library.tw_set_input.restype = c.c_int
    library.tw_set_input.argtypes = [
        c.c_void_p,
        c.POINTER(tw_input),
    ]
    library.tw_update.restype = c.c_int
    library.tw_update.argtypes = [
        c.c_void_p,
    ]
    library.tw_send.restype = c.c_int
    library.tw_send.argtypes = [
        c.c_void_p,
        c.c_char_p,
        c.c_void_p,
        c.c_size_t,
    ]
    library.tw_chat.restype = c.c_int
    library.tw_chat.argtypes = [
        c.c_void_p,
        c.c_char_p,
        c.c_bool,
    ]
    library.tw_leave.restype = c.c_int
    library.tw_leave.argtypes = [
        c.c_void_p,
    ]
    library.tw_get_connection.restype = c.c_int
    library.tw_get_connection.argtypes = [
        c.c_void_p,
        c.POINTER(c.POINTER(tw_connection)),
    ]
    library.tw_default_replay_options.restype = None
    library.tw_default_replay_options.argtypes = [
        c.POINTER(tw_replay_options),
        c.c_size_t,
    ]
    library.tw_open_replay.restype = c.c_int
    library.tw_open_replay.argtypes = [
        c.c_void_p,
        c.POINTER(tw_replay_options),
    ]
    library.tw_replay_update.restype = c.c_int
    library.tw_replay_update.argtypes = [
        c.c_void_p,
        c.c_double,
    ]
    library.tw_replay_seek.restype = c.c_int
    library.tw_replay_seek.argtypes = [
        c.c_void_p,
        c.c_double,
    ]
    library.tw_get_playback.restype = c.c_int
    library.tw_get_playback.argtypes = [
        c.c_void_p,
        c.POINTER(c.POINTER(tw_playback)),
    ]
    library.tw_get_view.restype = c.c_int
    library.tw_get_view.argtypes = [
        c.c_void_p,
        c.POINTER(c.POINTER(tw_view)),
    ]
    library.tw_get_contacts.restype = c.c_int
    library.tw_get_contacts.argtypes = [
        c.c_void_p,
        c.POINTER(tw_array),
    ]
    library.tw_get_joints.restype = c.c_int
    library.tw_get_joints.argtypes = [
        c.c_void_p,
        c.POINTER(tw_array),
    ]
    library.tw_get_level.restype = c.c_int
    library.tw_get_level.argtypes = [
        c.c_void_p,
        c.POINTER(c.POINTER(tw_level)),
    ]
    library.tw_level_team.restype = c.c_int
    library.tw_level_team.argtypes = [
        c.c_void_p,
        c.c_char_p,
        c.POINTER(c.c_uint32),
    ]
    library.tw_level_button.restype = c.c_int
    library.tw_level_button.argtypes = [
        c.c_void_p,
        c.c_char_p,
        c.POINTER(c.c_uint32),
    ]
    library.tw_level_cell_at.restype = c.c_int
    library.tw_level_cell_at.argtypes = [
        c.c_void_p,
        c.c_float,
        c.c_float,
        c.POINTER(tw_cell),
    ]
    library.tw_level_area_of.restype = c.c_int
    library.tw_level_area_of.argtypes = [
        c.c_void_p,
        c.c_int32,
        c.c_int32,
        c.POINTER(tw_rect),
    ]
    library.tw_level_classes.restype = c.c_int
    library.tw_level_classes.argtypes = [
        c.c_void_p,
        c.c_int32,
        c.c_int32,
        c.POINTER(tw_array),
    ]
    library.tw_level_has.restype = c.c_int
    library.tw_level_has.argtypes = [
        c.c_void_p,
        c.c_int32,
        c.c_int32,
        c.c_char_p,
        c.POINTER(c.c_bool),
    ]
    library.tw_level_blocked.restype = c.c_int
    library.tw_level_blocked.argtypes = [
        c.c_void_p,
        c.POINTER(tw_rect),
        c.c_char_p,
        c.c_uint32,
        c.POINTER(c.c_bool),
    ]
    library.tw_get_art.restype = c.c_int
    library.tw_get_art.argtypes = [
        c.c_void_p,
        c.POINTER(c.POINTER(tw_art)),
    ]
    library.tw_art_look.restype = c.c_int
    library.tw_art_look.argtypes = [
        c.c_void_p,
        c.c_uint32,
        c.POINTER(c.POINTER(tw_look)),
    ]
    library.tw_art_swing.restype = c.c_int
    library.tw_art_swing.argtypes = [
        c.c_void_p,
        c.c_uint32,
        c.c_int32,
        c.POINTER(c.POINTER(tw_swing)),
    ]
    library.tw_art_tile_surface.restype = c.c_int
    library.tw_art_tile_surface.argtypes = [
        c.c_void_p,
        c.c_char_p,
        c.POINTER(c.POINTER(tw_surface)),
    ]
    library.tw_art_scenery.restype = c.c_int
    library.tw_art_scenery.argtypes = [
        c.c_void_p,
        c.POINTER(tw_array),
    ]
    library.tw_art_frame.restype = c.c_int
    library.tw_art_frame.argtypes = [
        c.c_void_p,
        c.c_uint32,
        c.POINTER(c.POINTER(tw_animation_frame)),
    ]
    library.tw_art_cells_in.restype = c.c_int
    library.tw_art_cells_in.argtypes = [
        c.c_void_p,
        c.c_uint32,
        c.POINTER(tw_rect),
        c.POINTER(tw_cell_range),
    ]
    library.tw_art_tiles.restype = c.c_int
    library.tw_art_tiles.argtypes = [
        c.c_void_p,
        c.c_uint32,
        c.POINTER(tw_cell_range),
        c.POINTER(tw_array),
    ]
    library.tw_art_tile_shape.restype = c.c_int
    library.tw_art_tile_shape.argtypes = [
        c.c_void_p,
        c.c_uint32,
        c.c_int32,
        c.c_int32,
        c.POINTER(tw_array),
    ]
    library.tw_art_body_shape.restype = c.c_int
    library.tw_art_body_shape.argtypes = [
        c.c_void_p,
        c.c_uint64,
        c.POINTER(tw_array),
    ]
    library.tw_art_body_parts.restype = c.c_int
    library.tw_art_body_parts.argtypes = [
        c.c_void_p,
        c.c_uint64,
        c.POINTER(tw_array),
    ]

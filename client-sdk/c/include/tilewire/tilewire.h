// Tilewire's client, for C99 and for bindings to other languages. It plays a match or a recording.
//
// Lengths are in tiles, y points down, angles are in degrees clockwise from the x axis, and times are in
// seconds. Teams count from 1. For a team, a body and a player, 0 means none. Text is UTF-8.
//
// - Use a handle from one thread at a time. Different handles are independent.
// - A function that fails returns the kind of failure, and `tw_error` gives its message. Its output is then
//   left as it was.
// - Later versions add fields at the end of structs, and add values to enums. So start each struct that you
//   pass in with its `tw_default_` function, read arrays with `TW_AT`, and skip events that you do not know.
// - The library owns all that it returns. Each function says how long its result stays valid.
#ifndef TILEWIRE_TILEWIRE_H
#define TILEWIRE_TILEWIRE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef TW_API
#define TW_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Basic types. These six never grow.

/// A point, a direction or a velocity.
typedef struct tw_vec2 {
  float x, y;
} tw_vec2;

/// A rectangle, given by its top left corner and its size.
typedef struct tw_rect {
  float x, y, width, height;
} tw_rect;

/// A column and a row of the map, numbered as Tiled shows them.
typedef struct tw_cell {
  int32_t x, y;
} tw_cell;

/// The cells from `first` to `last`, both included. There are none if `last` is left of or above `first`.
typedef struct tw_cell_range {
  tw_cell first, last;
} tw_cell_range;

/// Text or bytes. `data` is never null, and a zero byte follows the last one.
typedef struct tw_string {
  const char* data;
  uint32_t size;
} tw_string;

/// A list, whose items are `stride` bytes apart. That may be more than the size of an item in this header.
typedef struct tw_array {
  const void* items;
  uint32_t count;
  uint32_t stride;
} tw_array;

/// A pointer to one item of an array: `const tw_body* body = TW_AT(tw_body, view->bodies, i);`
#define TW_AT(type, array, index) \
  ((const type*)(const void*)((const char*)(array).items + (size_t)(index) * (array).stride))

// ---- The handle

typedef enum tw_result {
  TW_OK,
  TW_ERROR_ARGUMENT,  ///< An argument, an option or a recording is not valid.
  TW_ERROR_STATE,     ///< The handle is not in a state for this call, such as before the world has arrived.
  TW_ERROR_NOT_SENT,  ///< Too many messages are waiting, the session has ended, or this client cannot chat.
  TW_ERROR_INTERNAL   ///< Memory has run out, or the system has failed in another way.
} tw_result;

/// One connection to a server, or one recording.
typedef struct tw_client tw_client;

/// The library's version, such as "0.2.0".
TW_API const char* tw_version(void);
/// Makes a handle, for one successful `tw_connect` or `tw_open_replay`. Returns null if memory has run out.
TW_API tw_client* tw_create(void);
/// Leaves the match, and frees the handle with all that it has returned. The handle may be null.
TW_API void tw_destroy(tw_client* client);
/// The message of the handle's last failure, or "". It is valid until the next failure.
TW_API const char* tw_error(const tw_client* client);

// ---- Playing a match

typedef enum tw_transport {
  TW_TRANSPORT_AUTOMATIC,  ///< UDP while it works, and TCP while it does not.
  TW_TRANSPORT_UDP,
  TW_TRANSPORT_TCP
} tw_transport;

/// The fields mean what they do in the C++ `ClientOptions`. A null string stands for the default.
typedef struct tw_client_options {
  uint32_t size;  ///< The size of this struct, which `tw_default_client_options` sets.
  const char* address;
  const char* name;
  const char* match;
  const char* team;
  const char* kind;
  const char* token;
  const char* pin;
  const char* ca_file;
  const char* cache_folder;
  tw_transport transport;
  bool spectate;
  bool draws;
  double round_trip;  ///< This and the next three simulate a bad link, as `LinkConditions` does.
  double jitter;
  double loss;
  uint64_t seed;
  uint64_t max_world_bytes;
  const char* player_key;
} tw_client_options;

typedef struct tw_input {
  uint32_t size;     ///< The size of this struct, which `tw_default_input` sets.
  tw_vec2 move;      ///< Each axis from -1 to 1.
  tw_vec2 aim;       ///< A direction of any length, or zero for none.
  uint32_t buttons;  ///< The bits of the buttons that are held down. See `tw_level_button`.
} tw_input;

typedef enum tw_state {
  TW_STATE_JOINING,
  TW_STATE_PLAYING,
  TW_STATE_RECONNECTING,  ///< Nothing arrives from the server, which keeps the seat for a while.
  TW_STATE_ENDED
} tw_state;

/// The fields mean what they do in the C++ `LinkStats`.
typedef struct tw_link_stats {
  tw_transport transport;
  double round_trip, jitter, loss_in, loss_out, lead, delay;
  uint64_t bytes_in, bytes_out, snapshots, predictions, mispredictions, waiting_bodies;
} tw_link_stats;

typedef struct tw_connection {
  tw_state state;
  tw_string ending_reason;  ///< Once the session has ended, a stable code such as "match_full".
  tw_string ending_text;    ///< An explanation of the ending, to show to a person.
  tw_string match;          ///< The name of the match.
  uint32_t own_player_id;   ///< 0 for a spectator.
  int64_t tick;             ///< The newest predicted tick.
  const tw_link_stats* stats;
  tw_array corrections;  ///< Of `float`: the prediction errors of the last update, in tiles.
  double load_progress;  ///< The share of the world that has arrived, from 0 to 1.
  tw_string game_error;  ///< The mistake that `tilewire-server dev` has found in the game's files, or "".
  bool paused;           ///< Whether that mistake has paused the match.
} tw_connection;

/// The longest line that `tw_chat` takes.
#define TW_MAX_CHAT_BYTES 256

/// Each `tw_default_` function takes the size of your struct: `tw_default_input(&input, sizeof input);`
TW_API void tw_default_client_options(tw_client_options* options, size_t size);
TW_API void tw_default_input(tw_input* input, size_t size);

/// Starts to join, and returns at once. It fails only for invalid options. A refusal is an ending.
TW_API tw_result tw_connect(tw_client* client, const tw_client_options* options);
/// Sets the player's input. A button press that is shorter than a tick still counts.
TW_API tw_result tw_set_input(tw_client* client, const tw_input* input);
/// Sends, receives, predicts, and computes what to draw. Call it once a frame. It never waits.
TW_API tw_result tw_update(tw_client* client);
/// Sends a message to the game's mode. Its name and data may have 1,024 bytes together.
TW_API tw_result tw_send(tw_client* client, const char* name, const void* data, size_t size);
/// Says a line of up to `TW_MAX_CHAT_BYTES` to everybody, or to the player's team. It comes back as an event
/// if the server relays it. It is not sent for a spectator, or in a game without chat.
TW_API tw_result tw_chat(tw_client* client, const char* text, bool to_team);
/// Leaves the match at once. The handle can still be read.
TW_API tw_result tw_leave(tw_client* client);
/// The result is valid until the next update, or the next call of this function.
TW_API tw_result tw_get_connection(tw_client* client, const tw_connection** connection);

// ---- Playing a recording

/// Give either `file`, or `bytes` and `byte_count`. The bytes are copied.
typedef struct tw_replay_options {
  uint32_t size;  ///< The size of this struct, which `tw_default_replay_options` sets.
  const char* file;
  const void* bytes;
  uint64_t byte_count;
  uint64_t max_world_bytes;
} tw_replay_options;

typedef struct tw_playback {
  tw_string match;  ///< The name of the match.
  double position;  ///< The current time, measured from the start.
  double duration;
  bool complete;  ///< False if the recording is truncated. It plays up to the point where it was cut.
} tw_playback;

TW_API void tw_default_replay_options(tw_replay_options* options, size_t size);
/// Opens a recording at its start.
TW_API tw_result tw_open_replay(tw_client* client, const tw_replay_options* options);
/// Advances the recording. This counts as an update. Pass 0 to pause.
TW_API tw_result tw_replay_update(tw_client* client, double elapsed);
/// Jumps to a time. This counts as an update, but what is jumped over produces no events.
TW_API tw_result tw_replay_seek(tw_client* client, double position);
/// The result is valid until the next update.
TW_API tw_result tw_get_playback(tw_client* client, const tw_playback** playback);

// ---- The view of a match or a recording

/// A number or a piece of text that the game's mode has set.
typedef struct tw_value {
  tw_string name;
  bool is_text;
  double number;   ///< 0 for text.
  tw_string text;  ///< Empty for a number.
} tw_value;

/// A part of an image, and where to draw it. Cut out `source`, flip it, stretch it over `area`, and rotate
/// it.
typedef struct tw_picture {
  uint32_t image;  ///< An index into `tw_art.images`.
  tw_rect source;  ///< In pixels. It is always inside the image.
  tw_rect area;    ///< In map coordinates.
  float angle;     ///< The rotation around the centre of `area`.
  /// As in Tiled, apply the flips in this order. The diagonal one swaps x and y.
  bool flip_diagonal, flip_x, flip_y;
  /// 0 for a still picture. Otherwise `image` and `source` show the current frame. See `tw_art_frame`.
  uint32_t animation;
} tw_picture;

typedef enum tw_body_type { TW_BODY_DYNAMIC, TW_BODY_KINEMATIC, TW_BODY_FIXED } tw_body_type;

typedef struct tw_body {
  /// It stays the same as long as the body is drawn, so use it to identify your sprites. It is below 2^53.
  uint64_t key;
  uint32_t id;     ///< The server's id. It is 0 for a predicted shot that the server has not confirmed yet.
  tw_string kind;  ///< The name of the body's kind in the game file.
  uint32_t look;   ///< The variant of the kind, for `tw_art_look`.
  uint32_t team;
  uint32_t player;   ///< The player who controls it.
  uint32_t owner;    ///< The player who fired it.
  uint32_t carrier;  ///< The body that it is attached to.
  bool has_tag;
  int64_t tag;  ///< A number that the game has given to the body.
  tw_body_type type;
  bool own;                  ///< True if this client controls it.
  tw_vec2 position;          ///< Its centre.
  tw_vec2 velocity;          ///< In tiles a second.
  float angle;               ///< The direction that it faces.
  tw_rect bounds;            ///< The bounding box of its shape.
  tw_vec2 server_position;   ///< Its position in the newest snapshot, for debugging.
  tw_array values;           ///< Of `tw_value`, sorted by name.
  const tw_picture* sprite;  ///< Null if it has none.
  const tw_vec2* line;  ///< The point to which its kind's `line` goes from `position`. Null if none is drawn.
} tw_body;

typedef struct tw_player {
  uint32_t id;
  tw_string name;
  uint32_t team;
  int64_t score;
  bool bot;  ///< True if the server plays it, to fill a seat.
} tw_player;

typedef enum tw_phase { TW_PHASE_PLAYING, TW_PHASE_WAITING, TW_PHASE_COUNTDOWN, TW_PHASE_RESULT } tw_phase;

typedef struct tw_status {
  tw_phase phase;
  int32_t round;            ///< From 1.
  int64_t ends;             ///< The tick at which the phase ends, or -1 if it has no time limit.
  tw_array scores;          ///< Of `int64_t`: one for each team.
  uint32_t winning_team;    ///< In the result phase, if a team won.
  uint32_t winning_player;  ///< In the result phase, if one player won.
  tw_string reason;         ///< In the result phase, why the round ended.
} tw_status;

/// One side of a contact: a body, the tiles of one class, or the map's edge.
typedef struct tw_party {
  tw_string kind;  ///< The name of the body's kind or of the tile class, or "edge".
  uint32_t id;     ///< 0 for tiles and the edge.
  uint32_t team, player, owner;
  bool has_tag;
  int64_t tag;
  tw_array cells;  ///< Of `tw_cell`: for tiles, the first 64 cells that are touched.
  tw_string part;  ///< Which of the kind's `parts` is touched. Empty for the body's own shape.
} tw_party;

typedef enum tw_contact_phase { TW_CONTACT_BEGIN, TW_CONTACT_UPDATE, TW_CONTACT_END } tw_contact_phase;

typedef struct tw_contact {
  tw_contact_phase phase;
  const tw_party* a;  ///< Always a body.
  const tw_party* b;
  bool solid;  ///< False if they pass through each other.
  tw_vec2 point;
  tw_vec2 normal;  ///< It points from `a` to `b`.
  float impulse;
} tw_contact;

/// One ray of a ray (hitscan) weapon. A swing is one for each body that it hits, or one miss.
typedef struct tw_ray_shot {
  const tw_party* shooter;
  int32_t weapon;  ///< An index into the kind's weapons.
  tw_vec2 from, to;
  const tw_party* hit;  ///< Null for a miss.
} tw_ray_shot;

/// A message from the game's mode.
typedef struct tw_message {
  tw_string name;
  tw_string data;  ///< Any bytes.
} tw_message;

typedef struct tw_tile_changed {
  tw_cell cell;
  tw_string old_class, new_class;  ///< Empty for no tile or no class.
} tw_tile_changed;

typedef enum tw_removal {
  TW_REMOVAL_BY_MODE,
  TW_REMOVAL_TOUCHED,
  TW_REMOVAL_EXPIRED,
  TW_REMOVAL_LEFT_MAP,
  TW_REMOVAL_CRUSHED,
  TW_REMOVAL_OUT_OF_VIEW  ///< The body still exists, but this client can no longer see it.
} tw_removal;

typedef struct tw_body_removed {
  const tw_party* body;
  tw_vec2 position;  ///< Where it was last drawn.
  tw_removal why;
} tw_body_removed;

/// The player's own weapon has fired. This event is predicted, so it comes without delay.
typedef struct tw_weapon_fired {
  int32_t weapon;
  tw_vec2 from;
  tw_vec2 heading;  ///< A unit vector.
} tw_weapon_fired;

/// A value of the match has changed.
typedef struct tw_value_changed {
  const tw_value* value;
  bool erased;  ///< True if the value no longer exists.
} tw_value_changed;

/// A sound to play now.
typedef struct tw_sound_event {
  uint32_t sound;           ///< An index into `tw_art.sounds`.
  const tw_vec2* position;  ///< Null if it sounds the same everywhere.
} tw_sound_event;

/// A line of text that the game's mode shows to everyone.
typedef struct tw_announcement {
  tw_string text;
} tw_announcement;

/// What a player has said in the chat.
typedef struct tw_chat_line {
  uint32_t player;
  tw_string name;  ///< That player's name.
  tw_string text;  ///< Show it as plain text.
  bool to_team;    ///< True if only the player's team gets it.
} tw_chat_line;

/// A player's best score on a leaderboard.
typedef struct tw_leaderboard_entry {
  tw_string name;
  double score;
} tw_leaderboard_entry;

/// The top of a leaderboard. It takes the place of the last one with this name.
typedef struct tw_leaderboard {
  tw_string name;
  tw_string title;   ///< What players should see in place of the name, or "".
  bool time;         ///< True if the scores are seconds.
  tw_array entries;  ///< Of `tw_leaderboard_entry`, with the best first.
} tw_leaderboard;

/// Each type names the member of `tw_event.as` that it sets.
typedef enum tw_event_type {
  /// There is a new world, so read the level and the art afresh. It is the first event of every match.
  /// It comes again whenever the match moves to another world. The old bodies are then gone, with no
  /// removals.
  TW_EVENT_WORLD_CHANGED,
  /// The server has dropped events. The view is up to date, but messages are lost.
  TW_EVENT_EVENTS_MISSED,
  TW_EVENT_CONTACT,        ///< `contact`
  TW_EVENT_RAY_SHOT,       ///< `ray_shot`
  TW_EVENT_MESSAGE,        ///< `message`
  TW_EVENT_STATUS,         ///< `status`
  TW_EVENT_TILE_CHANGED,   ///< `tile_changed`
  TW_EVENT_BODY_REMOVED,   ///< `body_removed`
  TW_EVENT_WEAPON_FIRED,   ///< `weapon_fired`
  TW_EVENT_PLAYER_JOINED,  ///< `player`. A new client gets one for each player who was already there.
  TW_EVENT_PLAYER_LEFT,    ///< `player`
  TW_EVENT_VALUE_CHANGED,  ///< `value_changed`
  TW_EVENT_SOUND,          ///< `sound`
  TW_EVENT_ANNOUNCEMENT,   ///< `announcement`
  TW_EVENT_CHAT_LINE,      ///< `chat_line`
  TW_EVENT_LEADERBOARD     ///< `leaderboard`
} tw_event_type;

typedef struct tw_event {
  int64_t tick;  ///< The tick at which it happened. It is 0 for a change of world.
  tw_event_type type;
  union {
    const tw_contact* contact;
    const tw_ray_shot* ray_shot;
    const tw_message* message;
    const tw_status* status;
    const tw_tile_changed* tile_changed;
    const tw_body_removed* body_removed;
    const tw_weapon_fired* weapon_fired;
    const tw_player* player;
    const tw_value_changed* value_changed;
    const tw_sound_event* sound;
    const tw_announcement* announcement;
    const tw_chat_line* chat_line;
    const tw_leaderboard* leaderboard;
  } as;
} tw_event;

/// The match as it should be drawn now.
typedef struct tw_view {
  bool ready;               ///< Whether the world has arrived. Until then the arrays are empty.
  tw_array bodies;          ///< Of `tw_body`, oldest first.
  const tw_body* own_body;  ///< The body that this client controls, or null.
  tw_array events;          ///< Of `tw_event`: those of the last update, in order.
  tw_array players;         ///< Of `tw_player`, sorted by id.
  tw_array values;          ///< Of `tw_value`: the values of the match, sorted by name.
  const tw_status* status;
  double time_left;  ///< In the current phase, or -1 if it has no time limit.
} tw_view;

typedef enum tw_joint_type {
  TW_JOINT_HINGE,
  TW_JOINT_SLIDER,
  TW_JOINT_ROPE,
  TW_JOINT_SPRING,
  TW_JOINT_WELD
} tw_joint_type;

/// A joint, with its ends where they are in this frame.
typedef struct tw_joint {
  uint32_t id;
  tw_joint_type type;
  uint32_t body;   ///< The id of the body that it was made for.
  uint32_t to;     ///< The id of the other body, or 0 for the map.
  tw_vec2 at;      ///< Its end on `body`, in map coordinates.
  tw_vec2 anchor;  ///< Its other end, in map coordinates.
} tw_joint;

/// The result is valid until the next update.
TW_API tw_result tw_get_view(tw_client* client, const tw_view** view);
/// Gives an array of `tw_contact`: those that have begun and not ended. It is valid until the next update.
TW_API tw_result tw_get_contacts(tw_client* client, tw_array* contacts);
/// Gives an array of `tw_joint`: those whose bodies are both drawn. It is valid until the next update.
TW_API tw_result tw_get_joints(tw_client* client, tw_array* joints);

// ---- The level and the art
//
// These functions need a view that is ready. What `tw_get_level` and `tw_get_art` give is valid until the
// update that changes the world. The other functions are queries. The result of a query is valid until the
// next update, or the next call of the same function.

typedef struct tw_level {
  int32_t tick_rate;
  tw_vec2 gravity;
  tw_rect bounds;         ///< The map's extent.
  tw_array teams;         ///< Of `tw_string`: the names of the teams. Team 1 is at index 0.
  tw_array buttons;       ///< Of `tw_string`: the names of the buttons. The one at index N is bit N.
  tw_array player_teams;  ///< Of `uint32_t`: the teams that people may join. A scoreboard shows only these.
  bool has_chat;
} tw_level;

TW_API tw_result tw_get_level(tw_client* client, const tw_level** level);
TW_API tw_result tw_level_team(tw_client* client, const char* name, uint32_t* team);
TW_API tw_result tw_level_button(tw_client* client, const char* name, uint32_t* bit);
TW_API tw_result tw_level_cell_at(tw_client* client, float x, float y, tw_cell* cell);
TW_API tw_result tw_level_area_of(tw_client* client, int32_t x, int32_t y, tw_rect* area);
/// Gives an array of `tw_string`: the tile classes in a cell, over all layers.
TW_API tw_result tw_level_classes(tw_client* client, int32_t x, int32_t y, tw_array* classes);
/// Whether a cell holds a tile of a class. It fails if the game has no such class.
TW_API tw_result tw_level_has(tw_client* client, int32_t x, int32_t y, const char* tile_class, bool* has);
/// Whether an area overlaps a tile that would stop a body of this kind and team, or extends outside the map.
TW_API tw_result tw_level_blocked(tw_client* client, const tw_rect* area, const char* kind, uint32_t team,
                                  bool* blocked);

/// A PNG, JPEG, GIF, BMP or WebP file. It comes from the server, so check its size before you decode it.
typedef struct tw_image {
  tw_string bytes;
  int32_t width, height;
  int32_t transparent_colour;  ///< Pixels of this colour, as 0xRRGGBB, are not drawn. -1 for none.
} tw_image;

/// An Ogg, WAV or MP3 file.
typedef struct tw_sound {
  tw_string name;  ///< Its name in the game's `[sounds]`, or else the name of its file.
  tw_string bytes;
} tw_sound;

typedef struct tw_layer {
  tw_string name;
  tw_vec2 offset;  ///< Already included in the areas and shapes of its tiles.
  float opacity;   ///< 0 for a hidden layer, which still collides.
  bool overhead;   ///< True if the layer is drawn over the bodies.
  uint32_t tint;   ///< Multiply its pixels by this colour, as 0xAARRGGBB.
  /// On each axis, draw it moved by `(centre of the view - tw_art.parallax_origin) * (1 - parallax)`.
  tw_vec2 parallax;
} tw_layer;

/// The order in which `tw_art_tiles` lists tiles: the direction within a row, and then that of the rows.
typedef enum tw_render_order {
  TW_RENDER_RIGHT_DOWN,
  TW_RENDER_RIGHT_UP,
  TW_RENDER_LEFT_DOWN,
  TW_RENDER_LEFT_UP
} tw_render_order;

/// A value to show to the player.
typedef struct tw_hud_value {
  tw_string name;
  bool of_match;  ///< True for a value of the match, and false for one of the player's own body.
} tw_hud_value;

/// The keys that the game suggests for one of its buttons.
typedef struct tw_button_control {
  tw_string button;
  /// Of `tw_string`: names of the web's `KeyboardEvent.code`, or "MouseLeft", "MouseMiddle" and "MouseRight".
  tw_array keys;
} tw_button_control;

typedef struct tw_art {
  uint32_t background;  ///< 0xAARRGGBB, or 0 if the map has none.
  tw_array images;      ///< Of `tw_image`.
  tw_array layers;      ///< Of `tw_layer`, from back to front.
  tw_vec2 tile_pixels;  ///< The size of the map's cells in pixels.
  tw_vec2 parallax_origin;
  tw_render_order render_order;
  tw_string title;      ///< Empty if the game has none.
  tw_array hud;         ///< Of `tw_hud_value`.
  tw_array controls;    ///< Of `tw_button_control`.
  tw_array sounds;      ///< Of `tw_sound`.
  bool has_ladders;     ///< Whether any surface has `climb`. The key for up should then not jump too.
  tw_string map_title;  ///< In a game of several maps, this one's file name without its ending. Otherwise "".
} tw_art;

/// An image layer, or a tile object that is only decoration.
typedef struct tw_scenery {
  const tw_picture* picture;  ///< Never null.
  float opacity;
  uint32_t tint;  ///< This and `parallax` are as in `tw_layer`.
  tw_vec2 parallax;
  bool repeat_x, repeat_y;  ///< Whether the picture repeats without end along that axis.
  uint32_t before_layer;    ///< The layer that it is drawn just before, or the number of layers.
  bool overhead;
} tw_scenery;

/// What an animation shows now.
typedef struct tw_animation_frame {
  uint32_t image;
  tw_rect source;
} tw_animation_frame;

/// What a tile class or a body does to those who move over it.
typedef struct tw_surface {
  float speed;   ///< Multiplies the top speed.
  float grip;    ///< Multiplies acceleration and drag.
  tw_vec2 push;  ///< A velocity that is added, as by a conveyor.
  bool climb;    ///< Whether a platformer that overlaps it can climb.
} tw_surface;

/// The area that a swing covers, around the direction that the body faces.
typedef struct tw_swing {
  float arc;    ///< Its width, in degrees.
  float reach;  ///< Its radius, from the body's centre.
} tw_swing;

/// What all bodies with the same `look` have in common.
typedef struct tw_look {
  bool side_on;               ///< Whether they stay upright and are seen from the side.
  tw_array first_values;      ///< Of `tw_value`: the kind's initial values, such as full health.
  float z;                    ///< They are drawn over bodies with a lower one.
  bool aims;                  ///< Whether they face the input's aim.
  const tw_surface* surface;  ///< Never null.
  bool drops_through;  ///< Whether down and jump take them through one-way floors. False in a recording.
} tw_look;

typedef struct tw_tile {
  tw_cell cell;
  tw_string tile_class;       ///< Empty for a tile that is only scenery.
  const tw_picture* picture;  ///< Null if its image is missing.
} tw_tile;

/// A convex piece of a shape, in map coordinates: a circle (one point), a line (two), or a clockwise polygon.
typedef struct tw_outline {
  tw_array points;  ///< Of `tw_vec2`.
  float radius;     ///< 0 unless it is a circle.
} tw_outline;

/// One of a body's `parts`.
typedef struct tw_part {
  tw_string name;
  bool sensor;     ///< True if it collides with nothing.
  tw_array shape;  ///< Of `tw_outline`: where it is now.
} tw_part;

/// The most cells that one call of `tw_art_tiles` may ask for.
#define TW_MAX_QUERY_CELLS 1048576

TW_API tw_result tw_get_art(tw_client* client, const tw_art** art);
TW_API tw_result tw_art_look(tw_client* client, uint32_t look, const tw_look** result);
/// Gives null unless bodies with this `look` have that weapon, and it is a swing.
TW_API tw_result tw_art_swing(tw_client* client, uint32_t look, int32_t weapon, const tw_swing** swing);
/// It fails if the game has no such class.
TW_API tw_result tw_art_tile_surface(tw_client* client, const char* tile_class, const tw_surface** surface);
/// Gives an array of `tw_scenery`, from back to front. Only its animations change, so you can copy the
/// items and their pictures once for each world.
TW_API tw_result tw_art_scenery(tw_client* client, tw_array* scenery);
/// The current frame for a picture's `animation`, by the match's clock.
TW_API tw_result tw_art_frame(tw_client* client, uint32_t animation, const tw_animation_frame** frame);
/// The cells whose tiles may overlap an area, such as the screen.
TW_API tw_result tw_art_cells_in(tw_client* client, uint32_t layer, const tw_rect* area,
                                 tw_cell_range* cells);
/// Gives an array of `tw_tile`: the tiles that are in these cells now, in the order in which to draw them.
TW_API tw_result tw_art_tiles(tw_client* client, uint32_t layer, const tw_cell_range* cells, tw_array* tiles);
/// These two give an array of `tw_outline`: the collision shape of a tile, or of the body with this key.
TW_API tw_result tw_art_tile_shape(tw_client* client, uint32_t layer, int32_t x, int32_t y, tw_array* shape);
TW_API tw_result tw_art_body_shape(tw_client* client, uint64_t key, tw_array* shape);
/// Gives an array of `tw_part`: the further shapes of the body with this key, in the game file's order.
TW_API tw_result tw_art_body_parts(tw_client* client, uint64_t key, tw_array* parts);

#ifdef __cplusplus
}
#endif

#endif

// scenario ADDRESS RECORDING: calls every function of the C API, and prints the lines of ../scenario.txt.
#include <stdio.h>
#include <string.h>

#include "playing.h"

static tw_client* client;
static const tw_view* view;
/// One bit for each type of event that has come.
static unsigned seen;

#define MUST(call) must(client, call)
#define TEXT_AT(array, index) TW_AT(tw_string, array, index)->data

static void report(const tw_event* event) {
  const tw_leaderboard* board = event->as.leaderboard;
  switch (event->type) {
    case TW_EVENT_WORLD_CHANGED: printf("world: %s\n", art_of(client)->map_title.data); break;
    case TW_EVENT_EVENTS_MISSED: printf("events missed\n"); break;
    case TW_EVENT_PLAYER_JOINED: printf("player joined: %s\n", event->as.player->name.data); break;
    case TW_EVENT_PLAYER_LEFT: printf("player left: %s\n", event->as.player->name.data); break;
    case TW_EVENT_ANNOUNCEMENT: printf("announcement: %s\n", event->as.announcement->text.data); break;
    case TW_EVENT_CONTACT:
      printf("contact: %s %s\n", event->as.contact->a->kind.data, event->as.contact->b->kind.data);
      break;
    case TW_EVENT_MESSAGE:
      printf("message: %s %u %d\n", event->as.message->name.data, event->as.message->data.size,
             (unsigned char)event->as.message->data.data[1]);
      break;
    case TW_EVENT_SOUND:
      printf("sound: %u %g %g\n", event->as.sound->sound, event->as.sound->position->x,
             event->as.sound->position->y);
      break;
    case TW_EVENT_TILE_CHANGED:
      printf("tile changed: %d %d %s\n", event->as.tile_changed->cell.x, event->as.tile_changed->cell.y,
             event->as.tile_changed->old_class.data);
      break;
    case TW_EVENT_BODY_REMOVED:
      if (event->as.body_removed->body->player != 0) return;
      printf("body removed: %s %g %g %d\n", event->as.body_removed->body->kind.data,
             event->as.body_removed->position.x, event->as.body_removed->position.y,
             event->as.body_removed->why == TW_REMOVAL_BY_MODE);
      break;
    case TW_EVENT_VALUE_CHANGED:
      printf("value changed: %s %s %d\n", event->as.value_changed->value->name.data,
             event->as.value_changed->value->text.data, event->as.value_changed->erased);
      break;
    case TW_EVENT_STATUS:
      if (*TW_AT(int64_t, event->as.status->scores, 1) == 0) return;
      printf("status: %d %d\n", event->as.status->round, (int)*TW_AT(int64_t, event->as.status->scores, 1));
      break;
    case TW_EVENT_LEADERBOARD:
      if (board->entries.count == 0) return;
      printf("leaderboard: %s %s %d %s %g\n", board->name.data, board->title.data, board->time,
             TW_AT(tw_leaderboard_entry, board->entries, 0)->name.data,
             TW_AT(tw_leaderboard_entry, board->entries, 0)->score);
      break;
    case TW_EVENT_CHAT_LINE:
      printf("chat: %s %s %d\n", event->as.chat_line->name.data, event->as.chat_line->text.data,
             event->as.chat_line->to_team);
      break;
    case TW_EVENT_WEAPON_FIRED:
      printf("weapon fired: %d %d\n", event->as.weapon_fired->weapon,
             event->as.weapon_fired->heading.x > 0.9F);
      break;
    case TW_EVENT_RAY_SHOT:
      printf("ray shot: %s %d %d\n", event->as.ray_shot->shooter->kind.data, event->as.ray_shot->weapon,
             event->as.ray_shot->hit == NULL);
      break;
  }
  seen |= 1U << event->type;
}

static void play_frame(void) {
  view = next_frame(client);
  for (uint32_t i = 0; i < view->events.count; ++i) report(TW_AT(tw_event, view->events, i));
}

static void play_until(tw_event_type type) {
  while ((seen & (1U << type)) == 0) play_frame();
}

/// Another client tries to join, and then leaves.
static void visit(const char* address, const char* team) {
  tw_client* other = start_joining(address, "Bo", team, NULL);
  while (connection_of(other)->state == TW_STATE_JOINING) next_frame(other);
  if (connection_of(other)->state == TW_STATE_ENDED)
    printf("refused: %s\n", connection_of(other)->ending_reason.data);
  tw_destroy(other);
}

static void read_level(void) {
  const tw_level* level = NULL;
  uint32_t red = 0;
  MUST(tw_get_level(client, &level));
  MUST(tw_level_team(client, "red", &red));
  const tw_player* own = player_of(view, connection_of(client)->own_player_id);
  printf("joined: %s %s %s %u %d\n", connection_of(client)->match.data, own->name.data,
         TEXT_AT(level->teams, own->team - 1), red, own->bot);
  printf("level: %d %g %g %d %s %u\n", level->tick_rate, level->bounds.width, level->bounds.height,
         level->has_chat, TEXT_AT(level->buttons, 1), level->player_teams.count);

  tw_cell cell;
  tw_rect area;
  tw_array classes;
  bool answers[3];
  MUST(tw_level_cell_at(client, 2.5F, 3.5F, &cell));
  MUST(tw_level_area_of(client, cell.x, cell.y, &area));
  MUST(tw_level_classes(client, 0, 0, &classes));
  MUST(tw_level_has(client, 0, 0, "wall", &answers[0]));
  MUST(tw_level_blocked(client, &(tw_rect){0.5F, 3, 1, 1}, "hero", red, &answers[1]));
  MUST(tw_level_blocked(client, &area, "hero", red, &answers[2]));
  printf("cells: %d %d %g %g %s %d %d %d\n", cell.x, cell.y, area.x, area.y, TEXT_AT(classes, 0), answers[0],
         answers[1], answers[2]);
}

static void read_art(void) {
  const tw_art* art = art_of(client);
  const tw_sound* sound = TW_AT(tw_sound, art->sounds, 0);
  const tw_button_control* control = TW_AT(tw_button_control, art->controls, 0);
  printf("art: %s %s %g %u %s %u %s %s %s\n", art->title.data, art->map_title.data, art->tile_pixels.x,
         art->background, sound->name.data, sound->bytes.size, TW_AT(tw_hud_value, art->hud, 0)->name.data,
         control->button.data, TEXT_AT(control->keys, 0));

  tw_array scenery;
  MUST(tw_art_scenery(client, &scenery));
  const tw_layer* layer = TW_AT(tw_layer, art->layers, 0);
  const tw_scenery* sky = TW_AT(tw_scenery, scenery, 0);
  printf("layer: %s %g %g %d %g\n", layer->name.data, layer->opacity, layer->parallax.x, sky->repeat_x,
         sky->opacity);

  tw_cell_range cells;
  tw_array tiles;
  tw_array wall;
  const tw_animation_frame* frame = NULL;
  const tw_surface* surface = NULL;
  MUST(tw_art_cells_in(client, 0, &(tw_rect){0, 0, 40, 12}, &cells));
  MUST(tw_art_tiles(client, 0, &cells, &tiles));
  const tw_tile* ice = TW_AT(tw_tile, tiles, 41);
  MUST(tw_art_frame(client, ice->picture->animation, &frame));
  MUST(tw_art_tile_shape(client, 0, 0, 0, &wall));
  MUST(tw_art_tile_surface(client, "ice", &surface));
  printf("tiles: %u %s %d %g %u %g\n", tiles.count, ice->tile_class.data,
         TW_AT(tw_image, art->images, frame->image)->width, frame->source.width,
         TW_AT(tw_outline, wall, 0)->points.count, surface->grip);
}

static void read_bodies(void) {
  const tw_body* hero = view->own_body;
  const tw_look* look = NULL;
  const tw_swing* swing = NULL;
  tw_array shape;
  tw_array parts;
  MUST(tw_art_look(client, hero->look, &look));
  MUST(tw_art_swing(client, hero->look, 0, &swing));
  MUST(tw_art_body_shape(client, hero->key, &shape));
  MUST(tw_art_body_parts(client, hero->key, &parts));
  printf("hero: %d %g %s %g %g %g %g %g %s %d %g\n", hero->own, TW_AT(tw_value, hero->values, 0)->number,
         TW_AT(tw_value, hero->values, 1)->text.data, look->z, TW_AT(tw_value, look->first_values, 0)->number,
         swing->arc, swing->reach, TW_AT(tw_outline, shape, 0)->radius, TW_AT(tw_part, parts, 0)->name.data,
         TW_AT(tw_part, parts, 0)->sensor, hero->sprite->source.width);

  tw_array joints;
  MUST(tw_get_joints(client, &joints));
  const tw_joint* rope = TW_AT(tw_joint, joints, 0);
  for (uint32_t i = 0; i < view->bodies.count; ++i) {
    const tw_body* lamp = TW_AT(tw_body, view->bodies, i);
    if (lamp->id != rope->body) continue;
    printf("lamp: %d %g %g %g %g %d %g %g\n", (int)lamp->tag, lamp->position.x, lamp->position.y,
           lamp->line->x, lamp->line->y, rope->type == TW_JOINT_ROPE, rope->anchor.x, rope->anchor.y);
  }

  tw_array contacts;
  MUST(tw_get_contacts(client, &contacts));
  const tw_contact* contact = TW_AT(tw_contact, contacts, 0);
  printf("touching: %s %s %d\n", contact->a->kind.data, contact->b->kind.data, contact->solid);
}

static void act(void) {
  MUST(tw_send(client, "show", "\0\xFF\n", 3));
  MUST(tw_chat(client, "héllo 世界", true));
  steer(client, (tw_vec2){0, 0}, "swing");
  for (int type = TW_EVENT_CONTACT; type <= TW_EVENT_LEADERBOARD; ++type) {
    if (type != TW_EVENT_PLAYER_LEFT) play_until((tw_event_type)type);
  }
  steer(client, (tw_vec2){1, 0}, "dash");
  while (view->own_body->velocity.x <= 10) play_frame();
  printf("dashed: %d\n", connection_of(client)->stats->snapshots > 0);
  steer(client, (tw_vec2){0, 0}, NULL);
}

static void replay(const char* file) {
  tw_replay_options options;
  const tw_playback* playback = NULL;
  tw_default_replay_options(&options, sizeof options);
  options.file = file;
  client = tw_create();
  MUST(tw_open_replay(client, &options));
  MUST(tw_replay_seek(client, 1));
  MUST(tw_replay_update(client, 0.5));
  MUST(tw_get_playback(client, &playback));
  MUST(tw_get_view(client, &view));
  printf("replay: %s %d %g %d\n", playback->match.data, playback->complete, playback->position,
         view->bodies.count > 0);
  tw_destroy(client);
}

int main(int argc, char** argv) {
  if (argc != 3 || strchr(tw_version(), '.') == NULL) return 2;
  visit(argv[1], "green");
  client = start_joining(argv[1], "Zoë", "blue", "the key of the scenario");
  play_until(TW_EVENT_CONTACT);
  read_level();
  read_art();
  read_bodies();
  act();
  visit(argv[1], "blue");
  play_until(TW_EVENT_PLAYER_LEFT);

  seen = 0;
  MUST(tw_send(client, "map", "cellar", 6));
  play_until(TW_EVENT_WORLD_CHANGED);
  MUST(tw_leave(client));
  printf("left: %s %d\n", connection_of(client)->ending_reason.data,
         tw_send(client, "late", NULL, 0) == TW_OK);
  tw_destroy(client);
  replay(argv[2]);
  return 0;
}

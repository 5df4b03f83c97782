#include "playing.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
static void wait_a_frame(void) { Sleep(10); }
#else
#include <poll.h>
static void wait_a_frame(void) { poll(NULL, 0, 10); }
#endif

void must(const tw_client* client, tw_result result) {
  if (result == TW_OK) return;
  fprintf(stderr, "%s\n", tw_error(client));
  exit(1);
}

tw_client* start_joining(const char* address, const char* name, const char* team, const char* player_key) {
  tw_client_options options;
  tw_default_client_options(&options, sizeof options);
  options.address = address;
  options.name = name;
  options.team = team;
  options.player_key = player_key;
  tw_client* client = tw_create();
  must(client, tw_connect(client, &options));
  return client;
}

const tw_view* next_frame(tw_client* client) {
  const tw_view* view = NULL;
  fflush(stdout);
  wait_a_frame();
  must(client, tw_update(client));
  must(client, tw_get_view(client, &view));
  return view;
}

const tw_connection* connection_of(tw_client* client) {
  const tw_connection* connection = NULL;
  must(client, tw_get_connection(client, &connection));
  return connection;
}

const tw_art* art_of(tw_client* client) {
  const tw_art* art = NULL;
  must(client, tw_get_art(client, &art));
  return art;
}

void steer(tw_client* client, tw_vec2 move, const char* button) {
  tw_input input;
  tw_default_input(&input, sizeof input);
  input.move = move;
  if (button != NULL) must(client, tw_level_button(client, button, &input.buttons));
  must(client, tw_set_input(client, &input));
}

const tw_player* player_of(const tw_view* view, uint32_t id) {
  for (uint32_t i = 0; i < view->players.count; ++i) {
    if (TW_AT(tw_player, view->players, i)->id == id) return TW_AT(tw_player, view->players, i);
  }
  return NULL;
}

// Joins a match through the C API, walks to the right for two seconds, and says where it is.
#include <poll.h>
#include <stdio.h>
#include <tilewire/tilewire.h>

static int walk(tw_client* client, const char* address) {
  tw_client_options options;
  tw_default_client_options(&options, sizeof options);
  options.address = address;
  options.name = "walker";
  tw_input input;
  tw_default_input(&input, sizeof input);
  input.move.x = 1;
  if (tw_connect(client, &options) != TW_OK || tw_set_input(client, &input) != TW_OK) return 1;

  const tw_view* view = NULL;
  const tw_connection* connection = NULL;
  for (int frames = 0; frames < 120; frames += view->ready) {
    poll(NULL, 0, 16);  // Your game would draw a frame here.
    if (tw_update(client) || tw_get_view(client, &view) || tw_get_connection(client, &connection)) return 1;
    if (connection->state == TW_STATE_ENDED) {
      fprintf(stderr, "%s\n", connection->ending_text.data);
      return 2;
    }
    for (uint32_t i = 0; i < view->events.count; ++i) {
      const tw_event* event = TW_AT(tw_event, view->events, i);
      if (event->type == TW_EVENT_PLAYER_JOINED) printf("%s has joined\n", event->as.player->name.data);
    }
  }
  const tw_body* own = view->own_body;
  if (own != NULL) printf("I am a %s at %.1f, %.1f\n", own->kind.data, own->position.x, own->position.y);
  return 0;
}

int main(int argc, char** argv) {
  tw_client* client = tw_create();
  const int status = walk(client, argc > 1 ? argv[1] : NULL);
  if (status == 1) fprintf(stderr, "%s\n", tw_error(client));
  tw_destroy(client);
  return status;
}

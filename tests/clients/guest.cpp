// cpp-guest ADDRESS NAME: a guest of the match that support/checks.js describes.
#include <iostream>
#include <thread>
#include <tilewire/art.hpp>
#include <tilewire/client.hpp>

namespace {

void report(tilewire::Client& client) {
  const auto say = [map = std::string(tilewire::Art(client).map_title())](const std::string& line) {
    std::cout << map << ": " << line << '\n' << std::flush;
  };
  if (client.stats().transport == tilewire::Transport::udp) say("on udp");
  if (client.own_body() != nullptr && client.own_body()->velocity.x > 10) say("dashed");
  for (const tilewire::BodyView& body : client.bodies()) {
    const tilewire::PlayerInfo* player = client.player(body.player);
    if (player != nullptr && body.velocity.x > 1) say(player->name + " moves");
  }
  for (const tilewire::Event& event : client.events()) {
    if (const auto* announcement = event.as<tilewire::Announcement>()) client.chat(announcement->text);
    if (const auto* line = event.as<tilewire::ChatLine>()) say(line->name + " says " + line->text);
    if (const auto* contact = event.as<tilewire::Contact>())
      say(contact->a.kind() + " touches " + contact->b.kind());
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  auto client =
      tilewire::Client::connect({.address = argv[1], .name = argv[2], .follows_world_changes = true});
  while (client.active()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    client.update();
    if (!client.ready()) continue;
    report(client);
    client.set_input({.move = {tilewire::number(client.tick()) % 60 < 30 ? 1.0F : -1.0F, 0},
                      .buttons = client.level().button("dash")});
  }
}

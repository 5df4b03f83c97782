// Chases coins for eight seconds over a 150 ms link, and prints how often its prediction was corrected.
#include <iostream>
#include <thread>
#include <tilewire/client.hpp>

#include "dash.hpp"

int main(int argc, char** argv) {
  using namespace std::chrono_literals;
  auto client = tilewire::Client::connect({.address = argc > 1 ? argv[1] : "localhost:7777",
                                           .conditions = {.round_trip = 150ms},
                                           .extensions = extensions()});
  for (int frame = 0; frame < 1000 && client.active(); ++frame) {
    client.update();
    for (const auto& body : client.bodies()) {
      if (body.kind != "coin" || client.own_body() == nullptr) continue;
      const tilewire::Vec2 way = body.position - client.own_body()->position;
      const bool dashes = length(way) > 4 && frame % 20 < 10;
      client.set_input({.move = unit(way), .buttons = dashes ? client.level().button("dash") : 0});
    }
    std::this_thread::sleep_for(8ms);
  }
  if (client.ending()) std::cerr << client.ending()->text << '\n';
  if (client.state() != tilewire::ClientState::playing) return 1;
  std::cout << client.own_player()->score << " coins, and " << client.stats().mispredictions
            << " corrections in " << client.stats().predictions << " snapshots\n";
}

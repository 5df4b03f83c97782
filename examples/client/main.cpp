// Joins a server, walks in a circle for five seconds, and prints what happens.
#include <iostream>
#include <thread>
#include <tilewire/client.hpp>

int main(int argc, char** argv) {
  using namespace std::chrono_literals;
  auto client = tilewire::Client::connect({.address = argc > 1 ? argv[1] : "localhost:7777", .name = "ada"});

  for (int frame = 0; frame < 300 && client.active(); ++frame) {
    client.set_input({.move = tilewire::direction(static_cast<float>(frame) * 2)});
    client.update();

    for (const auto& event : client.events()) {
      const auto* contact = event.as<tilewire::Contact>();
      if (contact != nullptr && contact->phase == tilewire::ContactPhase::begin) {
        std::cout << contact->a.kind() << " touches " << contact->b.kind() << '\n';
      }
    }
    if (const auto* own = client.own_body(); own != nullptr && frame % 60 == 59) {
      std::cout << "I am at " << own->position.x << ", " << own->position.y << '\n';
    }
    std::this_thread::sleep_for(16ms);
  }

  if (client.ending()) std::cerr << client.ending()->text << '\n';
  return client.ready() && client.active() ? 0 : 1;
}

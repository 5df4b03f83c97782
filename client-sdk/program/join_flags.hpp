// The command-line flags that the bot and the viewer share for joining a server.
#pragma once

#include "program.hpp"
#include "tilewire/client.hpp"

namespace tilewire::program {

/// Adds flags that fill in `options`, and returns the --connect flag. The program must handle `WorldChanged`.
inline CLI::Option* add_join_flags(CLI::App& app, ClientOptions& options) {
  options.follows_world_changes = true;
  CLI::Option* connect =
      app.add_option("--connect", options.address, "The server, as HOST:PORT")->capture_default_str();
  app.add_option("--name", options.name, "The name that others see");
  app.add_option("--match", options.match, "The match to join. By default any with a free seat");
  app.add_option("--team", options.team, "By default the smallest");
  app.add_option("--kind", options.kind, "One of the game's player kinds");
  app.add_option("--token", options.token, "A join token");
  CLI::Option* pin =
      app.add_option("--pin", options.pin, "The SHA-256 fingerprint of the server's certificate");
  app.add_option("--ca", options.ca_file, "A PEM file of authorities to verify the server by")->excludes(pin);

  const std::map<std::string, Transport> transports{
      {"auto", Transport::automatic}, {"udp", Transport::udp}, {"tcp", Transport::tcp}};
  app.add_option_function<std::string>(
         "--transport",
         [&options, transports](const std::string& name) { options.transport = transports.at(name); },
         "The way that packets go")
      ->check(CLI::IsMember(transports));
  LinkConditions& link = options.conditions;
  app.add_option_function<double>(
         "--rtt", [&link](double ms) { link.round_trip = Seconds(ms / 1000); }, "Add this round trip, in ms")
      ->check(between(0, 10000));
  app.add_option_function<double>(
         "--jitter", [&link](double ms) { link.jitter = Seconds(ms / 1000); },
         "Vary the round trip by this, in ms")
      ->check(between(0, 10000));
  app.add_option_function<double>(
         "--loss", [&link](double percent) { link.loss = percent / 100; },
         "Lose this percentage of packets each way")
      ->check(between(0, 100));
  return connect;
}

}  // namespace tilewire::program

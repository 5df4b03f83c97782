#include "support/siege.hpp"

#include <csignal>
#include <nlohmann/json.hpp>

#include "support/http.hpp"
#include "trial/trial.hpp"

namespace tilewire::test {
namespace {

/// The longest of the server's patiences with a stalled connection is `--http-seconds`, which is 20.
constexpr Seconds longest_allowed_stall = 30s;

}  // namespace

bool run_siege(Seconds time) {
  const Scratch site;
  // One worker, so that all the junk comes to the one with the match.
  const Serving server(source_file("tests/trial/game.toml"), flags_for_siege(site) + Words{"--threads", "1"},
                       {.program = {"tilewire-trial"}});
  Process bots({"tilewire-bot", "--connect", server.address(), "--count", "16", "--json"});
  if (!server.prints("player joined", 16)) return verdict(false, "the bots did not join");
  const std::ptrdiff_t descriptors = server.descriptors();
  const SiegeReport siege = besiege(server, time);
  const double skipped = metric(server, "skipped_ticks_total");

  bool good = verdict(siege.answers == 0,
                      fmt::format("{:.0f} s of siege, with {} datagrams, of which {} were answered",
                                  time.count(), siege.datagrams, siege.answers));
  good &= verdict(siege.longest_stall < longest_allowed_stall,
                  fmt::format("{} stalling connections. The longest stayed {:.0f} s: {}", siege.connections,
                              siege.longest_stall.count(), siege.longest_staller));
  good &= verdict(siege.failed_visits == 0,
                  fmt::format("{} newcomers loaded the page and joined, and {} could not", siege.visits,
                              siege.failed_visits));
  good &= verdict(siege.victims_played_on,
                  "the clients whose datagrams were copied are on UDP and a data channel");
  good &= verdict(eventually([&] { return server.descriptors() <= descriptors; }),
                  fmt::format("afterwards the server has its {} descriptors again, and {:.0f} MB",
                              descriptors, server.megabytes()));
  bots.signal(SIGTERM);
  const Outcome outcome = bots.wait();
  good &=
      verdict(outcome.status == 0 && skipped == 0, fmt::format("{} ticks skipped, and {} of 16 bots dropped",
                                                               skipped, outcome.json().value("dropped", -1)));
  return good;
}

}  // namespace tilewire::test

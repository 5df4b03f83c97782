#include <fstream>

#include "support/rig.hpp"
#include "trial/tape.hpp"
#include "trial/trial.hpp"

namespace tilewire::test {

bool make_tape(const std::string& game_name, Seconds time, const std::string& file, std::uint64_t rivals) {
  const GamePtr game = game_name.ends_with(".toml") ? content::load_game(game_name) : shipped_game(game_name);
  std::ofstream out(file, std::ios::binary);
  TapeSubject subject;
  Rig rig(game, {.mode = shipped_mode(game->mode)});

  write_moment(out, {rig.now()});
  Remote& taped = rig.add(bad_link());
  taped.line->tap_in = [&](const std::optional<sdk::TransportEvent>& arrival) {
    write_moment(out, {rig.now(), arrival});
  };
  taped.play = [&](Client& client) { subject.play(client); };
  for (std::uint64_t seed = 1; seed <= rivals; ++seed) rig.add(bad_link()).wander(seed);
  rig.run(time);
  subject.report(taped.client);
  return taped.client.active() && out.flush();
}

}  // namespace tilewire::test

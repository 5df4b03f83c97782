// What `check` works out about a game: who meets whom, how high things fly, and what looks like a mistake.
#pragma once

#include <string>
#include <vector>

#include "content/game.hpp"

namespace tilewire::cli {

struct PairReview {
  std::string a{};
  std::string b{};
  sim::Relation enemies{};
  /// Nothing if the two can never be allies.
  std::optional<sim::Relation> allies{};
};

struct Review {
  std::vector<PairReview> pairs{};
  std::vector<std::string> heights{};
  std::vector<std::string> warnings{};
};

Review review(const content::Game& game);

}  // namespace tilewire::cli

// The analysis that `check` prints: which pairs collide, how high jumps and springs reach, and likely
// mistakes.
#pragma once

#include <string>
#include <vector>

#include "content/game.hpp"

namespace tilewire::cli {

struct PairReview {
  std::string a{};
  std::string b{};
  sim::Relation enemies{};
  /// It is empty if the two can never be allies.
  std::optional<sim::Relation> allies{};
};

struct Review {
  std::vector<PairReview> pairs{};
  std::vector<std::string> heights{};
  std::vector<std::string> warnings{};
};

Review review(const content::Game& game);

}  // namespace tilewire::cli

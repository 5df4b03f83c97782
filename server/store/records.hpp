// What goes into a store, and what comes out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "tilewire/status.hpp"

namespace tilewire::store {

/// The result of a round.
struct Result {
  /// It is different for each result, so that a write that is tried again does not add a second row.
  std::string write_id{};
  std::string match{};
  std::string json{};
};

struct StoredResult {
  std::int64_t serial = 0;
  std::string json{};
};

struct ResultFilter {
  /// With it, the first results after this serial are read. Without it, the last ones are.
  std::optional<std::int64_t> after{};
  /// "" stands for all matches.
  std::string match{};
};

/// A player's document. Of two, the newer is the one with the higher session, and then the higher revision.
struct Document {
  /// One of the names that identity.hpp makes.
  std::string player{};
  /// The store gives each load a higher one than any before, on any server.
  std::int64_t session = 0;
  std::int64_t revision = 0;
  std::string json = "{}";
};

struct LoadedDocument {
  /// It has the new session.
  Document document{};
  /// The session that has last written or deleted it, or 0.
  std::int64_t written_in = 0;
};

struct Board {
  std::string name{};
  bool lowest_is_best = false;

  bool is_better(double score, double than) const { return lowest_is_best ? score < than : score > than; }
  friend auto operator<=>(const Board&, const Board&) = default;
};

struct Score {
  Board board{};
  std::string player{};
  LeaderboardEntry entry{};
};

using Entries = std::vector<LeaderboardEntry>;
/// Writing one twice has the effect of writing it once.
using Write = std::variant<Result, Document, Score>;

}  // namespace tilewire::store

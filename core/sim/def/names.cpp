#include "sim/def/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "tilewire/types.hpp"

namespace tilewire::sim {
namespace {

constexpr std::size_t max_compared_length = 64;
constexpr std::size_t max_listed_bytes = 640;
/// The cost of a letter that is wrong, missing or extra.
constexpr std::size_t letter_cost = 3;
/// The cost of two neighbouring letters in the wrong order.
constexpr std::size_t swap_cost = 2;
/// A near miss may cost as much as the longer name has letters, up to this.
constexpr std::size_t max_near_cost = 3 * letter_cost;

bool same_letter(char a, char b) {
  return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

/// The weighted Damerau-Levenshtein distance, in its "optimal string alignment" form.
std::size_t edit_cost(std::string_view a, std::string_view b) {
  std::array<std::array<std::size_t, max_compared_length + 1>, 3> rows{};
  for (std::size_t i = 0; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    const auto& two_above = rows[(i + 1) % 3];
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        row[j] = (i + j) * letter_cost;
        continue;
      }
      row[j] = std::min({above[j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0 : letter_cost),
                         above[j] + letter_cost, row[j - 1] + letter_cost});
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
        row[j] = std::min(row[j], two_above[j - 2] + swap_cost);
    }
  }
  return rows[a.size() % 3][b.size()];
}

/// Lists each name once, in quotes. A long list ends with the number of names that are left out.
std::string name_list(Names names) {
  std::set<std::string_view> seen;
  std::string list;
  std::size_t left_out = 0;
  for (const std::string& name : names) {
    if (name.empty() || !seen.insert(name).second) continue;
    if (list.empty() || (left_out == 0 && list.size() + name.size() <= max_listed_bytes)) {
      list += fmt::format("{}\"{}\"", list.empty() ? "" : ", ", name);
    } else {
      ++left_out;
    }
  }
  return left_out == 0 ? list : fmt::format("{} and {} more", list, left_out);
}

}  // namespace

std::optional<std::size_t> index_of(Names names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<std::size_t>(found - names.begin());
}

const std::string* near_miss(std::string_view name, Names valid) {
  const std::string* nearest = nullptr;
  std::size_t least = max_near_cost + 1;
  for (const std::string& other : valid) {
    const std::size_t longer = std::max(name.size(), other.size());
    if (longer > max_compared_length) continue;
    const std::size_t cost = edit_cost(name, other);
    if (cost > longer || cost >= least) continue;
    nearest = &other;
    least = cost;
  }
  return nearest;
}

std::string unknown_name(std::string_view what, std::string_view name, Names valid) {
  if (const std::string* meant = near_miss(name, valid))
    return fmt::format(R"(unknown {} "{}"; did you mean "{}"?)", what, name, *meant);
  const std::string list = name_list(valid);
  if (list.empty()) return fmt::format("unknown {} \"{}\"; there are none", what, name);
  return fmt::format("unknown {} \"{}\"; the valid ones are {}", what, name, list);
}

std::size_t require_name(std::string_view what, std::string_view name, Names valid) {
  if (const auto index = index_of(valid, name)) return *index;
  throw Error(unknown_name(what, name, valid));
}

}  // namespace tilewire::sim

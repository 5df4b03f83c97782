#include "sim/def/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

#include "tilewire/types.hpp"

namespace tilewire::sim {
namespace {

constexpr std::size_t max_compared_length = 64;

int folded(char letter) { return std::tolower(static_cast<unsigned char>(letter)); }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  a = a.substr(0, max_compared_length);
  b = b.substr(0, max_compared_length);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (folded(letter) == folded(b[i - 1]) ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::size_t> index_of(Names names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<std::size_t>(found - names.begin());
}

std::string unknown_name(std::string_view what, std::string_view name, Names valid) {
  if (valid.empty()) return fmt::format("unknown {} \"{}\"; there are none", what, name);
  const auto nearest = std::ranges::min_element(
      valid, {}, [&](const std::string& other) { return edit_distance(name, other); });
  return fmt::format(R"(unknown {} "{}"; did you mean "{}"?)", what, name, *nearest);
}

std::size_t require_name(std::string_view what, std::string_view name, Names valid) {
  if (const auto index = index_of(valid, name)) return *index;
  throw Error(unknown_name(what, name, valid));
}

}  // namespace tilewire::sim

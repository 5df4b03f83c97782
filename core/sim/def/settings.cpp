#include "tilewire/settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/def/names.hpp"

namespace tilewire {

Settings::Settings(std::vector<Entry> entries, std::string place)
    : entries_(std::move(entries)), place_(std::move(place)) {}

const Settings::Entry* Settings::find(std::string_view key) {
  if (!sim::index_of(asked_, key)) asked_.emplace_back(key);
  const auto found = std::ranges::find(entries_, key, &Entry::key);
  return found == entries_.end() ? nullptr : &*found;
}

bool Settings::has(std::string_view key) { return find(key) != nullptr; }

double Settings::number(std::string_view key, double otherwise) { return number(key, otherwise, {}); }

double Settings::number(std::string_view key, double otherwise, Range range) {
  const Entry* entry = find(key);
  if (entry == nullptr) return otherwise;
  const auto* value = std::get_if<double>(&entry->value);
  if (value == nullptr || !(*value >= range.least && *value <= range.most)) {
    refuse(key, fmt::format("must be a number from {} to {}", range.least, range.most));
  }
  return *value;
}

int Settings::integer(std::string_view key, int otherwise, Range range) {
  const double value = number(key, otherwise, range);
  if (value != std::floor(value)) refuse(key, "must be a whole number");
  return static_cast<int>(value);
}

bool Settings::flag(std::string_view key, bool otherwise) {
  const Entry* entry = find(key);
  if (entry == nullptr) return otherwise;
  if (!std::holds_alternative<bool>(entry->value)) refuse(key, "must be true or false");
  return std::get<bool>(entry->value);
}

std::string Settings::text(std::string_view key, std::string_view otherwise) {
  const Entry* entry = find(key);
  if (entry == nullptr) return std::string(otherwise);
  if (!std::holds_alternative<std::string>(entry->value)) refuse(key, "must be text in quotes");
  return std::get<std::string>(entry->value);
}

std::string Settings::choice(std::string_view key, std::initializer_list<std::string_view> words) {
  const std::vector<std::string> valid(words.begin(), words.end());
  std::string word = text(key, valid.at(0));
  if (!sim::index_of(valid, word)) refuse(key, "has an " + sim::unknown_name("value", word, valid));
  return word;
}

void Settings::refuse(std::string_view key, std::string_view why) const {
  const auto found = std::ranges::find(entries_, key, &Entry::key);
  throw Error(fmt::format("{}: \"{}\" {}", found == entries_.end() ? place_ : found->place, key, why));
}

void Settings::refuse_unread(const InternalKey& /*key*/) const {
  for (const Entry& entry : entries_) {
    if (sim::index_of(asked_, entry.key)) continue;
    throw Error(fmt::format("{}: {}", entry.place, sim::unknown_name("key", entry.key, asked_)));
  }
}

}  // namespace tilewire

#include "content/config/config_node.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/def/names.hpp"
#include "sim/math/units.hpp"

namespace tilewire::content {
namespace {

constexpr Settings::Range coordinates{-sim::world_limit, sim::world_limit};

}  // namespace

void ConfigNode::refuse(std::string_view why) const {
  throw Error(key.empty() ? fmt::format("{}: {}", place, why)
                          : fmt::format("{}: \"{}\" {}", place, key, why));
}

bool ConfigNode::flag() const {
  if (!is<bool>()) refuse("must be true or false");
  return std::get<bool>(value);
}

std::int64_t ConfigNode::integer(std::int64_t least, std::int64_t most) const {
  if (!is<std::int64_t>()) refuse("must be a whole number");
  const std::int64_t whole = std::get<std::int64_t>(value);
  if (whole < least || whole > most) refuse(fmt::format("must be from {} to {}, not {}", least, most, whole));
  return whole;
}

double ConfigNode::number(Settings::Range range) const {
  if (!is<double>() && !is<std::int64_t>()) refuse("must be a number");
  const double amount =
      is<double>() ? std::get<double>(value) : static_cast<double>(std::get<std::int64_t>(value));
  if (!(amount >= range.least && amount <= range.most)) {
    refuse(fmt::format("must be from {} to {}, not {}", range.least, range.most, amount));
  }
  return amount;
}

const std::string& ConfigNode::text() const {
  if (!is<std::string>()) refuse("must be text in quotes");
  return std::get<std::string>(value);
}

std::size_t ConfigNode::name_in(std::string_view what, std::span<const std::string> names) const {
  const std::string& name = text();
  return located([&] { return sim::require_name(what, name, names); });
}

std::size_t ConfigNode::choice(std::initializer_list<std::string_view> words) const {
  return name_in(key, std::vector<std::string>(words.begin(), words.end()));
}

Vec2 ConfigNode::pair(Settings::Range range) const {
  if (!is<List>() || items.size() != 2) refuse("must be two numbers, as in [1, 2]");
  return {items[0].real(range), items[1].real(range)};
}

Vec2 ConfigNode::point() const { return pair(coordinates); }

Rect ConfigNode::rect() const {
  if (!is<List>() || items.size() != 4) refuse("must be [x, y, width, height]");
  const Settings::Range size{0, sim::world_limit};
  return {items[0].real(coordinates), items[1].real(coordinates), items[2].real(size), items[3].real(size)};
}

const std::vector<ConfigNode>& ConfigNode::list() const {
  if (!is<List>()) refuse("must be a list");
  return items;
}

std::span<const ConfigNode> ConfigNode::one_or_many() const {
  return is<List>() ? std::span(items) : std::span(this, 1);
}

std::vector<std::string> ConfigNode::words() const {
  std::vector<std::string> all;
  for (const ConfigNode& item : one_or_many()) all.push_back(item.text());
  return all;
}

const std::vector<ConfigNode>& ConfigNode::entries() const {
  if (!is<Table>()) refuse("must be a table");
  return items;
}

std::vector<Settings::Entry> ConfigNode::settings() const {
  std::vector<Settings::Entry> all;
  for (const ConfigNode& entry : entries()) {
    if (entry.is<List>() || entry.is<Table>()) entry.refuse("must be a number, some text, true or false");
    Settings::Entry& setting = all.emplace_back(Settings::Entry{.key = entry.key, .place = entry.place});
    if (entry.is<bool>()) {
      setting.value = entry.flag();
    } else if (entry.is<std::string>()) {
      setting.value = entry.text();
    } else {
      setting.value = entry.number({-1e18, 1e18});
    }
  }
  return all;
}

const ConfigNode* ConfigNode::find(std::string_view name) const {
  const auto found = std::ranges::find(entries(), name, &ConfigNode::key);
  return found == items.end() ? nullptr : &*found;
}

const ConfigNode& ConfigNode::at(std::string_view name) const {
  const ConfigNode* found = find(name);
  if (found == nullptr) refuse(fmt::format("needs \"{}\"", name));
  return *found;
}

void ConfigNode::allow(std::initializer_list<Keys> lists) const {
  std::vector<std::string> valid;
  for (const Keys keys : lists) valid.insert(valid.end(), keys.begin(), keys.end());
  for (const ConfigNode& entry : entries())
    entry.located([&] { return sim::require_name("key", entry.key, valid); });
}

const ConfigNode* ConfigNode::one_of(std::initializer_list<std::string_view> keys) const {
  const ConfigNode* chosen = nullptr;
  for (const ConfigNode& entry : entries()) {
    if (std::ranges::find(keys, entry.key) == keys.end()) continue;
    if (chosen != nullptr) entry.refuse(fmt::format("cannot stand beside \"{}\"", chosen->key));
    chosen = &entry;
  }
  return chosen;
}

std::span<const ConfigNode> entries_of(const ConfigNode& file, std::string_view key) {
  const ConfigNode* table = file.find(key);
  return table != nullptr ? std::span(table->entries()) : std::span<const ConfigNode>();
}

std::span<const ConfigNode> list_of(const ConfigNode& file, std::string_view key) {
  const ConfigNode* list = file.find(key);
  return list != nullptr ? std::span(list->list()) : std::span<const ConfigNode>();
}

}  // namespace tilewire::content

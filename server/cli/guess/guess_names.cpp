#include "cli/guess/guess_names.hpp"

#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

namespace tilewire::cli {
namespace {

using Vocabulary = std::initializer_list<std::string_view>;

constexpr std::size_t max_name_length = 256;

const Vocabulary collision_stems{"collision", "collid",  "solid",     "blocked",
                                 "blocking",  "blocker", "impassable"};
const Vocabulary wall_stems{"wall", "block", "obstacle"};
const Vocabulary terrain_stems{"platform", "terrain"};
const Vocabulary material_stems{"ground", "steel", "brick", "rock", "slope"};
const Vocabulary backdrop_stems{"background", "backdrop", "backwall",  "bgwall",
                                "deco",       "shadow",   "wallpaper", "parallax"};
const Vocabulary backdrop_words{"back", "bg", "behind", "rear", "far", "art", "fake"};
const Vocabulary denial_words{"no", "non", "not", "un", "without"};
const Vocabulary spawn_words{"spawn", "respawn", "start", "starting"};
const Vocabulary player_words{"player", "hero"};
/// Words that may stand beside those two, and do not change what the name means.
const Vocabulary filler_words{"point", "position", "pos",   "location", "area", "zone",    "marker",
                              "tile",  "main",     "level", "game",     "team", "default", "initial",
                              "red",   "blue",     "green", "yellow",   "one",  "two",     "the",
                              "er",    "s",        "p",     "a",        "b"};
const Vocabulary non_player_stems{"enem", "monster", "mob",  "boss",   "npc",
                                  "item", "pickup",  "coin", "bullet", "despawn"};

/// The words of a name, in lower case. "backWall_2" has "back" and "wall".
std::vector<std::string> words_in(std::string_view name) {
  std::vector<std::string> words;
  unsigned char last = ' ';
  // A byte above 127 is a part of a letter that is not ASCII.
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0 || c > 127; };
  for (const char letter : name.substr(0, max_name_length)) {
    const auto next = static_cast<unsigned char>(letter);
    if (is_letter(next)) {
      if (!is_letter(last) || (std::islower(last) != 0 && std::isupper(next) != 0)) words.emplace_back();
      words.back() += static_cast<char>(std::tolower(next));
    }
    last = next;
  }
  return words;
}

bool is_among(std::string_view word, Vocabulary vocabulary) {
  return std::ranges::find(vocabulary, word) != vocabulary.end();
}

/// Whether a word of the name contains one of the stems, with no denial such as "no" before it.
bool mentions(std::string_view name, Vocabulary stems) {
  std::string previous;
  for (const std::string& word : words_in(name)) {
    for (const std::string_view stem : stems) {
      const std::size_t at = word.find(stem);
      if (at != std::string::npos && !is_among(at > 0 ? word.substr(0, at) : previous, denial_words))
        return true;
    }
    previous = word;
  }
  return false;
}

/// Whether the word is made only of the words of spawns, as "playerstart" is.
bool is_about_spawns(std::string_view word) {
  std::vector<bool> reached(word.size() + 1);
  reached[0] = true;
  for (std::size_t at = 0; at < word.size(); ++at) {
    for (const Vocabulary parts : {spawn_words, player_words, filler_words}) {
      for (const std::string_view part : parts) {
        if (reached[at] && word.substr(at).starts_with(part)) reached[at + part.size()] = true;
      }
    }
  }
  return reached.back();
}

}  // namespace

Solidity solidity_of(std::string_view name) {
  if (mentions(name, collision_stems)) return Solidity::collision;
  if (suggests_backdrop(name)) return Solidity::none;
  if (mentions(name, wall_stems)) return Solidity::wall;
  return mentions(name, terrain_stems) ? Solidity::terrain : Solidity::none;
}

Solidity solidity_of_class(std::string_view name) {
  if (solidity_of(name) == Solidity::collision) return Solidity::collision;
  const bool material = mentions(name, material_stems) && !suggests_backdrop(name);
  return material || solidity_of(name) != Solidity::none ? Solidity::wall : Solidity::none;
}

SpawnHint spawn_hint_of(std::string_view name) {
  const bool starts = mentions(name, spawn_words);
  const bool player = mentions(name, player_words);
  if ((starts || player) && std::ranges::all_of(words_in(name), is_about_spawns))
    return starts && player ? SpawnHint::player : SpawnHint::whole;
  const bool likely = mentions(name, {"spawn"}) || (starts && player);
  return likely && !mentions(name, non_player_stems) ? SpawnHint::partial : SpawnHint::none;
}

bool suggests_backdrop(std::string_view name) {
  return mentions(name, backdrop_stems) || std::ranges::any_of(words_in(name), [](const std::string& word) {
           return is_among(word, backdrop_words);
         });
}

bool suggests_one_way(std::string_view name) {
  const std::vector<std::string> words = words_in(name);
  const Vocabulary apart{"one", "way"};
  return mentions(name, {"oneway", "ledge"}) || !std::ranges::search(words, apart).empty();
}

bool suggests_side_view(std::string_view name) { return mentions(name, {"platform", "jump", "ladder"}); }

}  // namespace tilewire::cli

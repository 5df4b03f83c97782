#include "script/strings/string_library.hpp"

#include <fmt/core.h>
#include <lualib.h>

#include <algorithm>
#include <cstring>

#include "script/strings/pattern.hpp"

namespace tilewire::lua {
namespace {

using Span = PatternSearch::Span;

constexpr std::size_t bytes_per_instruction = 16;
/// The result of `gsub` is built outside the script's memory, so it needs a limit of its own.
constexpr std::size_t max_substituted_bytes = std::size_t{32} << 20;

int bounded_rep(lua_State* lua) {
  const auto bytes = static_cast<double>(lua_rawlen(lua, 1) + lua_rawlen(lua, 3));
  const double cost = static_cast<double>(luaL_checkinteger(lua, 2)) * (1 + bytes / bytes_per_instruction);
  Call{lua}.charge(static_cast<std::int64_t>(std::clamp(cost, 0.0, 0x1p60)));
  return call_original(lua);
}

std::string_view string_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* bytes = luaL_checklstring(lua, index, &size);
  return {bytes, size};
}

/// Where a search begins, counted from 0. The script counts from 1, or back from the end.
std::size_t start_of_search(lua_State* lua, std::string_view text) {
  const lua_Integer place = luaL_optinteger(lua, 3, 1);
  const lua_Integer start = place < 0 ? std::ssize(text) + place : place - 1;
  return static_cast<std::size_t>(std::max<lua_Integer>(start, 0));
}

void push_offset(Call call, std::size_t offset) { push(call, static_cast<std::int64_t>(offset)); }

void push_capture(Call call, const PatternSearch& search, Span capture) {
  capture.is_position ? push_offset(call, capture.start + 1) : push(call, search.text_of(capture));
}

/// A pattern with no captures has its whole match as the first.
std::span<const Span> captures_or(const PatternSearch& search, const Span& whole) {
  return search.captures().empty() ? std::span(&whole, 1) : search.captures();
}

int push_captures(Call call, const PatternSearch& search, std::span<const Span> captures) {
  luaL_checkstack(call.lua, static_cast<int>(captures.size()), nullptr);
  for (const Span capture : captures) push_capture(call, search, capture);
  return static_cast<int>(captures.size());
}

/// Pushes the first and the last place of a match, or nil.
int push_places(Call call, std::optional<Span> found) {
  if (!found) {
    push(call, std::nullopt);
    return 1;
  }
  push_offset(call, found->start + 1);
  push_offset(call, found->end);
  return 2;
}

/// Unlike `std::string_view::find`, `memmem` takes linear time for any text.
std::optional<Span> find_plain(std::string_view text, std::string_view part, std::size_t from) {
  if (from > text.size()) return std::nullopt;
  const void* found = memmem(text.data() + from, text.size() - from, part.data(), part.size());
  if (found == nullptr) return std::nullopt;
  const auto start = static_cast<std::size_t>(static_cast<const char*>(found) - text.data());
  return Span{start, start + part.size()};
}

int string_find(lua_State* lua) {
  const Call call{lua};
  const std::string_view text = string_at(lua, 1);
  const std::string_view pattern = string_at(lua, 2);
  const std::size_t from = start_of_search(lua, text);
  if (lua_toboolean(lua, 4) != 0 || pattern.find_first_of("^$*+?.([%-") == std::string_view::npos)
    return push_places(call, find_plain(text, pattern, from));
  PatternSearch search(call, text, pattern, true);
  const std::optional<Span> found = search.find(from);
  const int places = push_places(call, found);
  return places + (found ? push_captures(call, search, search.captures()) : 0);
}

int string_match(lua_State* lua) {
  const Call call{lua};
  const std::string_view text = string_at(lua, 1);
  PatternSearch search(call, text, string_at(lua, 2), true);
  const std::optional<Span> found = search.find(start_of_search(lua, text));
  return found ? push_captures(call, search, captures_or(search, *found)) : push_places(call, found);
}

/// Its upvalues are the text, the pattern, where to go on, and whether a match has ended there.
int next_match(lua_State* lua) {
  const Call call{lua};
  PatternSearch search(call, string_at(lua, lua_upvalueindex(1)), string_at(lua, lua_upvalueindex(2)), false);
  const auto from = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(3)));
  const std::optional<Span> found =
      lua_toboolean(lua, lua_upvalueindex(4)) != 0 ? search.find_after({from, from}) : search.find(from);
  if (!found) return 0;
  push_offset(call, found->end);
  lua_replace(lua, lua_upvalueindex(3));
  push(call, true);
  lua_replace(lua, lua_upvalueindex(4));
  return push_captures(call, search, captures_or(search, *found));
}

int string_gmatch(lua_State* lua) {
  const std::size_t from = start_of_search(lua, string_at(lua, 1));
  string_at(lua, 2);
  lua_settop(lua, 2);
  push_offset(Call{lua}, from);
  push(Call{lua}, false);
  lua_pushcclosure(lua, guarded<next_match>, 4);
  return 1;
}

/// Builds the result of `gsub`, whose replacement is at place 3 on the stack.
class Substitution {
 public:
  Substitution(Call call, PatternSearch& search) : call_(call), search_(&search) {}

  void append(std::string_view text) {
    search_->spend(1 + text.size() / bytes_per_instruction);
    if (result_.size() + text.size() > max_substituted_bytes)
      throw Error(fmt::format("gsub: the result would have over {} MB", max_substituted_bytes >> 20));
    result_.append(text);
  }

  void append_replacement(Span match) {
    lua_State* lua = call_.lua;
    if (lua_isstring(lua, 3) != 0) return expand(call_[3].text(), match);
    if (lua_istable(lua, 3)) {
      push_capture(call_, *search_, captures_or(*search_, match).front());
      lua_gettable(lua, 3);
    } else {
      lua_pushvalue(lua, 3);
      lua_call(lua, push_captures(call_, *search_, captures_or(*search_, match)), 1);
    }
    append(lua_toboolean(lua, -1) != 0 ? Argument(lua, -1, "each replacement").text()
                                       : search_->text_of(match));
    lua_pop(lua, 1);
  }

  const std::string& result() const { return result_; }

 private:
  void expand(std::string_view form, Span match) {
    for (std::size_t mark = 0; (mark = form.find('%')) != std::string_view::npos;
         form.remove_prefix(mark + 2)) {
      append(form.substr(0, mark));
      append_escaped(mark + 1 < form.size() ? form[mark + 1] : '\0', match);
    }
    append(form);
  }

  void append_escaped(char letter, Span match) {
    if (letter == '%') return append("%");
    if (letter < '0' || letter > '9')
      throw Error("gsub: a % in the replacement needs a digit, so write %% if you mean the character");
    const std::span<const Span> captures = captures_or(*search_, match);
    const auto place = static_cast<std::size_t>(letter - '0');
    if (place > captures.size()) throw Error(fmt::format("gsub: the pattern has no capture %{}", place));
    const Span capture = place == 0 ? match : captures[place - 1];
    capture.is_position ? append(std::to_string(capture.start + 1)) : append(search_->text_of(capture));
  }

  Call call_;
  PatternSearch* search_;
  std::string result_;
};

int string_gsub(lua_State* lua) {
  const Call call{lua};
  const std::string_view text = string_at(lua, 1);
  PatternSearch search(call, text, string_at(lua, 2), true);
  if (lua_isstring(lua, 3) == 0 && !lua_istable(lua, 3) && !lua_isfunction(lua, 3))
    call[3].refuse("a string, a table or a function");
  const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
  Substitution substitution(call, search);
  std::int64_t count = 0;
  for (Span last;; ++count) {
    const auto found = count >= most ? std::nullopt : count == 0 ? search.find(0) : search.find_after(last);
    substitution.append(search.text_of({last.end, found ? found->start : text.size()}));
    if (!found) break;
    substitution.append_replacement(last = *found);
  }
  push(call, substitution.result());
  push(call, count);
  return 2;
}

}  // namespace

void open_strings(Call call) {
  lua_State* lua = call.lua;
  luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, 1);
  set_field(call, "dump", std::nullopt);
  wrap_function(lua, "rep", guarded<bounded_rep>);
  set_function(lua, "find", guarded<string_find>);
  set_function(lua, "match", guarded<string_match>);
  set_function(lua, "gmatch", guarded<string_gmatch>);
  set_function(lua, "gsub", guarded<string_gsub>);
}

}  // namespace tilewire::lua

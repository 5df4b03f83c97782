// Holds tilewire.d.lua and docs/lua.md to the bindings. The error for an unknown name lists all that exist.
#include <regex>
#include <set>

#include "content/io/files.hpp"
#include "support/lua_game.hpp"
#include "support/process.hpp"

namespace tilewire::test {
namespace {

using NameSet = std::set<std::string>;

const std::string unknown = "on_qqqqqqqqqqqqqqqqqqqqqqqq";

NameSet captures(const std::string& text, const std::string& pattern) {
  NameSet found;
  const std::regex expression(pattern);
  for (std::sregex_iterator each(text.begin(), text.end(), expression), end; each != end; ++each)
    found.insert((*each)[1]);
  return found;
}

NameSet listed_in(const std::string& error) {
  const std::size_t start = error.find("the valid ones are");
  if (start == std::string::npos) return {error};
  return captures(error.substr(start, error.find('\n', start) - start), "\"(\\w+)\"");
}

/// The fields and methods of each class in the definitions, with those that it inherits.
std::map<std::string, NameSet> declared_classes() {
  std::map<std::string, NameSet> classes;
  std::istringstream lines(content::read_file(source_file("templates/common/tilewire.d.lua")));
  std::string current;
  std::smatch found;
  for (std::string line; std::getline(lines, line);) {
    if (std::regex_search(line, found, std::regex(R"(^---@class (\w+)(?:: (\w+))?)")))
      classes[current = found[1]] = found[2].matched ? classes.at(found[2]) : NameSet();
    if (std::regex_search(line, found, std::regex(R"(^---@field (\w+))"))) classes[current].insert(found[1]);
    if (std::regex_search(line, found, std::regex(R"(^function (\w+):(\w+))")))
      classes.at(found[1]).insert(found[2]);
  }
  return classes;
}

std::string errors_of(const std::string& command, const Files& files) {
  const Scratch folder;
  const Outcome outcome = run({"tilewire-server", command, write_files(folder, files)});
  return outcome.out + outcome.err;
}

std::map<std::string, NameSet> bound_classes() {
  std::map<std::string, NameSet> classes;
  const std::string toml = "map = 'map.tmx'\ngravity = [0, 20]\ntiles.wall = {}" +
                           replaced(replaced(hero_game, "size = [24, 16]", ""), R"(["coin"])",
                                    "['wall'], weapons = [{ button = 'dash', ray = 9, cooldown = 1 }]");
  const std::string map = tmx({"....", "####"}, R"(<objectgroup><object id="1" x="1" y="1"/></objectgroup>)");
  Files files = with_rules(R"(function game.on_contact_begin(match, contact) match.state.contact = contact end
    function game.on_join_request(match, request) match.state.request = request end
    function game.on_ray(match, shot) match.state.shot = shot end
    function game.on_message(match, _, message) match.state.message = message match:send(message) end)",
                           toml + "leaderboards.best = {}");
  files["map.tmx"] = map;
  for (const auto& [name, value] : Files{{"Match", "match"},
                                         {"Body", "ada.body"},
                                         {"Player", "ada"},
                                         {"Level", "match.level"},
                                         {"Status", "match.status"},
                                         {"Vec2", "vec2(0, 0)"},
                                         {"Rect", "match.level.bounds"},
                                         {"Cell", "match.level:cell_at{1, 1}"},
                                         {"Input", "ada.body.input"},
                                         {"MapObject", "match:object(1)"},
                                         {"Contact", "match.state.contact"},
                                         {"Party", "match.state.contact.b"},
                                         {"RayShot", "match.state.shot"},
                                         {"Message", "match.state.message"},
                                         {"RayHit", "match:cast_ray({3.5, 0.5}, {3.5, 9})"},
                                         {"Joint", "ada.body.joints[1]"},
                                         {"JoinRequest", "match.state.request"},
                                         {"LeaderboardEntry", "match.state.entry"},
                                         {"Test", "t"},
                                         {"SentMessage", "t.messages[1]"}}) {
    files["names_test.lua"] =
        R"(return { function_ = function(t) local match, ada = t.match, t:join{ at = {1, 0.5} }
      t:input(ada, { move = {0, 1}, buttons = {"dash"} }) t:send(ada, {"hi"})
      match:submit_score("best", ada, 1) match:top("best", 1, function(top) match.state.entry = top[1] end)
      t:step(30)
      ada.body:add_joint{ type = "hinge" } return ()" +
        value + ")." + unknown + " end }";
    classes[name] = listed_in(errors_of("test", files));
  }

  classes["Game"] = listed_in(errors_of("check", with_rules("game." + unknown + " = 1")));
  classes["Game"].insert("rules");
  classes["Controller"] = listed_in(errors_of("check", with_controller("return { " + unknown + " = 1 }")));
  for (const auto& [name, value] : Files{{"DrivenBody", "body"},
                                         {"Ground", "body:ground()"},
                                         {"Surface", "body:surface()"},
                                         {"StepRayHit", "body:cast_ray({3.5, 0.5}, {3.5, 9})"},
                                         {"StepParty", "body:cast_ray({3.5, 0.5}, {3.5, 9}).party"},
                                         {"Touching", "body:touching()[1]"}}) {
    classes[name] = listed_in(
        errors_of("check", {{"game.toml", replaced(toml, "type = \"top-down\"", "script = 'move.lua'")},
                            {"map.tmx", map},
                            {"move.lua", "return { drive = function(body) local it = " + value +
                                             " return it and it." + unknown + " end }"}}));
  }
  classes["StepBody"] = listed_in(errors_of(
      "check",
      {{"game.toml",
        replaced(replaced(toml, "circle = 0.5", "circle = 0.5, veto = 'veto.lua'"), "tiles.wall = {}",
                 "tiles.wall = {}\nkinds.post.box = [9, 9]\nbodies = [{ kind = 'post', at = [2, 0] }]")},
       {"map.tmx", map},
       {"veto.lua", "return function(body) return body." + unknown + " end"}}));
  return classes;
}

TEST(LuaDefinitions, TheyAndTheReferenceHaveEveryNameOfTheBindings) {
  const std::map<std::string, NameSet> declared = declared_classes();
  const std::map<std::string, NameSet> bound = bound_classes();
  EXPECT_EQ(declared.size(), bound.size());
  const std::string page = content::read_file(source_file("docs/lua.md"));
  const NameSet documented = captures(page, R"([`.:](\w+))");
  for (const auto& [name, members] : bound) {
    EXPECT_EQ(declared.at(name), members) << name;
    for (const std::string& member : members)
      EXPECT_TRUE(documented.contains(member)) << name << "." << member;
  }
}

}  // namespace
}  // namespace tilewire::test

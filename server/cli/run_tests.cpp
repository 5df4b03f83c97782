// The `test` command. A test file returns a table of functions, and each runs in a new match.
#include <fmt/core.h>

#include <algorithm>

#include "cli/test_match.hpp"
#include "lua/error_text.hpp"
#include "script/libraries.hpp"
#include "text.hpp"

namespace tilewire::cli {
namespace {

using TestFile = content::LuaFiles::value_type;

void print_indented(const std::string& lines) {
  fmt::print("      {}\n", text::printable_lines(lines, "\n      "));
}

/// The names of the file's tests, in the order of their lines.
std::vector<std::string> tests_in(const TestFile& file, TestMatch& scratch) {
  std::vector<std::pair<int, std::string>> found;
  scratch.runtime().enter([&](lua::Call call) {
    lua::run_file(call, file.first, file.second);
    const lua::Argument table = call[-1];
    for (const std::string& name : lua_istable(call.lua, -1) ? lua::text_keys(call.lua, -1, lua::all_keys)
                                                             : std::vector<std::string>()) {
      lua_Debug function{};
      if (table.field(name.c_str()).type() == LUA_TFUNCTION && lua_getinfo(call.lua, ">S", &function) != 0)
        found.emplace_back(function.linedefined, name);
      lua_settop(call.lua, table.index());
    }
    if (found.empty()) {
      throw Error(lua::place_of_result({file.first, file.second.source}) +
                  ": a test file must return a table of functions, so end it with: return tests");
    }
  });
  std::ranges::sort(found);
  std::vector<std::string> names(found.size());
  std::ranges::transform(found, names.begin(), [](const auto& test) { return test.second; });
  return names;
}

class TestRun {
 public:
  TestRun(const LoadedGame& loaded, const TestOptions& options) : loaded_(&loaded), options_(&options) {}

  void run_file(const TestFile& file) {
    std::vector<std::string> names;
    try {
      TestMatch scratch(*loaded_, options_->seed, [](const std::string&) {});
      names = tests_in(file, scratch);
    } catch (const Error& failure) {
      report(file.first, {}, failure.what());
    }
    for (const std::string& name : names) {
      if ((file.first + ": " + name).find(options_->filter) != std::string::npos) run_test(file, name);
    }
  }

  int passed() const { return passed_; }
  int failed() const { return failed_; }

 private:
  void run_test(const TestFile& file, const std::string& name) {
    std::vector<std::string> printed;
    std::string error;
    try {
      TestMatch test(*loaded_, options_->seed, [&](const std::string& line) { printed.push_back(line); });
      test.runtime().enter([&](lua::Call call) {
        lua::run_file(call, file.first, file.second);
        call[-1].field(name.c_str());
        test.push_tester(call);
        lua_call(call.lua, 1, 0);
      });
    } catch (const Error& failure) {
      error = failure.what();
    }
    report(file.first + ": " + name, printed, error);
  }

  void report(const std::string& test, const std::vector<std::string>& printed, const std::string& error) {
    ++(error.empty() ? passed_ : failed_);
    fmt::print("{}  {}\n", error.empty() ? "ok  " : "FAIL", text::printable(test));
    for (const std::string& line : printed) print_indented(line);
    if (!error.empty()) print_indented(error);
  }

  const LoadedGame* loaded_;
  const TestOptions* options_;
  int passed_ = 0;
  int failed_ = 0;
};

}  // namespace

bool run_tests(const TestOptions& options, const Registry& registry) {
  const LoadedGame loaded = load(options.game, registry);
  const content::LuaFiles files = content::read_tests(loaded.game->file);
  if (files.empty())
    throw Error(fmt::format("{}: no file in its folder ends in _test.lua", loaded.game->file.string()));
  TestRun run(loaded, options);
  for (const TestFile& file : files) run.run_file(file);
  if (run.passed() + run.failed() == 0)
    throw Error(fmt::format("no test has \"{}\" in its name", options.filter));
  fmt::print("\n{} passed, {} failed\n", run.passed(), run.failed());
  return run.failed() == 0;
}

}  // namespace tilewire::cli

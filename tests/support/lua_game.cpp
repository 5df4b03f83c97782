#include "support/lua_game.hpp"

#include "content/io/files.hpp"

namespace tilewire::test {

std::vector<std::string> code_blocks(const std::string& page, const std::string& language) {
  const std::string text = content::read_file(source_file("docs/" + page));
  const std::string fence = "```" + language + "\n";
  std::vector<std::string> blocks;
  for (std::size_t start = text.find(fence); start != std::string::npos; start = text.find(fence, start)) {
    start += fence.size();
    blocks.push_back(text.substr(start, text.find("```", start) - start));
  }
  return blocks;
}

}  // namespace tilewire::test

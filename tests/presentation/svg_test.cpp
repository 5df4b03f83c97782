// The picture that `check --svg` draws.
#include "cli/svg.hpp"

#include "support/games.hpp"

namespace tilewire::test {
namespace {

std::string workshop_svg() {
  return cli::draw_svg(*content::load_game(source_file("tests/fixtures/workshop/game.toml")));
}

/// The element with this title, or "" unless the legend has a row with the same text.
std::string svg_group(const std::string& svg, const std::string& title) {
  const std::size_t start = svg.find("<title>" + title + "</title>");
  if (start == std::string::npos || !contains(svg, ">" + title + "</text>")) return "";
  return svg.substr(start, svg.find("</g>", start) - start);
}

TEST(Svg, SurfacesAndBreakableTilesHaveAPatternAndTheirKeysInTheLegend) {
  const std::string svg = workshop_svg();
  for (const char* title :
       {"ice (grip 0.125)", "mud (speed 0.5)", "ladder (sensor, climb)", "brick (removed by dart)"})
    EXPECT_TRUE(contains(svg_group(svg, title), "<path fill=\"url(#pattern-")) << title;
  EXPECT_TRUE(contains(svg_group(svg, "belt (push [-4, 0])"), "rotate(180)"));
  EXPECT_TRUE(contains(svg_group(svg, "walkway (push [2, 0])"), "rotate(0)"));
  EXPECT_TRUE(contains(svg_group(svg, "wall"), "<path"));
  EXPECT_FALSE(contains(svg_group(svg, "wall"), "pattern"));
}

TEST(Svg, JointsAreDrawnBetweenTheirEnds) {
  const std::string svg = workshop_svg();
  EXPECT_TRUE(contains(svg_group(svg, "rope"), "\"M8 4L8 1\""));
  EXPECT_TRUE(contains(svg_group(svg, "spring"), "\"M11 4L11.1 3.85L10.9 3.55"));
  EXPECT_TRUE(contains(svg_group(svg, "hinge"), "\"M14 2L14 2M13.9 2a0.1"));
  EXPECT_TRUE(contains(svg_group(svg, "slider"), "\"M17 3L17 3M16.9 2.9"));
  EXPECT_TRUE(contains(svg_group(svg, "weld"), "\"M8.5 4L8.5 4M8.4 3.9L8.6 4.1"));
}

TEST(Svg, PartsTurnWithTheirBody) {
  const std::string svg = workshop_svg();
  EXPECT_TRUE(contains(svg_group(svg, "boss.weakspot (sensor)"), "M13.6 6.7a0.4"));
  EXPECT_TRUE(contains(svg_group(svg, "boss.shield"), "13 9.2"));
}

TEST(Svg, BodiesOfOneKindHaveARowForEachSurface) {
  const std::string svg = cli::draw_svg(*game_of(R"(size = [9, 9]
kinds.belt = { box = [2, 1], body = "static", surface = { push = [1, 0] } }
bodies = [{ kind = "belt", at = [2, 2] }, { kind = "belt", at = [6, 6], surface = { push = [0, 1] } }])"));
  EXPECT_TRUE(contains(svg_group(svg, "belt (push [1, 0])"), "rotate(0)"));
  EXPECT_TRUE(contains(svg_group(svg, "belt (push [0, 1])"), "rotate(90)"));
}

TEST(Svg, NamesStayText) {
  const std::string svg = cli::draw_svg(*game_of(R"(size = [9, 9]
kinds."<i>" = { circle = 1, parts = [{ name = "<b>&", circle = 1 }] }
bodies = [{ kind = "<i>", at = [2, 2] }])"));
  EXPECT_NE(svg_group(svg, "&#60;i&#62;.&#60;b&#62;&#38;"), "");
  EXPECT_FALSE(contains(svg, "<b>"));
}

}  // namespace
}  // namespace tilewire::test

// Tiled files as people save them, and as accidents leave them.
#include <fmt/core.h>
#include <zlib.h>

#include "content/io/files.hpp"
#include "content/tiled/map.hpp"
#include "net/codec/compression.hpp"
#include "net/crypto/crypto.hpp"
#include "support/games.hpp"

namespace tilewire::test {
namespace {

std::string deflated(std::string bytes, bool gzip) {
  std::string packed(bytes.size() / 100 + 100, '\0');
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + (gzip ? 16 : 0), 8, Z_DEFAULT_STRATEGY);
  stream.next_in = net::as_unsigned(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = net::as_unsigned(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string map_of(const std::string& content, const std::string& size = R"(width="2" height="1")") {
  return fmt::format("<map orientation=\"orthogonal\" {} tilewidth=\"16\" tileheight=\"16\">\n{}\n</map>",
                     size, content);
}

std::string data(const std::string& attributes, const std::string& text) {
  return fmt::format("<layer name=\"a\"><data {}>{}</data></layer>", attributes, text);
}

class TiledFiles : public testing::Test {
 protected:
  GamePtr load(const std::string& map, const std::string& game = "") const {
    return content::load_game(scratch.write("game.toml", fmt::format("map = '{}'\n{}", map, game)));
  }

  std::string refusal(const std::string& name, const std::string& text) const {
    return error_of([&] { content::tiled::read_map(scratch.write(name, text)); });
  }

  Scratch scratch;
};

TEST_F(TiledFiles, EveryDataEncodingGivesTheSameCells) {
  const std::string raw("\x01\x01\0\0\x02\0\0\x80", 8);
  for (const std::string& layer :
       {data(R"(encoding="csv")", "\r\n257,\r\n2147483650\r\n"),
        data("", R"(<tile gid="257"/><tile gid="2147483650"/>)"),
        data(R"(encoding="base64")", "\n " + base64(raw) + "\n"),
        data(R"(encoding="base64" compression="zlib")", base64(deflated(raw, false))),
        data(R"(encoding="base64" compression="gzip")", base64(deflated(raw, true))),
        data(R"(encoding="base64" compression="zstd")", base64(net::compress(raw)))}) {
    scratch.write("map.tmx", map_of(layer));
    EXPECT_EQ(load("map.tmx")->def().map.layers.at(0).gids, (std::vector<sim::Gid>{257, 0x80000002}))
        << layer;
  }
}

TEST_F(TiledFiles, JsonMayWriteAGidWithADecimalPoint) {
  scratch.write("map.json",
                R"({"orientation":"orthogonal","width":2.0,"height":1,"tilewidth":8,"tileheight":8,
      "layers":[{"type":"tilelayer","data":[257.0,2147483650.0]}]})");
  EXPECT_EQ(load("map.json")->def().map.layers.at(0).gids, (std::vector<sim::Gid>{257, 0x80000002}));
}

TEST_F(TiledFiles, ATmxMapAndItsJsonExportGiveTheSameWorld) {
  // The second is what `tiled --export-map` writes for the first.
  const std::string game =
      "tiles.wall = {}\nkinds.thing = { body = 'static', objects = { layers = ['things'] } }";
  const GamePtr from_tmx = load(source_file("tests/fixtures/everything.tmx"), game);
  const GamePtr from_json = load(source_file("tests/fixtures/everything.json"), game);
  EXPECT_EQ(net::to_hex(from_tmx->hash), net::to_hex(from_json->hash));
  ASSERT_EQ(from_tmx->placements.size(), 5U);
  ASSERT_EQ(from_json->placements.size(), 5U);
  for (std::size_t i = 0; i < 5; ++i) {
    EXPECT_EQ(from_tmx->placements[i].motion, from_json->placements[i].motion);
    EXPECT_EQ(from_tmx->objects[i].properties, from_json->objects[i].properties);
  }
  EXPECT_EQ(from_json->class_usage.at(0).tiles, 4U);
}

TEST_F(TiledFiles, MarksLineEndsBackslashesAccentsAndLetterCaseDoNotMatter) {
  const std::string mark = "\xEF\xBB\xBF";
  scratch.write("Art/Tuiles été.TSX", mark +
                                          "<tileset tilewidth=\"16\" tileheight=\"16\">\r\n<image "
                                          "source=\"gone.png\"/>\r\n<tile id=\"0\" type=\"mür\"/></tileset>");
  scratch.write("maps/地図.tmx",
                mark + map_of("<tileset firstgid=\"1\" source=\"..\\art\\tuiles été.tsx\"/>\r\n" +
                              data(R"(encoding="csv")", "1,0")));
  const GamePtr game =
      content::load_game(scratch.write("game.toml", mark + "map = 'MAPS\\地図.tmx'\r\n[tiles.'mür']\r\n"));
  EXPECT_EQ(game->class_usage.at(0).tiles, 1U);
  EXPECT_TRUE(game->warnings.empty());
}

TEST_F(TiledFiles, OnlyImagesThatTheMapNamesAndThatAreImagesReachClients) {
  const std::string picture = "\x89PNG\r\n\x1a\n" + std::string(20, 'p');
  scratch.write("named.png", picture);
  scratch.write("unnamed.png", picture + "other");
  scratch.write("secret.png", "BM is how this private text starts");
  scratch.write(
      "map.tmx",
      map_of(
          R"(<tileset firstgid="1"><image source="named.png"/></tileset><tileset firstgid="5"><image source="named.png"/></tileset>
      <tileset firstgid="9"><image source="secret.png"/></tileset><tileset firstgid="20"><image source="game.toml"/></tileset>
      <tileset firstgid="30"><image source="."/></tileset>)"));
  const GamePtr game = load("map.tmx");
  EXPECT_EQ(game->def().map.images, std::vector{picture});
  EXPECT_EQ(game->images_left_out.size(), 3U);
}

TEST_F(TiledFiles, AnEmbeddedImageReachesClientsOrIsLeftOutWithItsPlace) {
  const std::string picture = "\x89PNG\r\n\x1a\n" + std::string(20, 'p');
  const auto image = [](const std::string& data) {
    return R"(<image format="png"><data encoding="base64"> )" + data + " </data></image>";
  };
  scratch.write("set.tsj", R"({"image":"data:image/png;base64,)" + base64(picture + "3") + "\"}");
  scratch.write(
      "map.tmx",
      map_of(fmt::format(
          R"(<tileset firstgid="1">{}</tileset><tileset firstgid="5"><tile id="0">{}</tile></tileset>
      <tileset firstgid="9" source="set.tsj"/><tileset firstgid="20">{}</tileset>)",
          image(base64(picture + "1")), image(base64(picture + "2")), image("!"))));
  const GamePtr game = load("map.tmx");
  EXPECT_EQ(game->def().map.images, (std::vector{picture + "1", picture + "2", picture + "3"}));
  EXPECT_EQ(game->images_left_out,
            std::vector{scratch.path("map.tmx") + ":3: the embedded image is not Base64"});
}

TEST_F(TiledFiles, EachFaultNamesItsFileAndItsPlace) {
  scratch.write("loop.tx", "<template>\n<object template=\"loop.tx\"/></template>");
  const std::string zeros(std::size_t{32} << 20, '\0');
  std::string nested;
  for (int depth = 0; depth < 100; ++depth) nested = "<group>" + nested + "</group>";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "map.tmx:1: the file is empty"},
      {"GIF89a", "map.tmx:1: this is neither XML nor JSON"},
      {"<tileset/>", "map.tmx:1: this is a tileset, not a Tiled map"},
      {R"(<map orientation="hexagonal"/>)", "map.tmx:1: in <map>, the orientation is hexagonal"},
      {map_of("", R"(width="nan" height="1")"), R"(map.tmx:1: in <map>, "width" is "nan")"},
      {map_of(R"(<tileset firstgid="1" source="gone.tsx"/>)"),
       "gone.tsx: there is no such file (the tileset that " + scratch.path("map.tmx:2")},
      {map_of(R"(<objectgroup><object template="loop.tx"/></objectgroup>)"),
       "loop.tx:2: in <object>, a template refers to a template"},
      {map_of(data(R"(encoding="csv")", "1")),
       "map.tmx:2: in <data>, the data has only 1 of the layer's 2 cells"},
      {map_of(data(R"(encoding="csv")", "1,-1")), "map.tmx:2: in <data>, cell 1 is not a gid"},
      {map_of(data(R"(encoding="base64")", "!!")), "map.tmx:2: in <data>, the data is not Base64"},
      {map_of(data(R"(encoding="base64" compression="zlib")", base64(deflated(zeros, false)))),
       "map.tmx:2: in <data>, the zlib data is damaged, or inflates past"},
      {map_of(data(R"(encoding="base64" compression="zstd")", base64(net::compress(zeros)))),
       "map.tmx:2: in <data>, the zstd data is damaged, or inflates past"},
      {map_of(data("", ""), R"(width="8000" height="8000")"),
       "map.tmx:2: in <layer>, the map is over the limit of 16777216 cells"},
      {map_of(nested), "map.tmx:2: in <group>, elements nest more than 64 deep"},
      {"{\n\"width\": 1,", "map.tmx:2: this is not well-formed JSON"},
      {"{\"a\":" + std::string(100000, '['), "map.tmx:1: values nest more than"},
      {R"({"orientation":"orthogonal","width":1,"height":1,"tilewidth":1,"tileheight":1,"layers":[{"type":"tilelayer","data":["x"]}]})",
       "map.tmx#/layers/0: in <data>, cell 0 is not a gid"}};
  for (const auto& [text, message] : cases) EXPECT_TRUE(contains(refusal("map.tmx", text), message));
}

TEST_F(TiledFiles, AMapThatIsCutAnywhereIsRefusedWithItsName) {
  for (const std::string name : {"everything.tmx", "everything.json"}) {
    const std::string whole = content::read_file(source_file("tests/fixtures/" + name));
    for (std::size_t size = 0; size + 3 < whole.size(); size += 13)
      ASSERT_TRUE(contains(refusal(name, whole.substr(0, size)), name + ":"));
  }
}

}  // namespace
}  // namespace tilewire::test

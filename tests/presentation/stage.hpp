// A folder with images, sounds and a map, for the tests of how a game looks and sounds.
#pragma once

#include "support/rig.hpp"
#include "tilewire/art.hpp"
#include "viewer/gallery.hpp"

namespace tilewire::test {

/// The beginning of a WAV file, followed by a mark that tells it from others.
inline std::string wave(const std::string& mark) { return "RIFF....WAVEfmt " + mark; }

/// The place of a tile in the tileset "sheet", whose first gid is 1.
inline Rect sheet_tile(int id) { return {16.0F * static_cast<float>(id), 0, 16, 16}; }

class Stage {
 public:
  /// The map is 12 by 8, with cells of 16 pixels. In the tileset "sheet", tile 0 is a wall, tile 1 is a
  /// ledge, and tile 5 shows tile 6 for 100 ms and then tile 7 for 300 ms.
  explicit Stage(const std::string& layers = "", const std::string& attributes = "") {
    scratch.write("sheet.bmp", sheet(std::vector(8, tile_quarters), 16, 16, 0));
    scratch.write("sky.bmp", sheet({sprite_quarters}, 48, 32, 0));
    for (const std::string name : {"shot", "boom", "horn"}) scratch.write(name + ".wav", wave(name));
    scratch.write("stage.tmx",
                  R"(<map orientation="orthogonal" width="12" height="8" tilewidth="16" tileheight="16" )" +
                      attributes + R"(>
 <tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" columns="8">
  <image source="sheet.bmp" width="128" height="16" trans="ff00ff"/>
  <tile id="0" type="wall"/><tile id="1" type="ledge"/>
  <tile id="5"><animation><frame tileid="6" duration="100"/><frame tileid="7" duration="300"/></animation></tile>
 </tileset>)" + layers +
                      "</map>");
  }

  /// A tile layer. Each digit of a row is a gid, and missing cells are empty.
  static std::string layer(const std::string& attributes, Rows rows = {}) {
    rows.resize(8);
    std::string cells;
    for (std::string& row : rows) {
      row.resize(12, '.');
      for (const char cell : row) cells.append(cells.empty() ? "" : ",").append(1, cell == '.' ? '0' : cell);
    }
    return "<layer " + attributes + "><data encoding=\"csv\">" + cells + "</data></layer>";
  }

  GamePtr game(const std::string& toml = "") const {
    return content::load_game(scratch.write("game.toml", "map = 'stage.tmx'\n" + toml));
  }

  Scratch scratch;
};

/// A client that has joined a game.
struct Onlooker {
  explicit Onlooker(const GamePtr& game, const ClientOptions& options = {})
      : rig(game), remote(rig.join({}, options)), client(remote.client), art(client) {
    rig.run(0.5s);
  }

  const BodyView& body(std::string_view kind) const {
    const auto found = std::ranges::find(client.bodies(), kind, &BodyView::kind);
    if (found == client.bodies().end()) throw Error("no body of this kind is drawn");
    return *found;
  }
  Picture sprite(std::string_view kind) const { return art.sprite(body(kind)).value(); }

  Rig rig;
  Remote& remote;
  Client& client;
  Art art;
};

/// Ends the rig's match, and returns its recording.
inline std::string finish_recording(Rig& rig) {
  rig.lobby().end_match(rig.lobby().directory().find("match-1"), {net::Reason::match_ended});
  rig.run(1s);
  return rig.recording;
}

}  // namespace tilewire::test

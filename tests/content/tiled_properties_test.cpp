// The custom properties of Tiled objects: overrides, lists, references, and the classes of a project.
#include <fmt/core.h>

#include "support/match_fixture.hpp"

namespace tilewire::test {
namespace {

std::string xml_property(const std::string& name, const std::string& value,
                         const std::string& type = "string") {
  return fmt::format(R"(<property name="{}" type="{}" value="{}"/>)", name, type, value);
}

/// An object of one tile, at (id, 1).
std::string xml_object(int id, const std::string& type, const std::string& properties = "") {
  return fmt::format(
      R"(<object id="{}" type="{}" x="{}" y="16" width="16" height="16"><properties>{}</properties></object>)",
      id, type, id * 16, properties);
}

const char* const xml_route = R"(<object id="9" name="route"><polyline points="0,0 32,0"/></object>)";

class TiledProperties : public testing::Test {
 protected:
  Match& load_file(const std::string& map, const std::string& toml) {
    game = content::load_game(scratch.write("game.toml", fmt::format("map = '{}'\n{}", map, toml)));
    return fixture.emplace(game).match();
  }

  Match& load(const std::string& objects, const std::string& toml, const std::string& more = "") {
    scratch.write(
        "maps/map.tmx",
        fmt::format(
            R"(<map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16">{}<objectgroup name="things">{}</objectgroup></map>)",
            more, objects));
    return load_file("maps/map.tmx", toml);
  }

  /// Loads a JSON map with one object of the class "thing".
  Match& load_json(const std::string& properties, const std::string& toml) {
    scratch.write("map.tmj",
                  R"({"orientation":"orthogonal","width":9,"height":9,"tilewidth":16,"tileheight":16,
        "layers":[{"type":"objectgroup","objects":[{"id":1,"type":"thing","width":16,"height":16,"properties":[)" +
                      properties + "]}]}]}");
    return load_file("map.tmj", toml);
  }

  void write_project(const std::string& name, const std::string& types) const {
    scratch.write(name, R"({"propertyTypes":[)" + types + "]}");
  }

  const sim::Kind& kind(std::size_t placement = 0) const {
    return game->def().kinds[game->placements.at(placement).kind];
  }
  const Values& properties(std::size_t object = 0) const { return game->objects.at(object).properties; }

  Scratch scratch;
  GamePtr game;
  std::optional<MatchFixture> fixture;
};

TEST_F(TiledProperties, OneThatCannotBeReadAsItsKeyIsTheGamesOwnWithOneWarningForEachName) {
  const std::string tileset =
      R"(<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0" type="thing"><properties>)" +
      xml_property("collides", "true", "bool") + "</properties></tile></tileset>";
  const std::string stone = xml_property("sprite", "stone.png") + xml_property("friction", "0.5", "float");
  load(R"(<object gid="1" x="0" y="16"/><object gid="1" x="0" y="64"/>)" + xml_object(3, "thing", stone) +
           xml_object(5, "thing", stone),
       "kinds.thing = { body = 'static' }", tileset);
  ASSERT_EQ(game->placements.size(), 4U);
  EXPECT_EQ(kind(0).filter, game->def().kinds[0].filter);
  EXPECT_EQ(kind(2).material.friction, 0.5F);
  EXPECT_EQ(number_in(properties(0), "collides"), 1);
  EXPECT_EQ(text_in(properties(2), "sprite"), "stone.png");
  ASSERT_EQ(game->warnings.size(), 2U);
  EXPECT_TRUE(contains(game->warnings[0], R"(map.tmx:1: the property "collides" cannot be read)"));
  EXPECT_TRUE(contains(game->warnings[1], R"((in 2 objects): "sprite" must be a whole number)"));
}

TEST_F(TiledProperties, AnyKeyMayClashAndTheOtherPropertiesStillOverride) {
  const std::string needed = xml_property("body", "kinematic") + xml_property("path", "9", "object");
  for (const auto& [name, value] :
       std::vector<std::pair<std::string, std::string>>{{"tag", "door"},
                                                        {"team", "pirates"},
                                                        {"velocity", "fast"},
                                                        {"velocity", "[1, 0]"},
                                                        {"category", "weapon"},
                                                        {"box", "wooden"},
                                                        {"mass", "-1"},
                                                        {"veto", "never"},
                                                        {"move", "left"},
                                                        {"move.type", "fly"},
                                                        {"values", "1"},
                                                        {"path.colour", "red"},
                                                        {"sensor", "true"},
                                                        {"weapons", "sword, bow"},
                                                        {"text", std::string(500, 'a')}}) {
    SCOPED_TRACE(name);
    load(xml_object(1, "thing", needed + xml_property(name, value)) + xml_route,
         "kinds.thing = { friction = 1, values = { text = '' } }");
    EXPECT_TRUE(kind().path && kind().type == BodyType::kinematic);
    ASSERT_EQ(game->warnings.size(), 1U);
    EXPECT_TRUE(contains(game->warnings[0], fmt::format("the property \"{}\"", name)));
  }
  load(xml_object(1, "thing", xml_property("move.speed", "fast") + xml_property("move.drag", "2")),
       "kinds.thing = { move = { type = 'top-down' } }");
  EXPECT_EQ(kind().move->settings.size(), 1U);
  load(xml_object(1, "spawn", xml_property("team", "2", "int") + xml_property("angle", "90")), "");
  EXPECT_EQ(std::tuple(game->spawns.at(0).angle, game->warnings.size()), std::tuple(90, 1U));
}

TEST_F(TiledProperties, AFaultThatIsNotInThePropertiesIsStillRefused) {
  EXPECT_TRUE(
      contains(error_of([&] {
                 load(xml_object(1, "thing", xml_property("sprite", "a.png") + xml_property("mass", "2")),
                      "kinds.thing = { body = 'kinematic', path = { speed = 1 } }");
               }),
               R"(needs "points" or "polyline")"));
}

TEST_F(TiledProperties, AValueThatTheKindGivesAsTextStaysTextAndABoolIsZeroOrOne) {
  const std::string toml = "kinds.thing = { values = { text = '', open = false, count = 0 } }";
  for (const std::string text :
       {"Hello, traveller", "1 # of 3", "42", "true", "[1, 2]", "'Hi,' she said", "'a' # b"}) {
    EXPECT_EQ(load(xml_object(1, "thing", xml_property("text", text)), toml).bodies().at(0).text("text"),
              text);
    EXPECT_EQ(
        load_json(R"({"name":"values.text","value":")" + text + "\"}", toml).bodies().at(0).text("text"),
        text);
  }
  load(xml_object(1, "thing",
                  xml_property("text", "7", "int") + xml_property("open", "true", "bool") +
                      xml_property("count", "3")) +
           xml_object(3, "thing", xml_property("text", "'in, quotes'") + xml_property("count", "many, many")),
       toml);
  EXPECT_EQ(kind(0).values, (Values{{"text", "7"}, {"open", 1.0}, {"count", 3.0}}));
  EXPECT_EQ(kind(1).values, (Values{{"text", "in, quotes"}, {"open", 0.0}, {"count", "many, many"}}));
  EXPECT_TRUE(game->warnings.empty());
}

TEST_F(TiledProperties, ListsAreReadAlikeFromXmlAndJson) {
  const std::string toml = "buttons = ['fire']\nkinds.thing = {}";
  const auto expect_lists = [&](Match& match) {
    EXPECT_EQ(match.bodies().at(0).velocity(), (Vec2{3, 0}));
    EXPECT_EQ(kind().outline, (Rect{0, 0, 2, 1}));
    EXPECT_EQ(kind().weapons.at(0).ray, 5);
    EXPECT_EQ(std::tuple(number_in(properties(), "polygon"), number_in(properties(), "polygon.1.0"),
                         text_in(properties(), "weapons.0.button")),
              std::tuple(3, 2, "fire"));
    EXPECT_TRUE(game->warnings.empty());
  };
  const auto xml_pair = [](int x, int y) {
    return fmt::format(R"(<item type="float" value="{}"/><item type="int" value="{}"/>)", x, y);
  };
  expect_lists(load(xml_object(1, "thing",
                               fmt::format(
                                   R"(<property name="velocity" type="list">{}</property>
         <property name="polygon" type="list"><item type="list">{}</item><item type="list">{}</item><item type="list">{}</item></property>
         <property name="weapons" type="list"><item type="class" propertytype="Gun"><properties>{}</properties></item></property>)",
                                   xml_pair(3, 0), xml_pair(0, 0), xml_pair(2, 0), xml_pair(0, 1),
                                   xml_property("button", "fire") + xml_property("cooldown", "1", "int") +
                                       xml_property("ray", "5", "int"))),
                    toml));
  const auto json_pair = [](int x, int y) {
    return fmt::format(R"("type":"list","value":[{{"type":"float","value":{}}},{{"type":"int","value":{}}}])",
                       x, y);
  };
  expect_lists(load_json(
      fmt::format(
          R"({{"name":"velocity",{}}},{{"name":"polygon","type":"list","value":[{{{}}},{{{}}},{{{}}}]}},
         {{"name":"weapons","type":"list","value":[{{"type":"class","propertytype":"Gun","value":{{"button":"fire","cooldown":1,"ray":5}}}}]}})",
          json_pair(3, 0), json_pair(0, 0), json_pair(2, 0), json_pair(0, 1)),
      toml));
}

TEST_F(TiledProperties, AnUnsetReferenceMeansNone) {
  const std::string unset = xml_property("path", "0", "object") + xml_property("tag", "0", "object");
  for (const char* keys :
       {"body = 'static'", "body = 'kinematic'", "body = 'kinematic', path = { speed = 1 }"}) {
    const std::string toml = fmt::format("kinds.thing = {{ {} }}", keys);
    load(xml_object(1, "thing", unset), toml);
    EXPECT_TRUE(!kind().path && !game->placements[0].tag && game->warnings.empty()) << keys;
    for (const char* path :
         {R"("type":"object","value":0)", R"("type":"class","value":{"polyline":0,"speed":2})"}) {
      load_json(fmt::format(R"({{"name":"path",{}}})", path), toml);
      EXPECT_TRUE(!kind().path && game->warnings.empty()) << keys << path;
    }
  }
  load(xml_object(1, "thing", unset) + xml_route, "kinds.thing = { body = 'kinematic', path = 'route' }");
  EXPECT_TRUE(kind().path);
}

TEST_F(TiledProperties, AModeFollowsAReferenceToTheObjectAndToItsBodyInEachRound) {
  Match& match =
      load(xml_object(1, "lever", xml_property("opens", "4", "object")) + xml_object(4, "door") + xml_route,
           "kinds.lever = {}\nkinds.door = {}\nround = { result = 0.1 }\nmin_players = 0");
  const auto id =
      static_cast<std::int64_t>(number_in(match.bodies("lever").at(0).object()->properties, "opens"));
  const MapObject* door = match.object(id);
  ASSERT_NE(door, nullptr);
  EXPECT_EQ(std::tuple(door->id, door->type), std::tuple(4, "door"));
  fixture->run(2);
  EXPECT_EQ(match.body_of(*door), match.bodies("door").at(0));
  EXPECT_EQ(match.body_of(match.objects("door").at(0)), match.bodies("door").at(0));
  match.remove(match.bodies("door").at(0));
  EXPECT_FALSE(match.body_of(*door));
  match.end_round(Team::none);
  fixture->run(30);
  EXPECT_EQ(match.body_of(*door), match.bodies("door").at(0));
  EXPECT_FALSE(match.body_of(*match.object(9)));
  EXPECT_TRUE(match.object(0) == nullptr && match.object(77) == nullptr);
}

TEST_F(TiledProperties, TheNearestProjectSuppliesTheMembersOfClasses) {
  const auto crate = [](int health) {
    return fmt::format(
        R"({{"name":"crate","type":"class","useAs":["object"],"members":[{{"name":"health","type":"int","value":{}}}]}})",
        health);
  };
  const auto health = [&](const std::string& own = "") {
    return load(xml_object(1, "crate", own), "kinds.crate = { values = { health = 1 } }")
        .bodies()
        .at(0)
        .number("health");
  };
  write_project("far.tiled-project", crate(9));
  EXPECT_EQ(health(), 9);
  EXPECT_EQ(health(xml_property("health", "2", "int")), 2);
  write_project("maps/near.tiled-project", crate(5));
  EXPECT_EQ(health(), 5);
  scratch.write("maps/near.tiled-project", "{");
  EXPECT_EQ(health(), 1);
  EXPECT_TRUE(contains(game->warnings.at(0), "near.tiled-project:1: this is not well-formed JSON"));
}

TEST_F(TiledProperties, TilesTilesetsLayersAndGroupsGetTheMembersOfAClassThatIsForThem) {
  const auto solid = [&](const std::string& tileset, const std::string& tile, const std::string& group,
                         const std::string& layer) {
    load("", "tiles.wall = { property = 'solid' }",
         fmt::format(
             R"(<tileset firstgid="1" class="{}"><tile id="0" type="{}"/></tileset>
           <group class="{}"><layer class="{}" width="1" height="1"><data encoding="csv">1</data></layer></group>)",
             tileset, tile, group, layer));
    return game->class_usage.at(0).tiles == 1;
  };
  for (const std::string use : {"tileset", "tile", "layer"}) {
    write_project("a.tiled-project", R"({"name":"Brick","type":"class","useAs":[")" + use +
                                         R"("],"members":[{"name":"solid","type":"bool","value":true}]})");
    EXPECT_EQ(solid("Brick", "", "", ""), use == "tileset");
    EXPECT_EQ(solid("", "Brick", "", ""), use == "tile");
    EXPECT_EQ(solid("", "", "Brick", ""), use == "layer");
    EXPECT_EQ(solid("", "", "", "Brick"), use == "layer");
  }
}

TEST_F(TiledProperties, NestedClassesGiveTheirDefaultsBelowTheTileTheTemplateAndTheObject) {
  write_project("a.tiled-project", R"(
    {"name":"Mood","type":"enum","values":["calm"]},
    {"name":"thing","type":"class","members":[{"name":"a","type":"int","value":1},{"name":"b","type":"int","value":1},
      {"name":"c","type":"int","value":1},{"name":"stats","type":"class","propertyType":"Stats","value":{"speed":7}}]},
    {"name":"Stats","type":"class","useAs":["property"],"members":[{"name":"speed","type":"int","value":2},
      {"name":"armour","type":"int","value":3},{"name":"loop","type":"class","propertyType":"Stats","value":{}}]})");
  scratch.write("maps/a.tx", R"(<template><object gid="1"><properties>)" + xml_property("c", "3", "int") +
                                 "</properties></object></template>");
  load(R"(<object template="a.tx"><properties><property name="spare" type="class" propertytype="Stats"/>
          <property name="stats" type="class" propertytype="Stats"><properties>)" +
           xml_property("armour", "4", "int") + "</properties></property></properties></object>",
       "",
       R"(<tileset firstgid="1"><tile id="0" type="thing"><properties>)" + xml_property("b", "2", "int") +
           xml_property("c", "2", "int") + "</properties></tile></tileset>");
  EXPECT_EQ(properties(), (Values{{"a", 1.0},
                                  {"b", 2.0},
                                  {"c", 3.0},
                                  {"stats.speed", 7.0},
                                  {"stats.armour", 4.0},
                                  {"spare.speed", 2.0},
                                  {"spare.armour", 3.0}}));
  load_json(
      R"({"name":"all","type":"list","value":[{"type":"class","propertytype":"Stats","value":{"speed":5}}]})",
      "");
  EXPECT_EQ(std::tuple(number_in(properties(), "all.0.speed"), number_in(properties(), "all.0.armour")),
            std::tuple(5, 3));
}

TEST_F(TiledProperties, ClassesThatGrowWithoutBoundAreRefused) {
  std::string types =
      fmt::format(R"({{"name":"c40","type":"class","members":[{{"name":"a","value":"{}"}}]}})",
                  std::string(1 << 20, 'a'));
  for (int i = 0; i < 40; ++i) {
    types += fmt::format(
        R"(,{{"name":"c{0}","type":"class","members":[{{"name":"a","type":"class","propertyType":"c{1}"}},
                           {{"name":"b","type":"class","propertyType":"c{1}"}}]}})",
        i, i + 1);
  }
  write_project("a.tiled-project", types);
  EXPECT_TRUE(contains(error_of([&] { load(xml_object(1, "c0"), ""); }), "take more than 134217728 bytes"));
}

TEST_F(TiledProperties, AClassThatIsANearMissGetsOneWarning) {
  load(xml_object(1, "kye") + xml_object(2, "kye") + xml_object(3, "Spawn") + xml_object(4, "tree") +
           xml_object(5, "key") + xml_object(6, ""),
       "kinds.key = { circle = 1 }\ntiles.wall = {}",
       R"(<tileset firstgid="1"><tile id="0" type="wall"/><tile id="1" type="wal"/></tileset>
          <layer width="2" height="1"><data encoding="csv">1,2</data></layer>)");
  ASSERT_EQ(game->warnings.size(), 3U);
  EXPECT_TRUE(contains(game->warnings[0], R"(the tile class "wal"; did you mean "wall"?)"));
  EXPECT_TRUE(contains(game->warnings[1], R"(the object class "Spawn"; did you mean "spawn"?)"));
  EXPECT_TRUE(
      contains(game->warnings[2],
               R"(map.tmx:2: the game file does not use the object class "kye"; did you mean "key"?)"));
}

}  // namespace
}  // namespace tilewire::test

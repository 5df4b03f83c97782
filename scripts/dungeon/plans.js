// The plans of the dungeon's maps. Each character stands for 2 by 2 tiles.
//
//   # wall   . floor   ~ ice   % water or lava   : kerb   , carpet   * brazier   _ plate   @ start
//   s spider   b bat   o slime   e eye   + potion   = shells
//
// A capital letter is a task. `tasks` has the class, the goal and the hint for A, for B, and so on.

export const crypt = {
  name: "crypt",
  colours: {
    floor: [0x2e2a3d, 0x3f3a50, 0x4a455c],
    brick: [0x33283a, 0x5c4a58, 0x7d6670, 0x9c8484],
    top: [0x1c1829, 0x252036, 0x5c5470, 0x8d84a1],
    pit: [0x0f2438, 0x17455c, 0x1d5870, 0x4fa3b0],
    growth: 0x456b4a,
  },
  tasks: [
    ["key", "Find the key", "The key lies to the east. The sword is free, but shells run out."],
    ["door", "Unlock the door", "That key fits the door in the hall of pillars."],
    ["crate", "Crates onto plates", "Push each crate onto a plate."],
    ["gate"],
    ["nest", "Smash the nests", "The gate is open. Spiders will come until their nests are smashed."],
    ["gate"],
    ["key", "Find the key", "Go south through the tombs. The next key lies on ice."],
    ["door", "Unlock the door", "The door is east of the ice."],
    ["nest", "Smash the nests", "More nests! Keep together."],
    ["gate"],
    ["stairs", "Take the stairs", "The stairs are to the north."],
  ],
  plan: `
###########################################
#.............#.......s.....#..b..%%%..b.=#
#..*.......*..#..#...#...#..#.....%%%.....#
#.............#.....s....s..#..s..%%%..A..#
#.,,@,,,,,,,,,,,,,,,,,,.......s...%%%.b...#
#.............#..#...#.s.#..#.....%%%%%..%#
#..*.......*..#.........s...#..b.......o..#
#............=#+............#......s.....+#
#####################B#####################
#+....s......=#:::::::::::::#%%%..*.*..%%%#
#..E.......s..#:.b.......b.:#%%e...K...e%%#
#.....###.....#:.._.....C..:#%%...,,,...%%#
#..s..###.....D:.....o.....:#..b..,,,..b..#
#.............#:.._.....C..:#..o..,,,..o..#
#..E.....s..E.#:.....s.....:#.....,,,.....#
#.............#:::::::::::::#=....,,,....+#
##F################################J#######
#...#..s..#..+#~~~~~~b~~~~~~#=..........I.#
#...#.....#...#~~#~~~~~~~#~e#....s...s....#
#.o.#..#..#.o..~~~~~s~~~~~~~#...##...##...#
#...#..#..s...#~~~~~~G~~s~~~H......o....I.#
#......#..#####~b~~~~~~~~~~~#...##...##...#
#..s...#.....e#~~#~~~s~~~#~e#....s...e....#
#=...o.#..s..=#~~~~~~~~b~~~~#+..........I.#
###########################################`,
};

export const keep = {
  name: "keep",
  colours: {
    floor: [0x26314a, 0x36445f, 0x41516e],
    brick: [0x26304f, 0x435a82, 0x6482a8, 0x8fb0cc],
    top: [0x151b2e, 0x1d2640, 0x62799e, 0xc2dcee],
    pit: [0x591420, 0xc23a22, 0xe8632a, 0xffcf4d],
    growth: 0x8fb0cc,
  },
  tasks: [
    ["nest", "Smash the nests", "The frozen keep. Its first nests are across the ice, to the east."],
    ["gate"],
    ["key", "Find the key", "The gate to the north is open. Shots fly over lava, and so do bats."],
    ["door", "Unlock the door", "The door is in the north wall."],
    ["crate", "Crates onto plates", "Three crates open the way to the queen."],
    ["gate"],
    ["boss", "Slay the queen", "The queen is to the west. Only her glowing tail is soft, so get behind her!"],
  ],
  plan: `
###########################################
#+....................=#=...#:::::::::::::#
#...*..............*...#.*..#:.b...E...._:#
#......~~~~~~~~~~......#....#:......o....:#
#.....~~~~~~~~~~~~.....#....#:._...E...s.:#
#.....~~~,,,,,,~~~.....#....F:....s......:#
#.....~~~,,,,,,~~~.....#....#:.b...E...._:#
#.....~~~,,G,,,~~~..........#:::::::::::::#
#.....~~~,,,,,,~~~.....#....##D############
#.....~~~,,,,,,~~~.....#....#....%%%e..C.=#
#.....~~~~~~~~~~~~.....#.*.+#.o..%%%...b..#
#......~~~~~~~~~~......######....%%%%%%..o#
#...*..............*...######.b....e.%%...#
#=....................+######..s.....%%.b.#
#############################%%%%..s......#
#############################+......o....e#
###################################B#######
#........#~~~~~s~~~~#~~~~~e~#=.......s..A.#
#.*....*.#~~#~~~~#~~#~~s~~~~#..~~~~~~~~~..#
#........#~~~~b~~~~~~~~~##~~#.o~~~#~#~~~..#
#.,@,,,,,,~~~~~~s~~~#~o~##~~...~~~~A~~~~.e#
#........#~~~~b~~~~~#~~~~~~~#..~~~#~#~~~..#
#.*....*.#~~#~~~~#~~#~~s~~b~#..~~~~~~~~~..#
#.......=#~~~~~s~~~e#+~~~~e~#+..s.....o.A.#
###########################################`,
};

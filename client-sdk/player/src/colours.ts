// The colours of teams, and of things that have no art. Each is 0xRRGGBB.

const neutral = 0xf4f4f0;

/** The first four differ in lightness, or in yellow against blue, so colour-blind people can tell them apart. */
const teamColours = new Map([
  ["red", 0xf2643c],
  ["blue", 0x4aa3ff],
  ["yellow", 0xffe45c],
  ["green", 0x7fe8c8],
  ["purple", 0x9b6bf2],
  ["orange", 0xffa62b],
  ["pink", 0xffa8d8],
  ["cyan", 0x1fb8c4],
]);
const teamColoursInOrder = [...teamColours.values()];

/** They are muted, so that teams stand out. `tilewire-view` gives each name the same one. */
const nameColours = [
  0xb5654a, 0x8c96a5, 0x4a7fb5, 0x5b9e5b, 0xc9a94e, 0x9470b8, 0x4fa6a0, 0xb86f94, 0x97a650, 0xc98548,
  0x7078c2,
];
/** These take the first of the colours, because the hash would make the river green. */
const usualNames = ["wall", "steel", "river", "grass", "king"];

/** Team 0 is neutral. Give the team's name too, so that a team that is named after a colour gets that colour. */
export function teamColour(team: number, name = ""): number {
  return teamColours.get(name) ?? teamColoursInOrder[(team - 1) % teamColours.size] ?? neutral;
}

/** The colour of a kind or a tile class. A name has the same colour in every game. */
export function colourOfName(name: string): number {
  let index = usualNames.indexOf(name);
  if (index < 0) index = new TextEncoder().encode(name).reduce((hash, byte) => (hash * 31 + byte) >>> 0, 0);
  return nameColours[index % nameColours.length] ?? neutral;
}

/** The colour that is `share` of the way from one colour to another. */
export function mixColours(from: number, to: number, share: number): number {
  const channel = (shift: number): number =>
    Math.round(((from >> shift) & 0xff) * (1 - share) + ((to >> shift) & 0xff) * share) << shift;
  return channel(16) | channel(8) | channel(0);
}

export function cssColour(colour: number): string {
  return `#${colour.toString(16).padStart(6, "0")}`;
}

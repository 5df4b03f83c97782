// The plain data that the SDK hands out. All of it is a copy, so you may keep it.
//
// Lengths are in tiles, y points down, angles are in degrees clockwise from the x axis, and times are in
// milliseconds. Teams count from 1. For a team, a body and a player, 0 means none.

/** A point, a direction or a velocity. */
export interface Vec2 {
  x: number;
  y: number;
}

/** A rectangle, given by its top left corner and its size. */
export interface Rect extends Vec2 {
  width: number;
  height: number;
}

/** A column and a row of the map, numbered as Tiled shows them. */
export interface Cell {
  x: number;
  y: number;
}

/** The cells from `first` to `last`, both included. */
export interface CellRange {
  first: Cell;
  last: Cell;
}

/** Numbers and texts by name, which the game's mode sets. */
export type Values = Readonly<Record<string, number | string>>;

/** A part of an image, and where to draw it. Cut out `source`, flip it, stretch it over `area`, and rotate it. */
export interface Picture {
  /** An index into `Art.images`. */
  image: number;
  /** In pixels. It is always inside the image. */
  source: Rect;
  /** In map coordinates. */
  area: Rect;
  /** The rotation around the centre of `area`. */
  angle: number;
  /** As in Tiled, apply the flips in this order. The diagonal one swaps x and y. */
  flips: { diagonal: boolean; x: boolean; y: boolean };
  /** 0 for a still picture. Otherwise `image` and `source` show the current frame, and `Art.frame` takes this. */
  animation: number;
}

/** What an animation shows now. */
export type AnimationFrame = Pick<Picture, "image" | "source">;

/** A body as it should be drawn in this frame. */
export interface Body {
  /** It stays the same as long as the body is drawn, so use it to identify your sprites. */
  key: number;
  /** The server's id. It is 0 for a predicted shot that the server has not confirmed yet. */
  id: number;
  /** The name of the body's kind in the game file. */
  kind: string;
  /** The variant of the kind. Bodies with the same look have the same shape. */
  look: number;
  team: number;
  /** The player who controls it. */
  player: number;
  /** The player who fired it. */
  owner: number;
  /** The body that it is attached to. */
  carrier: number;
  /** A number that the game has given to the body. */
  tag: number | null;
  type: "dynamic" | "kinematic" | "fixed";
  /** True if this client controls it. */
  own: boolean;
  /** Its centre. */
  position: Vec2;
  /** In tiles a second. */
  velocity: Vec2;
  /** The direction that it faces. */
  angle: number;
  /** The bounding box of its shape. */
  bounds: Rect;
  /** Its position in the newest snapshot, for debugging. */
  serverPosition: Vec2;
  /** The body's values that this client may see. */
  values: Values;
  /** Its sprite in this frame, if it has one. */
  sprite: Picture | null;
  /** The point to which its kind's `line` goes from `position`, if that is drawn now. */
  line: Vec2 | null;
}

/** A joint, with its ends where they are in this frame. */
export interface Joint {
  id: number;
  type: "hinge" | "slider" | "rope" | "spring" | "weld";
  /** The id of the body that it was made for. */
  body: number;
  /** The id of the other body, or 0 for the map. */
  to: number;
  /** Its end on `body`, in map coordinates. */
  at: Vec2;
  /** Its other end, in map coordinates. */
  anchor: Vec2;
}

export interface Player {
  id: number;
  name: string;
  team: number;
  score: number;
  /** True if the server plays it, to fill a seat. */
  bot: boolean;
}

/** What a player has said in the chat. */
export interface ChatLine {
  player: number;
  /** That player's name. */
  name: string;
  /** Show it as plain text. */
  text: string;
  /** True if only the player's team gets it. */
  toTeam: boolean;
}

/** The top of a leaderboard. */
export interface Leaderboard {
  name: string;
  /** What players should see in place of the name, or "". */
  title: string;
  /** True if the scores are times. Unlike other times, they are in seconds, as the mode has submitted them. */
  time: boolean;
  /** The best comes first. */
  entries: { name: string; score: number }[];
}

/** What the game's mode asks this player. */
export interface Question {
  /** It tells this question from an earlier one with the same words. */
  id: string;
  text: string;
  choices: string[];
}

/** A match's phase, round, scores and winner. */
export interface Status {
  phase: "playing" | "waiting" | "countdown" | "result";
  /** From 1. */
  round: number;
  /** The tick at which the phase ends, if it has a time limit. */
  ends: number | null;
  /** One for each team. Team 1 is at index 0. */
  scores: number[];
  /** In the result phase, if a team won. */
  winningTeam: number;
  /** In the result phase, if one player won. */
  winningPlayer: number;
  /** In the result phase, why the round ended. */
  reason: string;
}

/** One side of a contact: a body, the tiles of one class, or the map's edge. */
export interface Party {
  /** The name of the body's kind or of the tile class, or "edge". */
  kind: string;
  /** 0 for tiles and the edge. */
  id: number;
  team: number;
  player: number;
  owner: number;
  tag: number | null;
  /** For tiles, the first 64 cells that are touched. */
  cells: Cell[];
  /** Which of the kind's `parts` is touched, or "" for the body's own shape. */
  part: string;
}

export interface Contact {
  phase: "begin" | "update" | "end";
  /** Always a body. */
  a: Party;
  b: Party;
  /** False if they pass through each other. */
  solid: boolean;
  point: Vec2;
  /** It points from `a` to `b`. */
  normal: Vec2;
  impulse: number;
}

/** Why a body is no longer drawn. With "outOfView" it still exists on the server. */
export type Removal = "byMode" | "touched" | "expired" | "leftMap" | "crushed" | "outOfView";

/** What each type of event holds. */
export interface EventContents {
  /**
   * There is a new world, so read `level` and `art` afresh. It is the first event of every match, and comes again
   * whenever the match moves to another world. The old bodies are then gone, with no `bodyRemoved`.
   */
  worldChanged: object;
  /** Events have been dropped. The view is up to date, but messages are lost. */
  eventsMissed: object;
  contact: Contact;
  /** One ray of a ray (hitscan) weapon. A swing is one for each body hit. `hit` is null for a miss. */
  rayShot: { shooter: Party; weapon: number; from: Vec2; to: Vec2; hit: Party | null };
  /** A message from the game's mode. `text` is its data, read as UTF-8. */
  message: { name: string; data: Uint8Array; text: string };
  status: Status;
  tileChanged: { cell: Cell; oldClass: string; newClass: string };
  bodyRemoved: { body: Party; position: Vec2; why: Removal };
  /** The player's own weapon has fired. This event is predicted, so it comes without delay. */
  weaponFired: { weapon: number; from: Vec2; heading: Vec2 };
  /** A new client gets one for each player who was already there. */
  playerJoined: { player: Player };
  playerLeft: { player: Player };
  /** A value of the match has changed. */
  valueChanged: { name: string; value: number | string; erased: boolean };
  /** Play `Art.sounds[sound]` now. With no `position`, it sounds the same everywhere. */
  sound: { sound: number; position: Vec2 | null };
  /** A line of text that the game's mode shows to everyone. */
  announcement: { text: string };
  chatLine: ChatLine;
  /** It comes at the join, and when the board changes. `leaderboards` has the last one of each name. */
  leaderboard: Leaderboard;
}

/** Something that has happened at a tick. Tell events apart by `type`. Later versions may add types. */
export type MatchEvent = {
  [Type in keyof EventContents]: { type: Type; tick: number } & EventContents[Type];
}[keyof EventContents];

/** The standard `WebSocket` class, or one that is like it, such as that of the package `ws`. */
export type WebSocketClass = new (url: string) => object;

/** While "reconnecting", nothing arrives from the server, which keeps the seat for a while. */
export type ClientState = "joining" | "playing" | "reconnecting" | "ended";

/** Why a session ended, or never began. */
export interface Ending {
  /** A stable code for programs, such as "match_full" or "timed_out". */
  reason: string;
  /** An explanation to show to a person. */
  text: string;
}

/** Statistics of the connection. */
export interface LinkStats {
  /** What carries packets now: "udp" is the data channel, and "tcp" the WebSocket. */
  transport: "udp" | "tcp";
  roundTrip: number;
  /** The slowest minus the fastest delay of recent snapshots. */
  jitter: number;
  /** Recent packet loss from the server, from 0 to 1. */
  lossIn: number;
  /** Recent packet loss to the server, from 0 to 1. */
  lossOut: number;
  /** How far prediction runs ahead of the newest snapshot. */
  lead: number;
  /** The average interpolation delay of distant bodies. */
  delay: number;
  bytesIn: number;
  bytesOut: number;
  snapshots: number;
  /** Snapshots that were compared with the first prediction of their tick. */
  predictions: number;
  /** Compared snapshots in which the player's body differed at all. */
  mispredictions: number;
  /** How many bodies the server could not bring up to date in a recent snapshot, for lack of bandwidth. */
  waitingBodies: number;
}

/** A PNG, JPEG, GIF, BMP or WebP file. It comes from the server, so check its size before you decode it. */
export interface ImageFile {
  bytes: Uint8Array<ArrayBuffer>;
  width: number;
  height: number;
  /** Pixels of this colour, as 0xRRGGBB, are not drawn. */
  transparentColour: number | null;
}

/** An Ogg, WAV or MP3 file. */
export interface SoundFile {
  /** Its name in the game's `[sounds]`, or else the name of its file. */
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** A layer of tiles. It includes the offset, opacity, tint and parallax of the groups that it is in. */
export interface Layer {
  name: string;
  /** Already included in the areas and shapes of its tiles. */
  offset: Vec2;
  /** 0 for a hidden layer, which still collides. */
  opacity: number;
  /** True if the layer is drawn over the bodies. */
  overhead: boolean;
  /** Multiply its pixels by this colour, as 0xAARRGGBB. 0xFFFFFFFF changes nothing. */
  tint: number;
  /** Draw it moved by `(centre of the view - Art.parallaxOrigin) * (1 - parallax)`. */
  parallax: Vec2;
}

/** An image layer, or a tile object that is only decoration. */
export interface Scenery {
  picture: Picture;
  opacity: number;
  /** As for a `Layer`. */
  tint: number;
  /** As for a `Layer`. */
  parallax: Vec2;
  /** Whether the picture repeats without end, to the left and to the right. */
  repeatX: boolean;
  /** The same, up and down. */
  repeatY: boolean;
  /** The index of the layer that it is drawn just before, or the number of layers if it is after them all. */
  beforeLayer: number;
  /** True if it is drawn over the bodies. */
  overhead: boolean;
}

/** The order in which to draw tiles that overlap: the direction within a row, and then that of the rows. */
export type RenderOrder = "rightDown" | "rightUp" | "leftDown" | "leftUp";

/** A value to show to the player. */
export interface HudValue {
  name: string;
  /** True for a value of the match, and false for one of the player's own body. */
  ofMatch: boolean;
}

/** The keys that the game suggests for one of its buttons. */
export interface ButtonControl {
  /** The button's name. */
  button: string;
  /** Names of `KeyboardEvent.code`, or "MouseLeft", "MouseMiddle" and "MouseRight". */
  keys: string[];
}

export interface Tile {
  cell: Cell;
  /** "" for a tile that is only scenery. */
  tileClass: string;
  /** Null if its image is missing. */
  picture: Picture | null;
}

/** A convex piece of a shape, in map coordinates: a circle (one point), a line (two), or a clockwise polygon. */
export interface Outline {
  points: Vec2[];
  /** 0 unless it is a circle. */
  radius: number;
}

/** One of a body's `parts`. */
export interface Part {
  name: string;
  /** True if it collides with nothing. */
  sensor: boolean;
  /** Where it is now. */
  shape: Outline[];
}

/** What a tile class or a body does to those who move over it. */
export interface Surface {
  /** Multiplies the top speed. */
  speed: number;
  /** Multiplies acceleration and drag. */
  grip: number;
  /** A velocity that is added, as by a conveyor. */
  push: Vec2;
  /** Whether a platformer that overlaps it can climb. */
  climb: boolean;
}

/** The area that a swing covers, around the direction that the body faces. */
export interface Swing {
  /** Its width, in degrees. */
  arc: number;
  /** Its radius, from the body's centre. */
  reach: number;
}

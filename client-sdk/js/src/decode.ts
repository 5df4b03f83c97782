// Turns the structs of tilewire.h into plain objects. Each function names the fields in the header's order.
import { decodeText, type Read, type StructReader } from "./struct.js";
import type * as types from "./types.js";

const bodyTypes = ["dynamic", "kinematic", "fixed"] as const;
const jointTypes = ["hinge", "slider", "rope", "spring", "weld"] as const;
const phases = ["playing", "waiting", "countdown", "result"] as const;
const contactPhases = ["begin", "update", "end"] as const;
const removals = ["byMode", "touched", "expired", "leftMap", "crushed", "outOfView"] as const;
const states = ["joining", "playing", "reconnecting", "ended"] as const;
const renderOrders = ["rightDown", "rightUp", "leftDown", "leftUp"] as const;
export const transports = ["auto", "udp", "tcp"] as const;

export function text(from: StructReader): string {
  return from.text();
}

export function vec2(from: StructReader): types.Vec2 {
  return { x: from.float(), y: from.float() };
}

export function rect(from: StructReader): types.Rect {
  return { x: from.float(), y: from.float(), width: from.float(), height: from.float() };
}

export function cell(from: StructReader): types.Cell {
  return { x: from.int32(), y: from.int32() };
}

export function cellRange(from: StructReader): types.CellRange {
  return { first: cell(from), last: cell(from) };
}

function milliseconds(from: StructReader): number {
  return from.double() * 1000;
}

/** The C API says "none" with a negative number. */
function unlessNegative(value: number): number | null {
  return value < 0 ? null : value;
}

function tag(from: StructReader): number | null {
  const hasTag = from.bool();
  const value = from.int64();
  return hasTag ? value : null;
}

function value(from: StructReader): [string, number | string] {
  const name = from.text();
  const isText = from.bool();
  const number = from.double();
  return [name, isText ? from.text() : number];
}

function values(from: StructReader): types.Values {
  return Object.fromEntries(from.array(value));
}

function picture(from: StructReader): types.Picture {
  return {
    image: from.uint32(),
    source: rect(from),
    area: rect(from),
    angle: from.float(),
    flips: { diagonal: from.bool(), x: from.bool(), y: from.bool() },
    animation: from.uint32(),
  };
}

function body(from: StructReader): types.Body {
  return {
    key: from.int64(),
    id: from.uint32(),
    kind: from.text(),
    look: from.uint32(),
    team: from.uint32(),
    player: from.uint32(),
    owner: from.uint32(),
    carrier: from.uint32(),
    tag: tag(from),
    type: from.choice(bodyTypes),
    own: from.bool(),
    position: vec2(from),
    velocity: vec2(from),
    angle: from.float(),
    bounds: rect(from),
    serverPosition: vec2(from),
    values: values(from),
    sprite: from.optional(picture),
    line: from.optional(vec2),
  };
}

export function joint(from: StructReader): types.Joint {
  return {
    id: from.uint32(),
    type: from.choice(jointTypes),
    body: from.uint32(),
    to: from.uint32(),
    at: vec2(from),
    anchor: vec2(from),
  };
}

function player(from: StructReader): types.Player {
  return { id: from.uint32(), name: from.text(), team: from.uint32(), score: from.int64(), bot: from.bool() };
}

function status(from: StructReader): types.Status {
  return {
    phase: from.choice(phases),
    round: from.int32(),
    ends: unlessNegative(from.int64()),
    scores: from.array((score) => score.int64()),
    winningTeam: from.uint32(),
    winningPlayer: from.uint32(),
    reason: from.text(),
  };
}

function party(from: StructReader): types.Party {
  return {
    kind: from.text(),
    id: from.uint32(),
    team: from.uint32(),
    player: from.uint32(),
    owner: from.uint32(),
    tag: tag(from),
    cells: from.array(cell),
    part: from.text(),
  };
}

export function contact(from: StructReader): types.Contact {
  return {
    phase: from.choice(contactPhases),
    a: from.pointer(party),
    b: from.pointer(party),
    solid: from.bool(),
    point: vec2(from),
    normal: vec2(from),
    impulse: from.float(),
  };
}

/** In the order of `tw_event_type`. */
const eventContents: { [Type in keyof types.EventContents]: Read<types.EventContents[Type]> } = {
  worldChanged: () => ({}),
  eventsMissed: () => ({}),
  contact,
  rayShot: (from) => ({
    shooter: from.pointer(party),
    weapon: from.int32(),
    from: vec2(from),
    to: vec2(from),
    hit: from.optional(party),
  }),
  message: (from) => {
    const name = from.text();
    const data = from.bytes().slice();
    return { name, data, text: decodeText(data) };
  },
  status,
  tileChanged: (from) => ({ cell: cell(from), oldClass: from.text(), newClass: from.text() }),
  bodyRemoved: (from) => ({ body: from.pointer(party), position: vec2(from), why: from.choice(removals) }),
  weaponFired: (from) => ({ weapon: from.int32(), from: vec2(from), heading: vec2(from) }),
  playerJoined: (from) => ({ player: player(from) }),
  playerLeft: (from) => ({ player: player(from) }),
  valueChanged: (from) => {
    const [name, content] = from.pointer(value);
    return { name, value: content, erased: from.bool() };
  },
  sound: (from) => ({ sound: from.uint32(), position: from.optional(vec2) }),
  announcement: (from) => ({ text: from.text() }),
  chatLine: (from) => ({ player: from.uint32(), name: from.text(), text: from.text(), toTeam: from.bool() }),
  leaderboard: (from) => ({
    name: from.text(),
    title: from.text(),
    time: from.bool(),
    entries: from.array((each) => ({ name: each.text(), score: each.double() })),
  }),
};
const eventTypes = Object.keys(eventContents) as (keyof types.EventContents)[];

function event(from: StructReader): types.MatchEvent {
  const tick = from.int64();
  const type = from.choice(eventTypes);
  return { type, tick, ...from.pointer<object>(eventContents[type]) } as types.MatchEvent;
}

export interface View {
  ready: boolean;
  bodies: types.Body[];
  ownBody: types.Body | null;
  events: types.MatchEvent[];
  players: types.Player[];
  values: types.Values;
  status: types.Status;
  timeLeft: number | null;
}

export function view(from: StructReader): View {
  const ready = from.bool();
  const bodies = from.array(body);
  const hasOwnBody = from.uint32() !== 0;
  return {
    ready,
    bodies,
    ownBody: (hasOwnBody ? bodies.find((each) => each.own) : null) ?? null,
    events: from.array(event),
    players: from.array(player),
    values: values(from),
    status: from.pointer(status),
    timeLeft: unlessNegative(milliseconds(from)),
  };
}

function stats(from: StructReader): types.LinkStats {
  return {
    transport: from.choice(transports) === "udp" ? "udp" : "tcp",
    roundTrip: milliseconds(from),
    jitter: milliseconds(from),
    lossIn: from.double(),
    lossOut: from.double(),
    lead: milliseconds(from),
    delay: milliseconds(from),
    bytesIn: from.int64(),
    bytesOut: from.int64(),
    snapshots: from.int64(),
    predictions: from.int64(),
    mispredictions: from.int64(),
    waitingBodies: from.int64(),
  };
}

export interface Connection {
  state: types.ClientState;
  ending: types.Ending;
  match: string;
  ownPlayerId: number;
  tick: number;
  stats: types.LinkStats;
  corrections: number[];
  loadProgress: number;
  gameError: string;
  paused: boolean;
}

export function connection(from: StructReader): Connection {
  return {
    state: from.choice(states),
    ending: { reason: from.text(), text: from.text() },
    match: from.text(),
    ownPlayerId: from.uint32(),
    tick: from.int64(),
    stats: from.pointer(stats),
    corrections: from.array((each) => each.float()),
    loadProgress: from.double(),
    gameError: from.text(),
    paused: from.bool(),
  };
}

export interface Playback {
  match: string;
  position: number;
  duration: number;
  complete: boolean;
}

export function playback(from: StructReader): Playback {
  return {
    match: from.text(),
    position: milliseconds(from),
    duration: milliseconds(from),
    complete: from.bool(),
  };
}

export interface LevelInfo {
  tickRate: number;
  gravity: types.Vec2;
  bounds: types.Rect;
  teams: string[];
  buttons: string[];
  playerTeams: number[];
  hasChat: boolean;
}

export function level(from: StructReader): LevelInfo {
  return {
    tickRate: from.int32(),
    gravity: vec2(from),
    bounds: rect(from),
    teams: from.array(text),
    buttons: from.array(text),
    playerTeams: from.array((each) => each.uint32()),
    hasChat: from.bool(),
  };
}

function image(from: StructReader): types.ImageFile {
  return {
    bytes: from.bytes().slice(),
    width: from.int32(),
    height: from.int32(),
    transparentColour: unlessNegative(from.int32()),
  };
}

function layer(from: StructReader): types.Layer {
  return {
    name: from.text(),
    offset: vec2(from),
    opacity: from.float(),
    overhead: from.bool(),
    tint: from.uint32(),
    parallax: vec2(from),
  };
}

export interface ArtInfo {
  background: number;
  images: types.ImageFile[];
  layers: types.Layer[];
  tilePixels: types.Vec2;
  parallaxOrigin: types.Vec2;
  renderOrder: types.RenderOrder;
  title: string;
  hud: types.HudValue[];
  controls: types.ButtonControl[];
  sounds: types.SoundFile[];
  hasLadders: boolean;
  mapTitle: string;
}

export function art(from: StructReader): ArtInfo {
  return {
    background: from.uint32(),
    images: from.array(image),
    layers: from.array(layer),
    tilePixels: vec2(from),
    parallaxOrigin: vec2(from),
    renderOrder: from.choice(renderOrders),
    title: from.text(),
    hud: from.array((each) => ({ name: each.text(), ofMatch: each.bool() })),
    controls: from.array((each) => ({ button: each.text(), keys: each.array(text) })),
    sounds: from.array((each) => ({ name: each.text(), bytes: each.bytes().slice() })),
    hasLadders: from.bool(),
    mapTitle: from.text(),
  };
}

export function scenery(from: StructReader): types.Scenery {
  return {
    picture: from.pointer(picture),
    opacity: from.float(),
    tint: from.uint32(),
    parallax: vec2(from),
    repeatX: from.bool(),
    repeatY: from.bool(),
    beforeLayer: from.uint32(),
    overhead: from.bool(),
  };
}

export function frame(from: StructReader): types.AnimationFrame {
  return { image: from.uint32(), source: rect(from) };
}

export function surface(from: StructReader): types.Surface {
  return { speed: from.float(), grip: from.float(), push: vec2(from), climb: from.bool() };
}

export function swing(from: StructReader): types.Swing {
  return { arc: from.float(), reach: from.float() };
}

export interface Look {
  sideOn: boolean;
  firstValues: types.Values;
  z: number;
  aims: boolean;
  surface: types.Surface;
  dropsThrough: boolean;
}

export function look(from: StructReader): Look {
  return {
    sideOn: from.bool(),
    firstValues: values(from),
    z: from.float(),
    aims: from.bool(),
    surface: from.pointer(surface),
    dropsThrough: from.bool(),
  };
}

export function tile(from: StructReader): types.Tile {
  return { cell: cell(from), tileClass: from.text(), picture: from.optional(picture) };
}

export function outline(from: StructReader): types.Outline {
  return { points: from.array(vec2), radius: from.float() };
}

export function part(from: StructReader): types.Part {
  return { name: from.text(), sensor: from.bool(), shape: from.array(outline) };
}

// Draws a match's map with the web player's MapView, for tests and benchmarks. support/map.js bundles it.
import "pixi.js/unsafe-eval";

import { connect } from "@tilewire/client";
import { Container, Sprite, WebGLRenderer } from "pixi.js";

import { MapView } from "../../../client-sdk/player/src/map/map-view.ts";
import { Textures } from "../../../client-sdk/player/src/map/textures.ts";

const renderer = new WebGLRenderer();
const stage = new Container();
const world = stage.addChild(new Container());
const bodies = new Container();
let client, textures, map;

async function join(options = { spectate: true }) {
  client = await connect({ transport: "tcp", ...options });
  textures = await Textures.load(client.art, () => {});
  map = new MapView(client, textures);
  await renderer.init({ background: map.background });
  world.addChild(map.behind, bodies, map.overhead);
  document.body.append(renderer.canvas);
  Object.assign(window, { client, map, renderer });
}

function showSprites(pictures) {
  for (const sprite of bodies.removeChildren()) sprite.destroy();
  for (const picture of pictures) textures.apply(bodies.addChild(new Sprite()), picture);
}

/** Takes in what the server has sent, and shows the sprites of the bodies. */
function advance() {
  client.update();
  for (const event of client.events) map.handle(event);
  showSprites(client.bodies.flatMap(({ sprite }) => sprite ?? []));
}

/**
 * Draws `width` by `height` pixels, with `x` and `y` in tiles at the top left, and `scale` pixels to a tile.
 * With `noParallax`, the map is told of a larger view whose centre is the origin of parallax.
 */
function draw({ x = 0, y = 0, width, height, scale, noParallax = false }) {
  if (renderer.width !== width || renderer.height !== height) renderer.resize(width, height);
  world.scale.set(scale);
  world.position.set(-x * scale, -y * scale);
  const visible = { x, y, width: width / scale, height: height / scale };
  for (const [axis, side] of noParallax ? Object.entries({ x: "width", y: "height" }) : []) {
    const centre = client.art.parallaxOrigin[axis];
    const half = Math.max(centre - visible[axis], visible[axis] + visible[side] - centre);
    Object.assign(visible, { [axis]: centre - half, [side]: 2 * half });
  }
  map.update(visible, scale);
  renderer.render(stage);
}

/** Draws, and returns the canvas as a PNG file in base64. */
function capture(camera) {
  draw(camera);
  return renderer.canvas.toDataURL().split(",")[1];
}

Object.assign(window, { join, showSprites, advance, draw, capture });

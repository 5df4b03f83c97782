// A client that draws the tiles and the sprites of a Tilewire game with Phaser.
// The arrow keys move, and the space bar holds the game's first button. docs/web.md says how to run it.
import { connect } from "@tilewire/client";
import Phaser from "phaser";

const address = new URLSearchParams(location.search).get("server") ?? undefined;
const client = await connect({ address }).catch((/** @type {Error} */ error) => {
  document.body.textContent = error.message;
  throw error;
});
Object.assign(window, { client }); // For the browser's console.
const pixelsPerTile = 32;

class Play extends Phaser.Scene {
  /** @type {Map<number | string, Phaser.GameObjects.Image>} What is drawn, by a body's key or a tile's place. */
  images = new Map();
  /** @type {Phaser.Types.Input.Keyboard.CursorKeys | undefined} */
  keys;

  preload() {
    client.art.images.forEach(({ bytes }, i) =>
      this.load.image(`${i}`, URL.createObjectURL(new Blob([bytes]))),
    );
  }

  create() {
    const { x, y, width, height } = client.level.bounds;
    this.cameras.main.setZoom(pixelsPerTile).setBounds(x, y, width, height);
    this.keys = this.input.keyboard?.createCursorKeys();
  }

  /** @override */
  update() {
    const held = (/** @type {"left" | "right" | "up" | "down" | "space"} */ key) =>
      Number(this.keys?.[key].isDown);
    client.setInput({
      move: { x: held("right") - held("left"), y: held("down") - held("up") },
      buttons: client.level.buttons.slice(0, held("space")),
    });
    client.update();
    if (client.ending) document.body.textContent = client.ending.text;

    const camera = this.cameras.main;
    if (client.ownBody) camera.centerOn(client.ownBody.position.x, client.ownBody.position.y);
    const { x, y, width, height } = camera.worldView;
    const screen = { x: x - 1, y: y - 1, width: width + 2, height: height + 2 };

    const last = this.images;
    this.images = new Map();
    client.art.layers.forEach(({ overhead, opacity }, layer) => {
      for (const { cell, picture } of client.art.tiles(layer, client.art.cellsIn(layer, screen)))
        this.draw(
          last,
          `${layer} ${cell.x} ${cell.y}`,
          picture,
          overhead ? layer + 1 : layer - 1000,
        )?.setAlpha(opacity);
    });
    for (const body of client.bodies) this.draw(last, body.key, body.sprite, 0);
    for (const [key, image] of last) if (!this.images.has(key)) image.destroy();
  }

  /**
   * @param {Play["images"]} last
   * @param {number | string} key
   * @param {import("@tilewire/client").Picture | null} picture
   * @param {number} depth
   */
  draw(last, key, picture, depth) {
    if (!picture) return undefined;
    const { source, area, angle, flips } = picture;
    const texture = this.textures.get(`${picture.image}`);
    const frame = `${source.x} ${source.y}`;
    if (!texture.has(frame)) texture.add(frame, 0, source.x, source.y, source.width, source.height);
    const image = last.get(key) ?? this.add.image(0, 0, texture).setDepth(depth);
    this.images.set(key, image);
    image.setTexture(texture.key, frame).setPosition(area.x + area.width / 2, area.y + area.height / 2);
    // Phaser has no diagonal flip, but a quarter turn and a vertical flip make one.
    if (!flips.diagonal)
      return image.setDisplaySize(area.width, area.height).setAngle(angle).setFlip(flips.x, flips.y);
    return image
      .setDisplaySize(area.height, area.width)
      .setAngle(angle + 90)
      .setFlip(flips.y, !flips.x);
  }
}

new Phaser.Game({ scene: Play, antialias: false, scale: { mode: Phaser.Scale.RESIZE } });

// The textures of a match's images, for the map and for sprites.
import type { Art, ImageFile, Picture } from "@tilewire/client";
import { ImageSource, type Sprite, Texture, type TextureSource } from "pixi.js";

import { acquireBitmap, type SharedBitmap } from "./bitmaps.js";
import { hasFewColours, newCanvas, whitened } from "./images.js";

/** A small file can hold a huge image. Those that would take the total over this are left out. */
const maxTotalPixels = 2 ** 27;
/** With cells of this size or less, all of a map's images count as pixel art. */
const maxPixelArtCell = 32;
/** A pixel art sprite is enlarged up to this many times before it is filtered, so it stays crisp as it turns. */
const maxEnlargement = 4;
const maxEnlargedSide = 512;

/** A whole image on the GPU. */
export interface Sheet {
  source: TextureSource;
  /** The size of the file's image, which `Picture.source` refers to. The texture may be smaller. */
  width: number;
  height: number;
  pixelArt: boolean;
}

/** The texture of a `Sheet`. The map's shader reads one mipmap level at a time. */
export function newSource(resource: ImageBitmap | HTMLCanvasElement): TextureSource {
  return new ImageSource({ resource, autoGenerateMipmaps: true, mipmapFilter: "nearest" });
}

/** Copies a part of an image to a texture of its own, so that filtering cannot reach the parts around it. */
function cutOut(sheet: Sheet, { source, flips }: Picture): Texture {
  const image = sheet.source.resource as ImageBitmap;
  const shrink = image.width / sheet.width;
  const fitting = Math.floor(maxEnlargedSide / Math.max(source.width, source.height));
  const scale = shrink * (sheet.pixelArt ? Math.max(1, Math.min(maxEnlargement, fitting)) : 1);
  const [width, height] = [Math.ceil(source.width * scale), Math.ceil(source.height * scale)];
  const context = flips.diagonal ? newCanvas(height, width) : newCanvas(width, height);
  if (flips.diagonal) context.setTransform(0, 1, 1, 0, 0, 0);
  context.imageSmoothingEnabled = false;
  const [x, y] = [source.x * shrink, source.y * shrink];
  context.drawImage(image, x, y, source.width * shrink, source.height * shrink, 0, 0, width, height);
  return new Texture({ source: new ImageSource({ resource: context.canvas, autoGenerateMipmaps: true }) });
}

export class Textures {
  readonly #sheets: (Sheet | null)[];
  readonly #tintedSheets = new Map<Sheet, Sheet>();
  readonly #cutOuts = new Map<string, Texture>();

  private constructor(
    sheets: (Sheet | null)[],
    private readonly bitmaps: SharedBitmap[],
  ) {
    this.#sheets = sheets;
  }

  /** Decodes all images. One that is broken is left out, and one that is too large for the GPU is scaled down. */
  static async load(art: Art, onProgress: (share: number) => void): Promise<Textures> {
    const bitmaps: SharedBitmap[] = [];
    let pixelsLeft = maxTotalPixels;
    let done = 0;

    async function loadSheet(file: ImageFile): Promise<Sheet> {
      const { width, height } = file;
      if (width * height > pixelsLeft) throw new Error(`${width} by ${height} pixels are too many`);
      pixelsLeft -= width * height;
      const shared = await acquireBitmap(file);
      bitmaps.push(shared);
      const { bitmap } = shared;
      const pixelArt = art.tilePixels.x <= maxPixelArtCell || hasFewColours(bitmap);
      return { source: newSource(bitmap), width, height, pixelArt };
    }

    const sheets = art.images.map(async (file, index) => {
      try {
        return await loadSheet(file);
      } catch (error) {
        console.warn(`Image ${index} of the game is not drawn: ${String(error)}`);
        return null;
      } finally {
        onProgress(++done / art.images.length);
      }
    });
    if (sheets.length === 0) onProgress(1);
    return new Textures(await Promise.all(sheets), bitmaps);
  }

  /** One of `Art.images`, to be multiplied by `tint`. Null if it was left out. */
  sheet(image: number, tint = 0xffffff): Sheet | null {
    const sheet = this.#sheets[image] ?? null;
    if (!sheet || (tint & 0xffffff) === 0xffffff) return sheet;
    let tinted = this.#tintedSheets.get(sheet);
    if (!tinted) {
      tinted = { ...sheet, source: newSource(whitened(sheet.source.resource as ImageBitmap)) };
      this.#tintedSheets.set(sheet, tinted);
    }
    return tinted;
  }

  /** Whether a picture can be drawn. If not, draw a shape in its place. */
  has(picture: Picture): boolean {
    return this.sheet(picture.image) !== null;
  }

  /** Makes a sprite show a picture, in tile units. If its image was left out, the sprite shows nothing. */
  apply(sprite: Sprite, picture: Picture): void {
    const { area, flips } = picture;
    const texture = this.#cutOut(picture);
    sprite.texture = texture;
    sprite.anchor.set(0.5);
    sprite.position.set(area.x + area.width / 2, area.y + area.height / 2);
    sprite.scale.set(
      ((flips.x ? -1 : 1) * area.width) / texture.width,
      ((flips.y ? -1 : 1) * area.height) / texture.height,
    );
    sprite.angle = picture.angle;
  }

  /** Destroy the map and the sprites first. */
  destroy(): void {
    for (const texture of this.#cutOuts.values()) texture.destroy(true);
    this.#cutOuts.clear();
    for (const { source } of this.#tintedSheets.values()) source.destroy();
    this.#tintedSheets.clear();
    for (const sheet of this.#sheets.splice(0)) sheet?.source.destroy();
    for (const { release } of this.bitmaps.splice(0)) release();
  }

  #cutOut(picture: Picture): Texture {
    const { image, source, flips } = picture;
    const sheet = this.sheet(image);
    if (!sheet) return Texture.EMPTY;
    const key = `${image} ${source.x} ${source.y} ${source.width} ${source.height} ${Number(flips.diagonal)}`;
    let texture = this.#cutOuts.get(key);
    if (!texture) this.#cutOuts.set(key, (texture = cutOut(sheet, picture)));
    return texture;
  }
}

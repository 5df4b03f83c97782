// Patches that share an image, as one mesh.
import { Buffer, BufferUsage, Geometry, Mesh, type Shader } from "pixi.js";

import type { PatchShaders } from "./patch-shader.js";
import type { Patch } from "./patch.js";
import type { Sheet } from "./textures.js";

/** A vertex has its position, `u` and `v`, and the colour. Each takes 4 bytes. */
const wordsPerVertex = 5;
/** An image that is scaled down by less than this counts as not scaled down. */
const leastReduction = 1.01;

function vertexBuffer(data: Float32Array): Buffer {
  return new Buffer({ data, usage: BufferUsage.VERTEX | BufferUsage.COPY_DST });
}

/** The most pixels of its image that a patch has in one tile's length. */
function pixelDensity({ vertices, source }: Patch): number {
  let most = 0;
  let from = vertices.at(-1);
  for (const to of vertices) {
    if (from) {
      const length = (to.x - from.x) ** 2 + (to.y - from.y) ** 2;
      const pixels = ((to.u - from.u) * source.width) ** 2 + ((to.v - from.v) * source.height) ** 2;
      if (length > 1e-6) most = Math.max(most, pixels / length);
    }
    from = to;
  }
  return Math.sqrt(most);
}

export class Batch {
  readonly mesh: Mesh<Geometry, Shader>;
  /** Whether any of its patches is animated. */
  readonly animated: boolean;
  readonly #sheet: Sheet;
  readonly #patches: readonly Patch[];
  readonly #shaders: PatchShaders;
  readonly #repeats: boolean;
  /** The most texels in one tile's length. */
  readonly #density: number;
  #reduced: boolean | null = null;
  /** Each vertex's source rectangle, in texels. Only this changes as an animation plays. */
  readonly #sources: Buffer;

  constructor(sheet: Sheet, patches: readonly Patch[], shaders: PatchShaders) {
    const count = patches.reduce((sum, { vertices }) => sum + vertices.length, 0);
    const floats = new Float32Array(count * wordsPerVertex);
    const words = new Uint32Array(floats.buffer);
    const indices: number[] = [];
    let next = 0;
    for (const { vertices, colour } of patches) {
      for (let i = 2; i < vertices.length; i++) indices.push(next, next + i - 1, next + i);
      for (const { x, y, u, v } of vertices) {
        const at = next++ * wordsPerVertex;
        floats[at] = x;
        floats[at + 1] = y;
        floats[at + 2] = u;
        floats[at + 3] = v;
        words[at + 4] = colour;
      }
    }

    this.animated = patches.some(({ animation }) => animation !== 0);
    this.#sheet = sheet;
    this.#patches = patches;
    this.#shaders = shaders;
    this.#repeats = patches.some(({ repeats }) => repeats);
    const density = patches.reduce((most, patch) => Math.max(most, pixelDensity(patch)), 0);
    this.#density = (density * sheet.source.pixelWidth) / sheet.width;
    this.#sources = vertexBuffer(new Float32Array(count * 4));
    this.updateSources();
    const shared = { buffer: vertexBuffer(floats), stride: wordsPerVertex * 4 };
    const geometry = new Geometry({
      attributes: {
        aPosition: { ...shared, format: "float32x2", offset: 0 },
        aPlace: { ...shared, format: "float32x2", offset: 8 },
        aColour: { ...shared, format: "unorm8x4", offset: 16 },
        aSource: { buffer: this.#sources, format: "float32x4" },
      },
      indexBuffer: new Uint32Array(indices),
    });
    this.mesh = new Mesh({ geometry });
  }

  /** Chooses the shader. Call it before the mesh is drawn. */
  setScale(pixelsPerTile: number): void {
    const reduced = this.#density > pixelsPerTile * leastReduction;
    if (reduced !== this.#reduced)
      this.mesh.shader = this.#shaders.of(this.#sheet, { repeats: this.#repeats, reduced });
    this.#reduced = reduced;
  }

  /** Call it after the `source` of a patch has changed. */
  updateSources(): void {
    const { data } = this.#sources;
    const { width, height, source: texture } = this.#sheet;
    const [scaleX, scaleY] = [texture.pixelWidth / width, texture.pixelHeight / height];
    let at = 0;
    for (const { vertices, source } of this.#patches) {
      for (const end = at + vertices.length * 4; at < end; at += 4) {
        data[at] = source.x * scaleX;
        data[at + 1] = source.y * scaleY;
        data[at + 2] = source.width * scaleX;
        data[at + 3] = source.height * scaleY;
      }
    }
    this.#sources.update();
  }

  destroy(): void {
    const { geometry } = this.mesh;
    this.mesh.destroy();
    geometry.destroy(true);
  }
}

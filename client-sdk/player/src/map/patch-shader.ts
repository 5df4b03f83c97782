// The shaders that draw patches. They never read outside a patch's part of the image, so tiles have no seams.
import { GlProgram, Shader } from "pixi.js";

import type { Sheet } from "./textures.js";

const vertex = `#version 300 es
in vec2 aPosition;
in vec2 aPlace;
in vec4 aSource;
in vec4 aColour;
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform mat3 uTransformMatrix;
uniform vec4 uWorldColorAlpha;
uniform vec4 uColor;
// In texels, from the corner of the source rectangle.
out vec2 vPlace;
flat out vec4 vSource;
flat out vec4 vColour;

void main() {
  vec3 onScreen = uWorldTransformMatrix * (uTransformMatrix * vec3(aPosition, 1.0));
  gl_Position = vec4((uProjectionMatrix * onScreen).xy, 0.0, 1.0);
  vPlace = aPlace * aSource.zw;
  vSource = aSource;
  vColour = vec4(aColour.bgr * aColour.a, aColour.a) * uColor * uWorldColorAlpha;
}`;

const fragment = `
in vec2 vPlace;
flat in vec4 vSource;
flat in vec4 vColour;
uniform sampler2D uTexture;
uniform vec2 uSize;
out vec4 colour;

vec2 wrapped(vec2 place) {
#if REPEATS
  return mod(place, vSource.zw);
#else
  return place;
#endif
}

// Reads one mipmap level, and only those of its texels that are wholly inside the source rectangle.
vec4 readLevel(vec2 place, float level, vec2 texel) {
  vec2 first = ceil(vSource.xy / texel - 0.01) + 0.5;
  vec2 last = floor((vSource.xy + vSource.zw) / texel + 0.01) - 0.5;
  vec2 inside = clamp((vSource.xy + wrapped(place)) / texel, min(first, last), max(first, last));
  return textureLod(uTexture, inside * texel / uSize, level);
}

void main() {
  vec2 right = dFdx(vPlace);
  vec2 down = dFdy(vPlace);
  // How many texels this pixel covers along each axis of the image.
  vec2 footprint = max(sqrt(right * right + down * down), 1e-4);
  vec2 place = vPlace;
#if PIXEL_ART
  // Enlarged texels are mixed only in the pixel that their border crosses.
  vec2 border = floor(place + 0.5);
  place = border + clamp((place - border) / min(footprint, 1.0), -0.5, 0.5);
#endif

#if REDUCED
  // Four samples of the next larger mipmap level average the pixel's area.
  float span = min(max(footprint.x, footprint.y), min(vSource.z, vSource.w));
  float level = floor(log2(max(1.0, span)) + 0.01);
  vec2 texel = uSize / max(floor(uSize / exp2(level)), 1.0);
  vec2 a = max(footprint - exp2(level), 0.0) * 0.5;
  vec2 b = vec2(a.x, -a.y);
  colour = readLevel(place + a, level, texel) + readLevel(place - a, level, texel);
  colour += readLevel(place + b, level, texel) + readLevel(place - b, level, texel);
  colour *= 0.25 * vColour;
#else
  vec2 inside = max(min(wrapped(place), vSource.zw - 0.5), 0.5);
  colour = textureLod(uTexture, (vSource.xy + inside) / uSize, 0.0) * vColour;
#endif
}`;

/** Each variant is a program of its own, because a browser that draws without a GPU pays for every branch. */
export interface Variant {
  repeats: boolean;
  /** Whether the image is scaled down. */
  reduced: boolean;
}

function newShader({ source, pixelArt }: Sheet, { repeats, reduced }: Variant): Shader {
  const defines = Object.entries({ PIXEL_ART: pixelArt, REPEATS: repeats, REDUCED: reduced })
    .map(([name, on]) => `#define ${name} ${Number(on)}\n`)
    .join("");
  const glProgram = GlProgram.from({
    name: "patch",
    vertex,
    fragment: `#version 300 es\n${defines}${fragment}`,
    preferredFragmentPrecision: "highp",
  });
  const sheet = { uSize: { type: "vec2<f32>", value: [source.pixelWidth, source.pixelHeight] } };
  return new Shader({ glProgram, resources: { uTexture: source, sheet } });
}

/** The shaders of each image, made when they are first needed. */
export class PatchShaders {
  readonly #shaders = new Map<string, Shader>();

  of(sheet: Sheet, variant: Variant): Shader {
    const key = `${sheet.source.uid} ${Number(variant.repeats)} ${Number(variant.reduced)}`;
    let shader = this.#shaders.get(key);
    if (!shader) this.#shaders.set(key, (shader = newShader(sheet, variant)));
    return shader;
  }

  destroy(): void {
    for (const shader of this.#shaders.values()) shader.destroy();
    this.#shaders.clear();
  }
}

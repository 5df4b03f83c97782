// Decodes the images that the server sends.
import type { ImageFile } from "@tilewire/client";

/** Every GPU that has WebGL 2 takes a texture with sides of this length. */
const safeTextureSide = 2048;
/** Pixel art has few colours, and painted art has many. */
const maxPixelArtColours = 256;
const sampleSide = 128;

export function newCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error(`the browser has no canvas of ${width} by ${height} pixels`);
  return context;
}

let knownMaxSide: number | undefined;

/** The longest side that the GPU allows a texture. */
function maxTextureSide(): number {
  const gl = document.createElement("canvas").getContext("webgl2");
  const side = Number(gl?.getParameter(gl.MAX_TEXTURE_SIZE) ?? safeTextureSide);
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return side;
}

function eraseColour(context: CanvasRenderingContext2D, colour: number): void {
  const image = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  const pixels = new DataView(image.data.buffer);
  const opaque = ((colour << 8) | 0xff) >>> 0;
  for (let i = 0; i < pixels.byteLength; i += 4) if (pixels.getUint32(i) === opaque) pixels.setUint32(i, 0);
  context.putImageData(image, 0, 0);
}

/** Decodes an image, and scales it down if it is too large for the GPU. Rejects if the file is broken. */
export async function decodeImage(file: ImageFile): Promise<ImageBitmap> {
  // Tiled ignores colour profiles, and a transparent colour must be matched exactly.
  const options = { colorSpaceConversion: "none", premultiplyAlpha: "premultiply" } as const;
  const bitmap = await createImageBitmap(new Blob([file.bytes]), options);
  const side = Math.max(bitmap.width, bitmap.height);
  const scale = side <= safeTextureSide ? 1 : Math.min(1, (knownMaxSide ??= maxTextureSide()) / side);
  if (scale === 1 && file.transparentColour === null) return bitmap;
  try {
    const context = newCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
    // Smoothing would mix the transparent colour into its neighbours.
    context.imageSmoothingEnabled = file.transparentColour === null;
    context.drawImage(bitmap, 0, 0, context.canvas.width, context.canvas.height);
    if (file.transparentColour !== null) eraseColour(context, file.transparentColour);
    return await createImageBitmap(context.canvas, options);
  } finally {
    bitmap.close();
  }
}

/** Whether a sample of an image's pixels has as few colours as pixel art. */
export function hasFewColours(bitmap: ImageBitmap): boolean {
  const context = newCanvas(sampleSide, sampleSide);
  context.imageSmoothingEnabled = false;
  context.drawImage(bitmap, 0, 0, sampleSide, sampleSide);
  const pixels = new Uint32Array(context.getImageData(0, 0, sampleSide, sampleSide).data.buffer);
  return new Set(pixels).size <= maxPixelArtColours;
}

/** Before Tiled multiplies an image by a tint, it mixes each pixel with white by as much as the pixel is clear. */
export function whitened(bitmap: ImageBitmap): HTMLCanvasElement {
  const context = newCanvas(bitmap.width, bitmap.height);
  context.fillStyle = "white";
  context.fillRect(0, 0, bitmap.width, bitmap.height);
  context.drawImage(bitmap, 0, 0);
  context.globalCompositeOperation = "destination-in";
  context.drawImage(bitmap, 0, 0);
  return context.canvas;
}

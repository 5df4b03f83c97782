// The decoded images that are in use. A new world is loaded while the old one is still on the screen, so an image
// that both have is decoded only once.
import type { ImageFile } from "@tilewire/client";

import { sameBytes } from "../same-bytes.js";
import { decodeImage } from "./images.js";

interface Entry {
  file: ImageFile;
  bitmap: Promise<ImageBitmap>;
  users: number;
}

const inUse = new Set<Entry>();

export interface SharedBitmap {
  bitmap: ImageBitmap;
  /** Call it once. The last user's call frees the bitmap. */
  release: () => void;
}

function entryFor(file: ImageFile): Entry {
  for (const entry of inUse) {
    const { transparentColour, bytes } = entry.file;
    if (transparentColour === file.transparentColour && sameBytes(bytes, file.bytes)) return entry;
  }
  const entry = { file, bitmap: decodeImage(file), users: 0 };
  inUse.add(entry);
  return entry;
}

/** Rejects if the file is broken. */
export async function acquireBitmap(file: ImageFile): Promise<SharedBitmap> {
  const entry = entryFor(file);
  entry.users++;
  try {
    const bitmap = await entry.bitmap;
    const release = (): void => {
      if (--entry.users > 0) return;
      inUse.delete(entry);
      bitmap.close();
    };
    return { bitmap, release };
  } catch (failure) {
    inUse.delete(entry);
    throw failure;
  }
}

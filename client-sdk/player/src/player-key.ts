// The random secret by which a server without tokens knows this player again. It must never get into a URL.
import { remember, remembered } from "./preferences.js";

const keyBytes = 16;
const keyPattern = new RegExp(`^[0-9a-f]{${2 * keyBytes}}$`);

/** Where the browser forbids storage, this key lasts as long as the page. */
const newKey = Array.from(crypto.getRandomValues(new Uint8Array(keyBytes)), (byte) =>
  byte.toString(16).padStart(2, "0"),
).join("");

export function playerKey(): string {
  const kept = remembered("playerKey");
  if (kept !== null && keyPattern.test(kept)) return kept;
  remember("playerKey", newKey);
  return newKey;
}

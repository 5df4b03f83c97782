// A match among friends is named by a short code. The server lists no match that was started by its name.

/** It leaves out 0, O, 1, I and L, which are easy to confuse. */
const alphabet = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
export const codeLength = 6;

export function newCode(): string {
  const numbers = crypto.getRandomValues(new Uint32Array(codeLength));
  return Array.from(numbers, (number) => alphabet.charAt(number % alphabet.length)).join("");
}

export function isCode(match: string): boolean {
  return new RegExp(`^[${alphabet}]{${codeLength}}$`).test(match);
}

/** Reads a code as people type it, in either case and with spaces or dashes, or from a link that was pasted. */
export function readCode(typed: string): string | undefined {
  const inLink = /[?&]match=([^&#]*)/.exec(typed)?.[1];
  const code = (inLink ?? typed).normalize("NFKC").replace(/[\s-]/g, "").toUpperCase();
  return isCode(code) ? code : undefined;
}

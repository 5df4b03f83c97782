// Turns names and numbers from a game into text for people.

/** "red_king" becomes "Red king". */
export function heading(name: string): string {
  return name.replaceAll("_", " ").replace(/^./u, (first) => first.toUpperCase());
}

/** The server's explanations begin in lower case, and most have no full stop. */
export function sentence(text: string): string {
  return text.replace(/^./u, (first) => first.toUpperCase()).replace(/[^.!?]$/u, "$&.");
}

/** 83 seconds become "1:23". */
export function clock(wholeSeconds: number): string {
  return `${Math.floor(wholeSeconds / 60)}:${String(wholeSeconds % 60).padStart(2, "0")}`;
}

/** 83.456 seconds become "1:23.46". */
export function preciseClock(seconds: number): string {
  const hundredths = Math.round(Math.abs(seconds) * 100);
  const sign = seconds < 0 && hundredths > 0 ? "-" : "";
  return `${sign}${clock(Math.floor(hundredths / 100))}.${String(hundredths % 100).padStart(2, "0")}`;
}

/** A number has up to two decimals, and no exponent or separators. */
const plainNumber = new Intl.NumberFormat("en", { maximumFractionDigits: 2, useGrouping: false });

export function value(shown: number | string): string {
  return typeof shown === "string" ? shown : plainNumber.format(shown);
}

export function messageOf(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure);
}

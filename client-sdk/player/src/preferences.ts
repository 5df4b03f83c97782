// What the browser remembers between visits. A browser may forbid storage, and then nothing is remembered.

type Preference = "name" | "muted" | "playerKey";

export function remembered(preference: Preference): string | null {
  try {
    return localStorage.getItem(`tilewire.${preference}`);
  } catch {
    return null;
  }
}

export function remember(preference: Preference, value: string): void {
  try {
    localStorage.setItem(`tilewire.${preference}`, value);
  } catch {
    // The game plays as well without it.
  }
}

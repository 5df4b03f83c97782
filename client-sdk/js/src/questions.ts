// Reads a mode's questions, and writes the answers. Both are messages, which docs/protocol.md describes.
import type { Question } from "./types.js";

export const askName = "tilewire.ask";

/** A message with no choices takes the question away. */
export function readQuestion(data: string): Question | null {
  const [id = "", text = "", ...choices] = data.split("\n");
  return choices.length > 0 ? { id, text, choices } : null;
}

export function answerTo({ id, choices }: Question, choice: number): { name: string; data: string } {
  if (!Number.isInteger(choice) || choice < 0 || choice >= choices.length)
    throw new RangeError(`an answer must be a number from 0 to ${choices.length - 1}`);
  return { name: "tilewire.answer", data: `${id}\n${choice}` };
}

import type { Stretch } from '../transcript.js';

/** A line of plain text. A blank line is an empty stretch, so that output can match input line for line. */
export function readTextLine(line: string): Stretch {
  return { words: (line.match(/\S+/g) ?? []).map((word) => ({ word })) };
}

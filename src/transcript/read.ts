import { readJsonLine } from './formats/jsonl.js';
import { readTextLine } from './formats/text.js';
import type { ReadOptions } from './read-options.js';
import type { Transcript } from './transcript.js';

export function readTranscript(text: string, { file, from }: ReadOptions = {}): Transcript {
  const lines = text.split(/\r\n?|\n/);
  if (lines.at(-1) === '') lines.pop();
  if ((from ?? (/^\s*\{/.test(text) ? 'jsonl' : 'text')) === 'text')
    return { stretches: lines.map(readTextLine) };
  return { stretches: lines.flatMap((line, i) => (line.trim() ? readJsonLine(line, i + 1, file) : [])) };
}

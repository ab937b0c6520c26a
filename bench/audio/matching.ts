// Usage: npx tsx bench/audio/matching.ts SAMPLES
// How often a recording draws a warning with its own words, alone and looped, and with another's.
import { readTimedRecordings, looped, mismatchWarnings, swappedPairs } from './timed-recordings.js';

const recordings = await readTimedRecordings(process.argv[2]);
console.log('recordings\tcount\twarned of\tleft out');
for (const [name, cases, length] of [
  ['right', recordings, 0],
  ['right, looped to 2 minutes', recordings, 120],
  ['right, looped to an hour', recordings, 3600],
  ['AMI meeting clips, every swap', swappedPairs(recordings, /_mix_/), 0],
] as const) {
  const found: string[][] = [];
  for (const one of cases) found.push(await mismatchWarnings(length ? looped(one, length) : one));
  const count = (pattern: RegExp): number =>
    found.filter((own) => own.some((text) => pattern.test(text))).length;
  console.log([name, cases.length, count(/./), count(/not used/)].join('\t'));
}

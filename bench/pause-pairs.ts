// Whether a clear break settles an ambiguous attachment.
// Usage: tsx bench/pause-pairs.ts PAIRS MODEL, where each line of PAIRS is a sentence with two bars in it.
import { readFileSync } from 'node:fs';
import { Parser, type Word } from '../src/index.js';

const [file, model] = process.argv.slice(2);
const parser = await Parser.load({ model });
const [PAUSE_SECONDS, FINAL_LENGTHENING] = [0.5, 1.5];

/** Synthetic times, with a break before the word at `gap`. */
function timed(words: readonly string[], gap: number): Word[] {
  let start = 0;
  return words.map((word, index) => {
    const endsPhrase = index === gap - 1 || index === words.length - 1;
    const spoken = {
      word,
      start,
      end: start + (0.09 + 0.045 * word.length) * (endsPhrase ? FINAL_LENGTHENING : 1),
    };
    start = spoken.end + (index === gap - 1 ? PAUSE_SECONDS : 0);
    return spoken;
  });
}

/** Above zero if, with the break at `gap`, fewer phrases span the first bar than the second. */
async function leaning(words: readonly string[], bars: readonly number[], gap: number): Promise<number> {
  const [{ nodes }] = await parser.parse({ words: timed(words, gap) }, { asIs: true });
  const [first, second] = bars.map(
    (bar) =>
      new Set(
        nodes.filter(({ leaves: [from, to] }) => from < bar && bar < to).map(({ leaves }) => leaves.join()),
      ).size,
  );
  return Math.sign(second - first);
}

const lines = readFileSync(file, 'utf8').trim().split('\n');
let passed = 0;
for (const line of lines) {
  const parts = line.split('|').map((part) => part.trim().split(' '));
  const bars = [parts[0].length, parts[0].length + parts[1].length];
  const [early, late] = [
    await leaning(parts.flat(), bars, bars[0]),
    await leaning(parts.flat(), bars, bars[1]),
  ];
  passed += Number(early >= 0 && late <= 0 && early !== late);
}
console.log(`${model}: the break moves the tree rightly in ${passed} of ${lines.length} pairs`);

// Usage: npx tsx scripts/borrow-frames.ts EXAMPLES RECORDED OUT [TOKENS]
// Writes a sample of whole speakers from EXAMPLES, with frames borrowed from the RECORDED examples.
import sumBy from 'lodash-es/sumBy.js';
import { FrameLender } from '../src/training/corpora/borrow-frames.js';
import { readExamples, writeExamples } from '../src/training/corpora/example-file.js';
import type { Example } from '../src/training/corpora/example.js';
import { sidesOf } from '../src/training/corpora/turns.js';
import { seededRandom, shuffled } from '../src/core/tensor/random.js';

const [examples, recorded, out, mostTokens = Infinity] = process.argv.slice(2);
const lender = new FrameLender(await readExamples(recorded));
const random = seededRandom(1);
const lent: Example[] = [];
let tokens = 0;
for (const side of shuffled(sidesOf(await readExamples(examples)).flat(), random)) {
  if (tokens >= Number(mostTokens)) break;
  const heard = lender.lend(side, random);
  if (!heard.some(({ frames }) => frames)) continue;
  lent.push(...heard);
  tokens += sumBy(side, (example) => example.tokens.length);
}
await writeExamples(out, lent);
console.log(`${out}: ${lent.length} sentences, ${tokens} tokens`);

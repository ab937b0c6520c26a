// Run as a process of its own: feeds calls word by word to live streams, and prints how long each `add` took.
import { setTimeout as delay } from 'node:timers/promises';
import type * as Library from '../../src/index.js';
import { sidesOf } from '../../src/training/corpora/turns.js';
import { turnsOf } from '../../src/training/corpora/whole-calls.js';
import { type HeardWord, wordByWord } from '../live/calls.js';
import { switchboard } from './inputs.js';

const WARM_UP_WORDS = 1000;

const [root, model, streamCount, size] = process.argv.slice(2);
const { Parser }: typeof Library = await import(`${root}/dist/index.js`);
const parser = await Parser.load({ model });
const calls = sidesOf(await switchboard('dev')).map((sides) => wordByWord(turnsOf(sides)));
const milliseconds: number[] = [];

/** One stream takes call after call, as fast as it can. */
async function unpaced(words: number): Promise<void> {
  const live = parser.live({ punctuate: true });
  const all = calls.flat();
  for (let count = 0; count < words; count++) {
    const started = performance.now();
    await live.add(all[count % all.length]);
    milliseconds.push(performance.now() - started);
  }
}

/** Each word is due when it has been said, and its time counts from then, so a backlog shows. */
async function paced(call: readonly HeardWord[], fromSeconds: number, seconds: number): Promise<void> {
  const live = parser.live({ punctuate: true });
  const started = performance.now();
  for (const addition of call) {
    const offset = (addition.words[0].end ?? -Infinity) - fromSeconds;
    if (offset < 0) continue;
    if (offset > seconds) break;
    const due = started + offset * 1000;
    await delay(Math.max(0, due - performance.now()));
    await live.add(addition);
    milliseconds.push(performance.now() - due);
  }
}

await unpaced(WARM_UP_WORDS);
milliseconds.length = 0;
const [started, usage] = [performance.now(), process.cpuUsage()];
if (streamCount === '1') await unpaced(Number(size));
else
  await Promise.all(
    Array.from({ length: Number(streamCount) }, (_, stream) => {
      const call = calls[stream % calls.length];
      const first = call.find(({ words }) => words[0].start !== null)?.words[0].start ?? 0;
      return paced(call, first + 7.3 * Math.floor(stream / calls.length), Number(size));
    }),
  );
const { user, system } = process.cpuUsage(usage);
console.log(
  JSON.stringify({
    milliseconds,
    seconds: (performance.now() - started) / 1000,
    cpuSeconds: (user + system) / 1e6,
  }),
);

// Whether a final rise counts towards a question: the dev interviews' sentences, with a rise or a fall laid over their last words.
// Usage: tsx bench/audio/final-rise.ts EXAMPLES MODEL
import { join } from 'node:path';
import mean from 'lodash-es/mean.js';
import { FRAME_SECONDS, FRAME_VALUES, type Frames } from '../../src/core/audio/frames.js';
import { loadModel } from '../../src/node/load-model.js';
import { readExamples } from '../../src/training/corpora/example-file.js';
import type { Example } from '../../src/training/corpora/example.js';
import { bare } from '../../src/training/dev-scores.js';

const [examples, name] = process.argv.slice(2);
const model = await loadModel(name);
const GLIDE_FRAMES = 30;
const [F0, F0_CHANGE] = (['logF0', 'logF0Change'] as const).map((value) => FRAME_VALUES.indexOf(value));

/** F0 runs straight from the speaker's mean to `height` deviations above it. */
function withGlide(example: Example, height: number): Example {
  const { startSeconds, values } = example.frames as Frames;
  const last = Math.round(((example.tokens.at(-1)?.end as number) - startSeconds) / FRAME_SECONDS);
  const changed = values.slice();
  for (let frame = Math.max(0, last - GLIDE_FRAMES); frame <= last; frame++) {
    changed[frame * FRAME_VALUES.length + F0] = height * (1 - (last - frame) / GLIDE_FRAMES);
    changed[frame * FRAME_VALUES.length + F0_CHANGE] = Math.sign(height);
  }
  return { ...example, frames: { startSeconds, values: changed } };
}

const dev = await readExamples(join(examples, 'interviews/dev.jsonl.gz'));
const heard = dev.filter(({ frames, tokens }) => frames && tokens.at(-1)?.end != null).map(bare);
const [falling, rising] = await Promise.all(
  [-1.5, 2.5].map(async (height) => {
    const analyses = await model.analyse(
      heard.map((example) => withGlide(example, height)),
      { decoder: 'none' },
    );
    return analyses.map(({ questionProbability }) => questionProbability);
  }),
);
const changes = rising.map((probability, index) => probability - falling[index]);
console.log(
  `${name}: from a fall to a rise, the question probability goes up in ${changes.filter((change) => change > 0).length} of ${heard.length} sentences, ` +
    `by ${mean(changes).toFixed(3)} on average and ${Math.max(...changes).toFixed(3)} at most`,
);

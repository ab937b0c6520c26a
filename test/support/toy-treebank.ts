import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomBelow, seededRandom } from '../../src/core/tensor/random.js';

const encoder = { features: ['spelling', 'repeats', 'pause'], width: 16, layers: 1, units: 8, dropout: 0.05 };

export const TOY_RECIPE = {
  architecture: {
    encoder,
    chart: { spanSize: 8, labelSize: 16 },
    attention: {
      layers: 1,
      units: 16,
      embeddingSize: 8,
      attentionSize: 8,
      location: true,
      guided: true,
      dropout: 0,
    },
    segmenter: encoder,
  },
  epochs: 6,
  batchTokens: 60,
  learningRate: 0.02,
  attentionShare: 0.8,
  augment: false,
};

/** Writes sentences of a small grammar, some with a repeated subject, and gives the file's path. */
export function writeToyTreebank(
  folder: string,
  name: string,
  count: number,
  { verbs = ['saw', 'fed'], subject = 'NP' } = {},
) {
  const random = seededRandom(name);
  const pick = (words: string[]) => words[randomBelow(words.length, random)];
  const thing = () => `(NP (DT the) (NN ${pick(['cat', 'dog', 'bird'])}))`;
  const sentence = () => {
    const who = `(${subject} (PRP ${pick(['we', 'they'])}))`;
    const place = random() < 0.5 ? ` (PP (IN near) ${thing()})` : '';
    return `(S ${random() < 0.4 ? `(EDITED ${who}) ` : ''}${who} (VP (VBD ${pick(verbs)}) ${thing()}${place}))`;
  };
  const file = join(folder, `${name}.mrg`);
  writeFileSync(file, Array.from({ length: count }, sentence).join('\n'));
  return file;
}

// Usage: npx tsx bench/prosody/tones.ts CORPORA [PARSER]   Cross-validates `prosody tones`, and scores derived thematicity.
import { join } from 'node:path';
import countBy from 'lodash-es/countBy.js';
import intersection from 'lodash-es/intersection.js';
import maxBy from 'lodash-es/maxBy.js';
import range from 'lodash-es/range.js';
import sumBy from 'lodash-es/sumBy.js';
import { confusionMatrix, kappa } from '../../src/evaluation/agreement.js';
import { pairedBootstrap } from '../../src/evaluation/bootstrap.js';
import type { Tally } from '../../src/evaluation/counts.js';
import { type Cart, classify } from '../../src/prosody/cart.js';
import { isProposition, kindOf, placeSpans, spansByWord } from '../../src/prosody/thematicity/thematicity.js';
import { toneFeatures } from '../../src/prosody/tones/features.js';
import { tonesByTree, withPrevious } from '../../src/prosody/tones/model.js';
import { tonesByRule } from '../../src/prosody/tones/rules.js';
import { type Tone, TONES } from '../../src/core/audio/prosody/tone.js';
import { growToneTree, readToneExamples, type ToneExample } from '../../src/prosody/tones/train.js';
import type { Bracket } from '../../src/core/tree/tree.js';
import { printTable, writeGain } from '../markdown.js';

const FOLDS = 10;
const LEAF_SIZES = [60, 120, 240, 480];

/** The tones of one reader's reading of the sentence at `position`. */
type System = (example: ToneExample, reader: number, position: number) => readonly string[];

const [corpora, parser = 'switchboard'] = process.argv.slice(2);
const examples = await readToneExamples(join(corpora, 'thematicity'), parser);

const tally = (gold: readonly string[], found: readonly string[]): Tally => ({
  matched: gold.filter((label, at) => label === found[at]).length,
  gold: gold.length,
  predicted: found.length,
});
const withInterval = (tallies: readonly Tally[]): string => {
  const { a, intervalA } = pairedBootstrap(tallies, tallies);
  return writeGain({ difference: a, interval: intervalA }, 1).replace('+', '');
};
const commonest = (labels: readonly string[]): string =>
  maxBy(Object.entries(countBy(labels)), ([, count]) => count)?.[0] ?? '';

/** A tree for each fold, grown without its sentences. The leaf size is chosen on a quarter of the others. */
function crossValidated(thematicity: boolean): Cart[] {
  const chosen: number[] = [];
  const trees = range(FOLDS).map((fold) => {
    const train = examples.filter((_, at) => at % FOLDS !== fold);
    const [held, rest] = [true, false].map((wanted) => train.filter((_, at) => (at % 4 === 0) === wanted));
    const correct = (minLeaf: number): number => {
      const tree = growToneTree(rest, { thematicity, minLeaf });
      return sumBy(held, (example) =>
        sumBy(example.readings, (tones) => tally(tones, tonesByTree(example, tree)).matched),
      );
    };
    chosen.push(maxBy(LEAF_SIZES, correct) as number);
    return growToneTree(train, { thematicity, minLeaf: chosen[fold] });
  });
  console.log(`leaf sizes ${thematicity ? 'with' : 'without'} thematicity: ${chosen.join(' ')}`);
  return trees;
}

const [plain, thematic] = [false, true].map(crossValidated);
const predicted =
  (trees: Cart[]): System =>
  (example, _, position) =>
    tonesByTree(example, trees[position % FOLDS]);
const told =
  (trees: Cart[]): System =>
  (example, reader, position) =>
    toneFeatures(example, true).map(
      (features, at) =>
        classify(trees[position % FOLDS], withPrevious(features, example.readings[reader], at)).label,
    );
const derived =
  (system: System): System =>
  (example, ...rest) =>
    system({ ...example, spans: example.derived }, ...rest);
const majority = commonest(examples.flatMap(({ readings }) => readings.flat()));

const systems: Record<string, System> = {
  'CART without thematicity': predicted(plain),
  'CART with thematicity': predicted(thematic),
  'CART with derived thematicity': derived(predicted(thematic)),
  'CART without, told the true previous label': told(plain),
  'CART with, told the true previous label': told(thematic),
  rules: tonesByRule,
  'rules with derived thematicity': derived(tonesByRule),
  'commonest label': ({ words }) => words.map(() => majority),
  "the other readers' commonest label": ({ words, readings }, reader) =>
    words.map((_, at) => commonest(readings.toSpliced(reader, 1).map((tones) => tones[at]))),
};

const gold = examples.map(({ readings }) => readings.flat());
const results = Object.entries(systems).map(([name, system]) => {
  const found = examples.map((example, position) =>
    example.readings.flatMap((_, reader) => system(example, reader, position)),
  );
  return {
    name,
    tallies: gold.map((labels, at) => tally(labels, found[at])),
    confusion: confusionMatrix(TONES, gold.flat(), found.flat() as Tone[]),
  };
});
printTable(
  `${examples.length} sentences, ${gold.flat().length} spoken words`,
  ['system', 'accuracy', 'kappa', 'gain over the first row'],
  results.map(({ name, tallies, confusion }) => [
    name,
    withInterval(tallies),
    kappa(confusion).toFixed(3),
    writeGain(pairedBootstrap(results[0].tallies, tallies), 1),
  ]),
);
const names = TONES.map((tone) => `\`${tone}\``);
for (const { name, confusion } of results.slice(0, 2))
  printTable(
    name,
    ['label', ...names],
    confusion.map((row, at) => [names[at], ...row.map(String)]),
  );

const agreement = [1, 2].map((level) => {
  const atLevel = (span: Bracket & { level: number }): boolean =>
    span.level === level && !isProposition(span);
  const [annotated, ours] = (['spans', 'derived'] as const).map((key) =>
    examples.map(({ words, [key]: spans }) => ({
      kinds: spansByWord({ words, spans }).map((own) => kindOf(own.find(atLevel) ?? { label: '' })),
      spans: placeSpans(spans)
        .filter(atLevel)
        .map((span) => `${kindOf(span)} ${span.start} ${span.end}`),
    })),
  );
  const [a, b] = [annotated, ours].map((side) => side.flatMap(({ kinds }) => kinds));
  const byWord = annotated.map(({ kinds }, at) => tally(kinds, ours[at].kinds));
  const bySpan = annotated.map(({ spans }, at) => ({
    matched: intersection(spans, ours[at].spans).length,
    gold: spans.length,
    predicted: ours[at].spans.length,
  }));
  const overWords = kappa(confusionMatrix([...new Set([...a, ...b])], a, b));
  return [String(level), withInterval(byWord), overWords.toFixed(3), withInterval(bySpan)];
});
printTable('Derived thematicity', ['level', 'word agreement', 'kappa', 'span F1'], agreement);

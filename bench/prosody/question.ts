// Usage: npx tsx bench/prosody/question.ts CORPORA [dev|test]   Scores `prosody question` on voices that it has not heard.
import { join } from 'node:path';
import maxBy from 'lodash-es/maxBy.js';
import memoize from 'lodash-es/memoize.js';
import sumBy from 'lodash-es/sumBy.js';
import { pairedBootstrap } from '../../src/evaluation/bootstrap.js';
import type { Tally } from '../../src/evaluation/counts.js';
import { readManifest, splitOf } from '../../src/training/corpora/manifest.js';
import {
  type ContourExample,
  readNaijaContours,
  readQuestionClips,
} from '../../src/prosody/question/corpus.js';
import { packagePath } from '../../src/node/package-path.js';
import { againstUsualPitch, finalRise } from '../../src/prosody/question/contour.js';
import { QuestionModel } from '../../src/prosody/question/model.js';
import type { QuestionNetwork } from '../../src/prosody/question/network.js';
import { readJson } from '../../src/node/read-json.js';
import { questionRecipeSchema, trainQuestionNetwork } from '../../src/prosody/question/train.js';
import { writeGain } from '../markdown.js';

type Examples = readonly ContourExample[];
type Fold = { readonly train: Examples; readonly test: Examples };
/** For each test example, the share of runs that call it a question. */
type System = (fold: Fold) => number[] | Promise<number[]>;

const SEEDS = [1, 2, 3];
const VOICES = ['font_small', 'font_big'];
const LANGUAGES = ['cs', 'nl'];

const [corpora, split = 'dev'] = process.argv.slice(2);
const recipe = await readJson(packagePath('recipes/prosody/question.json'), questionRecipeSchema);

/** Weighted so that questions and statements count alike, which makes the score balanced accuracy. */
function tallies(examples: Examples, calls: readonly number[]): Tally[] {
  const questions = sumBy(examples, ({ question }) => Number(question));
  return examples.map(({ question }, at) => {
    const weight = 1 / (question ? questions : examples.length - questions);
    return { matched: weight * (question ? calls[at] : 1 - calls[at]), gold: weight, predicted: weight };
  });
}

/** The threshold is the best on the training examples. */
const threshold =
  (level?: number): System =>
  ({ train, test }) => {
    const rises = train.map(({ contour }) => finalRise(contour, level));
    const best =
      maxBy(rises, (limit) =>
        sumBy(
          tallies(
            train,
            rises.map((rise) => Number(rise > limit)),
          ),
          'matched',
        ),
      ) ?? 0;
    return test.map(({ contour }) => Number(finalRise(contour, level) > best));
  };

/** One for each seed, trained once for each set of examples. */
const modelsOf = memoize((network: QuestionNetwork) =>
  memoize(async (train: Examples) => {
    const models: QuestionModel[] = [];
    for (const seed of SEEDS)
      models.push(
        await QuestionModel.fromWeights(
          network,
          await trainQuestionNetwork(train, { ...recipe, network, seed }),
        ),
      );
    return models;
  }),
);

const trained =
  (network: QuestionNetwork, alone = false): System =>
  async ({ train, test }) => {
    const contours = test.map(({ contour }) => (alone ? againstUsualPitch([contour])[0] : contour));
    const runs = await Promise.all(
      (await modelsOf(network)(train)).map((model) => model.probabilities(contours)),
    );
    return test.map((_, at) => sumBy(runs, (run) => Number(run[at] >= 0.5)) / runs.length);
  };

const clips = await readQuestionClips(join(corpora, 'questions'));
const scenes = [...new Set(clips.map(({ source }) => source))].sort();
// The settings were chosen on every fourth scene.
const scored = clips.filter(({ source }) => (scenes.indexOf(source) % 4 === 0) === (split === 'dev'));
const [naija, manifest] = [await readNaijaContours(join(corpora, 'naija')), await readManifest('naija')];
const naijaSplit = memoize((name: string): Examples =>
  naija.filter(({ speaker }) => splitOf(manifest, speaker) === name),
);
const of = (examples: Examples, language: string, voice?: string): Examples =>
  examples.filter((example) => example.language === language && (!voice || example.speaker === voice));
const swapped = (language: string): Fold[] =>
  VOICES.map((voice, at) => ({
    train: of(clips, language, voice),
    test: of(scored, language, VOICES[1 - at]),
  }));

const settings: Record<string, Fold[]> = {
  'other voice': LANGUAGES.flatMap(swapped),
  'other language': LANGUAGES.map((language, at) => ({
    train: of(clips, language),
    test: of(scored, LANGUAGES[1 - at]),
  })),
  'Naija, other speakers': [{ train: naijaSplit('train'), test: naijaSplit(split) }],
  'Naija to Czech and Dutch': [{ train: naijaSplit('train'), test: scored }],
};
const systems: Record<string, System> = {
  'final rise': threshold(),
  'final rise over usual pitch': threshold(0),
  ConvNet: trained('convnet'),
  'ConvNet, clip alone': trained('convnet', true),
  LSTM: trained('lstm'),
};

console.log(
  'setting\twh\tquestions\tstatements\tsystem\tbalanced accuracy\tgain over final rise\tgain over the second rule\tby fold',
);
for (const [setting, folds] of Object.entries(settings)) {
  const calls = new Map<ContourExample, number[]>(
    folds.flatMap(({ test }) => test.map((example) => [example, []])),
  );
  for (const system of Object.values(systems))
    for (const fold of folds)
      (await system(fold)).forEach((call, at) => calls.get(fold.test[at])?.push(call));

  for (const withWh of [true, false]) {
    const kept = (examples: Examples): Examples => examples.filter(({ wh }) => withWh || !wh);
    const talliesOf = (examples: Examples, system: number): Tally[] =>
      tallies(
        kept(examples),
        kept(examples).map((example) => calls.get(example)?.[system] ?? NaN),
      );
    const all = [...calls.keys()];
    const counts = [true, false].map(
      (wanted) => kept(all).filter(({ question }) => question === wanted).length,
    );
    Object.keys(systems).forEach((name, system) => {
      const gains = [0, 1].map((rule) => pairedBootstrap(talliesOf(all, rule), talliesOf(all, system)));
      const written = gains.map((gain) => writeGain(gain, 1));
      const byFold = folds.map(({ test }) => (50 * sumBy(talliesOf(test, system), 'matched')).toFixed(1));
      console.log(
        [
          setting,
          withWh ? 'with' : 'without',
          ...counts,
          name,
          gains[0].b.toFixed(1),
          ...written,
          byFold.join(' '),
        ].join('\t'),
      );
    });
  }
}

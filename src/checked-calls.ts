// The library's scoring and prosody functions, made to refuse an option that they do not know.
import { withKnownOptions } from './core/check-options.js';
import * as bootstrap from './evaluation/bootstrap.js';
import * as compare from './evaluation/compare.js';
import * as fluency from './evaluation/fluency/fluency.js';
import * as pairing from './evaluation/pair-trees.js';
import * as recipe from './evaluation/recipe.js';
import * as audio from './node/audio/read-recording.js';
import { MEASURE_OPTIONS } from './prosody/measure-speakers.js';
import * as questions from './prosody/questions.js';
import * as tones from './prosody/tones.js';
import * as words from './prosody/words.js';

const BOOTSTRAP = { samples: true, seed: true } as const;
const TONES = { model: true, parser: true, file: true, onWarning: true } as const;

export const readRecording = withKnownOptions(audio.readRecording, 1, { maxSeconds: true });
export const scoringRecipe = withKnownOptions(recipe.scoringRecipe, 0, {
  fragments: true,
  fillers: true,
  disfluent: true,
});
export const pairTrees = withKnownOptions(pairing.pairTrees, 2, {
  recipe: true,
  align: true,
  ignoreSpeakers: true,
  skipMismatched: true,
  where: true,
});
export const pairedBootstrap = withKnownOptions(bootstrap.pairedBootstrap, 2, BOOTSTRAP);
export const compareSystems = withKnownOptions(compare.compareSystems, 2, { ...BOOTSTRAP, resample: true });
export const measureFluency = withKnownOptions(fluency.measureFluency, 1, { minPause: true, maxPause: true });
export const measureWordProsody = withKnownOptions(words.measureWordProsody, 1, {
  ...MEASURE_OPTIONS,
  parser: true,
});
export const findQuestions = withKnownOptions(questions.findQuestions, 1, {
  ...MEASURE_OPTIONS,
  model: true,
  parser: true,
});
export const findQuestionsInAudio = withKnownOptions(questions.findQuestionsInAudio, 1, {
  model: true,
  pitchFloor: true,
  pitchCeiling: true,
});
export const predictTones = withKnownOptions(tones.predictTones, 1, TONES);
export const predictTonesFromThematicity = withKnownOptions(tones.predictTonesFromThematicity, 1, TONES);

import './node/runtime.js';

export * from './core/index.js';
export { readRecording } from './node/audio/read-recording.js';
export { Parser, type LoadOptions } from './node/parser.js';
export { loadTranscript } from './node/load-transcript.js';
export { loadTreebank, readTreebank } from './evaluation/load-treebank.js';
export type { Treebank } from './evaluation/treebank.js';
export { pairTrees, type PairingOptions } from './evaluation/pair-trees.js';
export { scoringRecipe, type ScoringRecipe } from './evaluation/recipe.js';
export { countPairs, scoresOf, scoreTrees, type Scores } from './evaluation/score.js';
export { countErrors, findErrors, type ParseError } from './evaluation/errors/find-errors.js';
export { evaluate, type Evaluation } from './evaluation/evaluation.js';
export { compareSystems, type Comparison } from './evaluation/compare.js';
export { pairedBootstrap, type Difference } from './evaluation/bootstrap.js';
export { measureFluency, type FluencyOptions, type SpeakerFluency } from './evaluation/fluency/fluency.js';
export { measureWordProsody, type WordProsody, type WordProsodyOptions } from './prosody/words.js';
export { drawScalograms } from './prosody/draw-scalogram.js';
export {
  findQuestions,
  findQuestionsInAudio,
  type Intonation,
  type QuestionOptions,
} from './prosody/questions.js';
export {
  predictTones,
  predictTonesFromThematicity,
  type SentenceTones,
  type ToneOptions,
  type ToneWord,
} from './prosody/tones.js';
export { readThematicity, writeThematicity } from './prosody/thematicity/brackets.js';
export { deriveThematicity } from './prosody/thematicity/derive.js';
export { writeSsml } from './prosody/tones/ssml.js';
export { ProminencePredictor, type PredictedWord } from './prosody/predict.js';
export { BoundaryDetector, type BoundaryOptions, type BoundaryWord } from './prosody/boundaries.js';

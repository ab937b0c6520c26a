export { InputError } from './input-error.js';
export { readRecording, type AudioSource } from './audio/read-recording.js';
export type { Recording } from './audio/recording.js';
export { Parser, type LoadOptions, type ParseOptions } from './parser/parser.js';
export type { Speech, SpeechItem, SpeechStream } from './parser/input.js';
export { treeOf } from './parser/sentence.js';
export type { Repair, Sentence, SentenceLeaf, SentenceNode, SentenceWord } from './parser/sentence.js';
export { loadTranscript, toTranscript } from './transcript/load.js';
export type { InputFormat, ReadOptions } from './transcript/read-options.js';
export type { Stretch, Transcript, Word } from './transcript/transcript.js';
export { readTree, readTrees, writeTree } from './tree/brackets.js';
export { normaliseForSpeech } from './tree/normalise.js';
export { compileQuery, type TreeMatch, type TreeQuery } from './tree/query.js';
export { loadTreebank, readTreebank, type Treebank } from './analysis/treebank.js';
export { pairTrees, type PairingOptions } from './analysis/pair-trees.js';
export { scoringRecipe, type ScoringRecipe } from './analysis/recipe.js';
export { countPairs, scoresOf, scoreTrees, type Scores } from './analysis/score.js';
export { countErrors, findErrors, type ParseError } from './analysis/errors/find-errors.js';
export { evaluate, type Evaluation } from './analysis/evaluation.js';
export { compareSystems, type Comparison } from './analysis/compare.js';
export { pairedBootstrap, type Difference } from './analysis/bootstrap.js';
export { drawTreeText } from './drawing/tree-text.js';
export { drawTreeSvg, type TreeDrawing } from './drawing/tree-svg.js';
export { measureWordProsody, type WordProsody, type WordProsodyOptions } from './prosody/words.js';
export { drawScalograms } from './drawing/scalogram.js';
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
export { writeSsml } from './output/ssml.js';
export { ProminencePredictor, type PredictedWord } from './prosody/predict.js';
export { BoundaryDetector, type BoundaryOptions, type BoundaryWord } from './prosody/boundaries.js';

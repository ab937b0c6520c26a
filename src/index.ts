export { InputError } from './core/input-error.js';
export { readRecording, type AudioSource } from './node/audio/read-recording.js';
export type { Recording } from './core/audio/recording.js';
export { Parser, type LoadOptions, type ParseOptions } from './core/parse/parser.js';
export type { Speech, SpeechItem, SpeechStream } from './core/parse/input.js';
export { treeOf } from './core/parse/sentence.js';
export type { Repair, Sentence, SentenceLeaf, SentenceNode, SentenceWord } from './core/parse/sentence.js';
export { loadTranscript, toTranscript } from './node/load-transcript.js';
export type { InputFormat, ReadOptions } from './core/documents/read-options.js';
export type { Stretch, Transcript, Word } from './core/documents/transcript.js';
export { readTree, readTrees, writeTree } from './core/tree/brackets.js';
export { normaliseForSpeech } from './core/tree/normalise.js';
export { compileQuery, type TreeMatch, type TreeQuery } from './core/tree/query.js';
export { loadTreebank, readTreebank, type Treebank } from './evaluation/treebank.js';
export { pairTrees, type PairingOptions } from './evaluation/pair-trees.js';
export { scoringRecipe, type ScoringRecipe } from './evaluation/recipe.js';
export { countPairs, scoresOf, scoreTrees, type Scores } from './evaluation/score.js';
export { countErrors, findErrors, type ParseError } from './evaluation/errors/find-errors.js';
export { evaluate, type Evaluation } from './evaluation/evaluation.js';
export { compareSystems, type Comparison } from './evaluation/compare.js';
export { pairedBootstrap, type Difference } from './evaluation/bootstrap.js';
export { drawTreeText } from './core/output/drawing/tree-text.js';
export { drawTreeSvg, type TreeDrawing } from './core/output/drawing/tree-svg.js';
export { measureWordProsody, type WordProsody, type WordProsodyOptions } from './prosody/words.js';
export { drawScalograms } from './prosody/wavelet/draw-scalogram.js';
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

// What `speechtree` and `speechtree/web` both export.
export { InputError } from './input-error.js';
export type { AudioSource, Recording, Samples } from './audio/recording.js';
export type { Speech, SpeechItem, SpeechStream } from './parse/input.js';
export { treeOf } from './parse/sentence.js';
export type { Prosody } from './audio/prosody/word-prosody.js';
export type { RepairType } from './parse/repair-type.js';
export type {
  Alternative,
  Edit,
  Repair,
  Sentence,
  SentenceLeaf,
  SentenceNode,
  SentenceWord,
} from './parse/sentence.js';
export type { InputFormat, ReadOptions } from './documents/read-options.js';
export type { AddOptions, Offsets, Stretch, Transcript, Word } from './documents/transcript.js';
export { readTree, readTrees, writeTree } from './tree/brackets.js';
export { normaliseForSpeech } from './tree/normalise.js';
export { compileQuery, type TreeMatch, type TreeQuery } from './tree/query.js';
export { drawTreeText } from './output/drawing/tree-text.js';
export { drawTreeSvg, type TreeDrawing } from './output/drawing/tree-svg.js';
export type { CleanOptions, FormatOptions, ParseOptions, StreamOptions } from './parser.js';
export type { Live, LiveOptions, LiveUpdate } from './output/live-stream.js';
export type { OutputFormat } from './output/formats.js';
export { type Cut, cutsOf } from './clean/cuts.js';
export { applyDecisions, type Decisions } from './clean/decisions.js';
export { writeEdited, type WriteEditedOptions } from './output/write-edited.js';
export { audioFeatures, type AudioFeatures } from './audio/features.js';

export * from '../core/index.js';
export { type LoadOptions, Parser } from './parser.js';
export type { ModelFiles } from './load-model.js';
export { readRecording } from './read-recording.js';
export { toTranscript } from './to-transcript.js';

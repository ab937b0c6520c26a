export { InputError } from './input-error.js';
export { readRecording, type AudioSource } from './audio/read-recording.js';
export type { Recording } from './audio/recording.js';

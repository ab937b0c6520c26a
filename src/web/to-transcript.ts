// Only `toTranscript` names the readers, so a bundler leaves them out of an app that does not call it.
import type { RenderPlatform } from '../core/output/renderer.js';
import { toTranscript as read } from '../core/to-transcript.js';

let loadReaders: (() => Promise<typeof import('../core/documents/read.js')>) | undefined;

export const toTranscript: typeof read = (content, options) => {
  loadReaders = () => import('../core/documents/read.js');
  return read(content, options);
};

export const loadEditor: RenderPlatform['loadEditor'] = async () => (await loadReaders?.())?.editDocument;

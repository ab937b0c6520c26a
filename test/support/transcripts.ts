import { readTranscript } from '../../src/core/documents/read.js';
import type { ReadOptions } from '../../src/core/documents/read-options.js';

export const read = (content: string | object, options: ReadOptions = {}) =>
  readTranscript(typeof content === 'string' ? content : JSON.stringify(content), {
    file: 'call',
    ...options,
  });

/** Each stretch as `speaker/channel: word@start-end …`, with whatever is unknown left out. */
export const outline = (content: string | object, options?: ReadOptions) =>
  read(content, options).stretches.map(({ speaker, channel, words }) => {
    const voice = `${speaker ?? ''}${channel === undefined ? '' : `/${channel}`}`;
    const said = words.map(({ word, start, end }) =>
      (start ?? end) == null ? word : `${word}@${start ?? ''}-${end ?? ''}`,
    );
    return `${voice && `${voice}: `}${said.join(' ')}`;
  });

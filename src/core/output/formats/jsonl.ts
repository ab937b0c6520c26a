import { assemble } from '../assemble.js';
import { sentenceWriter } from '../writer.js';

export const writer = sentenceWriter((analysed, options) => {
  const sentence = assemble(analysed, options);
  return JSON.stringify(options.source === undefined ? sentence : { file: options.source, ...sentence });
});

// The page's parsing worker with the model of rules, to which "like" is a doubtful filler.
import { expose } from 'comlink';
import type { SpeechModel } from '../../src/core/model/analysis.js';
import { ParseApi } from '../../src/web/page/parse-api.js';
import { Parser } from '../../src/web/parser.js';
import { fakeModel } from './fake-model.js';

/** A batch with the word "hold" in it waits until the test sends a message on this channel. */
const gate = new BroadcastChannel('gate');

const model: SpeechModel = {
  ...fakeModel,
  async analyse(sentences, options) {
    if (sentences.some(({ tokens }) => tokens.some(({ text }) => text === 'hold')))
      await new Promise((resolve) => {
        const knocking = setInterval(() => gate.postMessage('waiting'), 20);
        gate.addEventListener('message', () => resolve(clearInterval(knocking)));
      });
    const analyses = await fakeModel.analyse(sentences, options);
    sentences.forEach(({ tokens }, row) =>
      tokens.forEach(({ text }, at) => text === 'like' && (analyses[row].probabilities.filler[at] = 0.6)),
    );
    return analyses;
  },
};

expose(new ParseApi(async () => new Parser(model)));

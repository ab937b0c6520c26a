import { expect, test } from '@jest/globals';
import { BoundaryDetector } from '../../src/prosody/boundaries.js';
import { ProminencePredictor } from '../../src/prosody/predict.js';
import { QuestionModel } from '../../src/prosody/question/model.js';
import { predictTones } from '../../src/prosody/tones.js';

test.each([
  ['boundaries', () => BoundaryDetector.load({ model: 'prominence' })],
  ['predict', () => ProminencePredictor.load({ model: 'boundaries' })],
  ['question', () => QuestionModel.load('boundaries')],
  ['tones', () => predictTones('so', { model: 'question' })],
])("%s says that another tool's model is not for it", async (tool, load) => {
  await expect(load()).rejects.toThrow(`this is not a model for \`prosody ${tool}\``);
});

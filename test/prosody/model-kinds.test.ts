import { expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { checked } from '../../src/core/checked-json.js';
import { boundaryModelSchema } from '../../src/prosody/boundaries/model.js';
import { prominenceSchema } from '../../src/prosody/prominence/network.js';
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

test.each([
  ['boundaries', boundaryModelSchema],
  ['prominence', prominenceSchema],
])('an unknown key in a description of %s is named', (name, schema) => {
  const { config } = JSON.parse(readFileSync(`models/${name}/model.json`, 'utf8'));
  expect(checked(schema, config)).toEqual(config);
  expect(() => checked(schema, { ...config, joyned: 1 })).toThrow('joyned');
});

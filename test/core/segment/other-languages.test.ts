import { expect, test } from '@jest/globals';
import { Parser } from '../../../src/node/parser.js';
import { fakeModel } from '../../support/fake-model.js';
import { read } from '../../support/transcripts.js';

const parser = new Parser(fakeModel);

async function clean(speech: Parameters<Parser['clean']>[0]) {
  const warnings: string[] = [];
  return {
    text: await parser.clean(speech, { file: 'call', onWarning: (text) => warnings.push(text) }),
    warnings,
  };
}

test('a sentence of words that the model has learnt is in its language', async () => {
  const knowing = new Parser({ ...fakeModel, knows: () => true });
  expect(await knowing.clean('comprei um carro novo ontem')).toBe('comprei carro novo ontem');
  expect((await clean('comprei um carro novo ontem')).text).toBe('comprei um carro novo ontem');
});

test.each([
  ['German', 'Der Zug kommt um neun, und er wartet schon.'],
  ['German', 'es geht um geld'],
  ['Portuguese', 'Comprei um carro novo ontem.'],
  ['Dutch', 'Ik denk dat dat niet waar is.'],
  ['French', 'Nous nous sommes levés très tôt.'],
  ['Spanish', 'El agua está muy muy fría.'],
])('%s is left as it is, with a warning: %s', async (language, text) => {
  expect(await clean(text)).toEqual({
    text,
    warnings: [expect.stringMatching(`^call: ".*" looks like ${language}`)],
  });
});

test.each([
  ['Uh, okay.', 'Okay.'],
  ['um los angeles', 'los angeles'],
  ['um maria garcia lopez', 'maria garcia lopez'],
  ['Um, Ludwig van Beethoven.', 'Ludwig van Beethoven.'],
  ['Um, we flew to to São Paulo.', 'We flew to São Paulo.'],
  ['It has, um, a certain je ne sais quoi.', 'It has a certain je ne sais quoi.'],
  ['um bilateral pulmonary embolism', 'bilateral pulmonary embolism'],
])('English is cleaned: %s', async (text, expected) => {
  expect(await clean(text)).toEqual({ text: expected, warnings: [] });
});

test('in a mixed file each sentence counts by itself, and a short one goes with the one before', async () => {
  const { text, warnings } = await clean('Um, hello. Wir sind um vier da.\nUm sieben.\nUh, thank you.');
  expect(text).toBe('Hello. Wir sind um vier da.\nUm sieben.\nThank you.');
  expect(warnings).toHaveLength(1);
});

test('the user has the last word', async () => {
  expect(await clean(read('es geht um geld', { assumeLanguage: 'en' }))).toEqual({
    text: 'es geht geld',
    warnings: [],
  });
});

import { expect, test } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { againstUsualPitch, contourOf } from '../../src/prosody/question/contour.js';
import { QuestionModel } from '../../src/prosody/question/model.js';
import { QUESTION_NETWORKS } from '../../src/prosody/question/network.js';
import { findQuestions, findQuestionsInAudio } from '../../src/prosody/questions.js';
import { trainQuestionNetwork } from '../../src/prosody/question/train.js';
import { speechtree } from '../support/command.js';
import { type Note, notes, recordingOf, toPcm, wavFile } from '../support/sound.js';
import { temporaryFolder } from '../support/temporary-folder.js';

const tune = (start: number, pitches: number[]): Note[] =>
  pitches.map((hz, at) => [start + at * 0.2, start + (at + 1) * 0.2, hz]);
const RISE = [150, 150, 145, 150, 180, 220];
const FALL = [160, 155, 150, 145, 125, 105];

test('a rise is a question and a fall is not', async () => {
  const rows = await findQuestionsInAudio(
    [RISE, FALL].map((pitches) => recordingOf(notes(1.5, tune(0.1, pitches)))),
  );
  expect(rows).toMatchObject([
    { start: 0, end: 1.5, question: true, finalRise: expect.closeTo(6.6, 0) },
    { question: false, finalRise: expect.closeTo(-6, 0) },
  ]);
});

test('an echo after the voice has stopped is not taken for its ending', async () => {
  const [row] = await findQuestionsInAudio([
    recordingOf(notes(2, [...tune(0.1, RISE), [1.3, 1.9, 150, 0.03]])),
  ]);
  expect(row.finalRise).toBeCloseTo(6.6, 0);
});

test('a long recording is cut at its pauses', async () => {
  const rows = await findQuestionsInAudio([
    recordingOf(notes(16, [...tune(1, FALL), ...tune(8, RISE), ...tune(14, FALL)])),
  ]);
  expect(rows.map(({ start, question }) => [Math.round(start), question])).toEqual([
    [1, false],
    [8, true],
    [14, false],
  ]);
});

test("a transcript's marks say where utterances end, but not which are questions", async () => {
  const words = [
    { word: 'You', start: 0.1, end: 0.7 },
    { word: 'left.', start: 0.7, end: 1.3 },
    { word: 'Did', start: 1.6, end: 2.2 },
    { word: 'I?', start: 2.2, end: 2.8 },
  ];
  const audio = recordingOf(notes(3, [...tune(0.1, RISE), ...tune(1.6, FALL)]));
  expect(await findQuestions(words, { audio })).toMatchObject([
    { text: 'You left.', start: 0.1, end: 1.3, question: true },
    { text: 'Did I?', start: 1.6, end: 2.8, question: false },
  ]);
});

test('a silent clip is named, and the other clips are still judged', () => {
  const [silent, rising] = ['silent.wav', 'rising.wav'].map((name) => join(temporaryFolder(), name));
  writeFileSync(silent, wavFile(toPcm(notes(1, []))));
  writeFileSync(rising, wavFile(toPcm(notes(1.5, tune(0.1, RISE)))));
  const { stdout, stderr, status } = speechtree(['prosody', 'question', silent, rising]);
  expect([status, stderr]).toEqual([
    1,
    `speechtree: ${silent}: there are no voiced frames, so there is no F0 contour\n`,
  ]);
  expect(JSON.parse(stdout)).toMatchObject({ file: rising, question: true });
});

test.each(QUESTION_NETWORKS)('the %s learns a question tune that has no final rise', async (network) => {
  const example = (question: boolean, frames: number) => {
    const peak = frames * (question ? 0.75 : 0.2);
    const f0Hz = Array.from({ length: frames }, (_, at) => 150 + 70 * Math.exp(-(((at - peak) / 10) ** 2)));
    return {
      contour: againstUsualPitch([contourOf(f0Hz)!])[0],
      question,
      wh: false,
      language: '',
      speaker: '',
      source: '',
    };
  };
  const examples = [120, 140, 180].flatMap((frames) => [example(true, frames), example(false, frames)]);
  const recipe = {
    kind: 'question',
    network,
    corpora: [],
    steps: 80,
    learningRate: 0.02,
    weightDecay: 0,
    variationOctaves: 0.2,
    seed: 1,
  };
  const model = await QuestionModel.fromWeights(network, await trainQuestionNetwork(examples, recipe));
  const [question, statement] = await model.probabilities(
    [true, false].map((label) => example(label, 160).contour),
  );
  expect([question > 0.8, statement < 0.2]).toEqual([true, true]);
});

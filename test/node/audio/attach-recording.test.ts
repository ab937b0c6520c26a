import { describe, expect, test } from '@jest/globals';
import { Aligner } from '../../../src/node/alignment/aligner.js';
import { attachAudio } from '../../../src/node/audio/attach-recording.js';
import { measureFrames } from '../../../src/core/audio/measure.js';
import { joinSamples } from '../../../src/core/audio/recording.js';
import { measureInProcesses } from '../../../src/node/audio/measure-in-processes.js';
import type { Stretch } from '../../../src/core/documents/transcript.js';
import { notes, recordingOf, type Note } from '../../support/sound.js';
import { temporaryFolder } from '../../support/temporary-folder.js';

const timed = (...played: Note[]) => played.map(([start, end]) => ({ word: 'so', start, end }));
const untimed = (text: string) => text.split(' ').map((word) => ({ word }));
const timesOf = ({ words }: Stretch) => words.map(({ start, end }) => [start, end]);
const near = (...pairs: number[][]) => pairs.map((pair) => pair.map((seconds) => expect.closeTo(seconds, 1)));

const THREE: Note[] = [
  [0.2, 0.5, 100],
  [1, 1.3, 200],
  [1.3, 1.6, 300],
];
const three = recordingOf(notes(2, THREE));

/** Hears 100 Hz as the letter a, 200 Hz as b and 300 Hz as c, each played 15% faster. */
const aligner = new Aligner(
  async (samples) => {
    const { f0Hz } = measureFrames(new Int16Array(samples));
    const logProbabilities = new Float32Array(Math.floor(samples.length / 320) * 6).fill(-20);
    for (let step = 0; step * 6 < logProbabilities.length; step++)
      logProbabilities[step * 6 + Math.min(3, Math.round(f0Hz[2 * step] / 115))] = 0;
    return logProbabilities;
  },
  new Map(Object.entries({ a: 1, b: 2, c: 3, d: 4 })),
  { symbolCount: 6, blank: 0, separator: 5 },
);

describe('words with no times', () => {
  test('are aligned, and keep their spelling', async () => {
    const { transcript, frames, warnings } = await attachAudio(
      { stretches: [{ words: untimed('A, [cough]') }, { words: untimed('b c.') }] },
      three,
      { aligner },
    );
    expect(transcript.stretches[0].words).toEqual([
      { word: 'A,', start: expect.closeTo(0.2, 1), end: expect.closeTo(0.5, 1) },
      { word: '[cough]' },
    ]);
    expect(timesOf(transcript.stretches[1])).toEqual(near([1, 1.3], [1.3, 1.6]));
    expect([frames[0], warnings]).toEqual([expect.objectContaining({ startSeconds: 0 }), []]);
  });

  test("are looked for near their cue's times", async () => {
    const twice = recordingOf(
      notes(6, [
        [0.2, 0.5, 100],
        [4.2, 4.5, 100],
      ]),
    );
    const { transcript } = await attachAudio(
      { stretches: [{ start: 4, end: 5, words: untimed('a') }] },
      twice,
      {
        aligner,
      },
    );
    expect(timesOf(transcript.stretches[0])).toEqual(near([4.2, 4.5]));
  });

  test('stay so if the recording is of something else', async () => {
    const transcript = { stretches: [{ words: untimed('dd dd dd') }] };
    expect(await attachAudio(transcript, three, { aligner })).toMatchObject({
      transcript,
      frames: [undefined],
      warnings: ['the recording does not match the words, so they were not aligned'],
    });
  });

  test('need an aligner that can be read', async () => {
    await expect(
      attachAudio({ stretches: [{ words: untimed('a') }] }, three, { aligner: temporaryFolder() }),
    ).rejects.toThrow('holds no config.json');
  });
});

describe('pauses', () => {
  test.each([
    ['the word before', [0.2, 1, 1.3, 1.6]],
    ['the word after', [0, 0.5, 1.3, 2]],
    ['both', [0.2, 0.7, 1.3, 1.6]],
    ['the word after, with the end of the word before', [0.2, 0.42, 1.3, 1.6]],
    ['the word before, with the start of the word after', [0.2, 1.08, 1.3, 1.6]],
  ])('are recovered from %s', async (_, edges) => {
    const words = edges.slice(1).map((end, index) => ({ word: 'so', start: edges[index], end }));
    const { transcript } = await attachAudio({ stretches: [{ words }] }, three);
    expect(timesOf(transcript.stretches[0])).toEqual(near([0.2, 0.5], [1, 1.3], [1.3, 1.6]));
  });

  test('that the times already show are left alone, as is an untimed numeral', async () => {
    const transcript = { stretches: [{ words: [...timed([0.1, 0.6, 0], [0.9, 1.3, 0]), { word: '1998' }] }] };
    expect((await attachAudio(transcript, three, { aligner: 'never loaded' })).transcript).toEqual(
      transcript,
    );
  });
});

test('each speaker is heard on the channel where their words sound', async () => {
  const call = recordingOf(notes(2, THREE.slice(1)), notes(2, THREE.slice(0, 1)));
  const stretches = [
    { speaker: 'A', words: timed(THREE[0]) },
    { speaker: 'B', words: timed(...THREE.slice(1)) },
  ];
  const { channels, measurements, warnings } = await attachAudio({ stretches }, call);
  expect([channels, warnings]).toEqual([[1, 0], []]);
  expect([measurements[0]!.f0Hz[35], measurements[1]!.f0Hz[35]]).toEqual([expect.closeTo(100, 0), 0]);
});

describe('audio that is of no use', () => {
  const spaced = Array.from({ length: 12 }, (_, index): Note => [index * 0.4, index * 0.4 + 0.15, 150]);
  const late = spaced.slice(3).map(([start, end, hz]): Note => [start + 0.1, end + 0.1, hz]);
  test.each([
    ['no voice is heard', { words: timed(...THREE) }, recordingOf(new Float32Array(32_000))],
    ['no voice is heard', { words: untimed('a b') }, recordingOf(notes(2, []))],
    ['there is no channel 2', { channel: 1, words: timed(...THREE) }, three],
    ['the sound does not match the word times', { words: timed(...spaced) }, recordingOf(notes(5, late))],
    ['the sound does not match the word times', { words: timed([0.6, 0.9, 0], [1.7, 1.9, 0]) }, three],
  ])('is left out: %s', async (cause, stretch, recording) => {
    const { transcript, frames, warnings } = await attachAudio(
      { stretches: [stretch] },
      { ...recording, file: 'talk.wav' },
      { aligner: 'never loaded' },
    );
    expect([transcript.stretches, frames]).toEqual([[stretch], [undefined]]);
    expect(warnings).toEqual([`talk.wav: ${cause}, so the audio is not used`]);
  });

  test.each([
    ['sound fills the pauses', notes(5, [[0, 5, 150]])],
    ['a quarter of the words are silent', notes(5, spaced.slice(3))],
  ])('is still used, with a warning, if it is only doubtful: %s', async (_, sound) => {
    const transcript = { stretches: [{ words: timed(...spaced) }] };
    expect(await attachAudio(transcript, recordingOf(sound))).toMatchObject({
      frames: [{ startSeconds: 0 }],
      warnings: [expect.stringContaining('check that it is the right recording')],
    });
  });
});

test('a recording is judged the same however often it is played', async () => {
  const said = Array.from({ length: 12 }, (_, at): Note => [at * 0.6 + (at % 3) * 0.1, at * 0.6 + 0.35, 140]);
  const warningsFor = async (copies: number, played: Note[]) => {
    const looped = (some: Note[]) =>
      Array.from({ length: copies }, (_, copy) =>
        some.map(([start, end, hz]): Note => [start + 8 * copy, end + 8 * copy, hz]),
      ).flat();
    return (
      await attachAudio(
        { stretches: [{ words: timed(...looped(said)) }] },
        recordingOf(notes(8 * copies, looped(played))),
      )
    ).warnings;
  };
  for (const copies of [1, 3]) {
    // One word in twelve is too faint to hear.
    expect(await warningsFor(copies, said.slice(1))).toEqual([]);
    expect(
      await warningsFor(copies, [
        [0, 3.5, 140],
        [4.3, 7.9, 140],
      ]),
    ).toEqual(['the sound does not match the word times well; check that it is the right recording']);
  }
});

test('words past the end of the recording keep their times, with one warning', async () => {
  const transcript = { stretches: [{ words: timed(...THREE, [60, 61, 0], [69, 70, 0]) }] };
  const heard = await attachAudio(transcript, three);
  expect([heard.transcript, heard.frames[0]!.values.length / 6]).toEqual([transcript, 200]);
  expect(heard.warnings).toEqual(['the recording ends at 2.0 s, so 2 words have no audio']);
});

test('clipping is reported', async () => {
  const loud = recordingOf(notes(2, THREE).map((value) => value * 10));
  expect((await attachAudio({ stretches: [{ words: timed(...THREE) }] }, loud)).warnings).toEqual([
    'the recording is clipped, so its loudness is unreliable',
  ]);
});

test('a long recording has the same frames when other processes share the work', async () => {
  const [clip] = three.channels;
  const samples = joinSamples(Array.from({ length: 160 }, () => clip));
  const [shared, alone] = [await measureInProcesses(samples, {}, 2), measureFrames(samples)];
  for (const name of ['f0Hz', 'voicing', 'energyDb', 'lowShare'] as const)
    expect(Buffer.from(shared[name].buffer).equals(Buffer.from(alone[name].buffer))).toBe(true);
});

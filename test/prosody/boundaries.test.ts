import { describe, expect, test } from '@jest/globals';
import { BoundaryDetector, type BoundaryWord } from '../../src/prosody/boundaries.js';
import { COLUMNS, cuesOf } from '../../src/prosody/boundaries/cues.js';
import { measureWords } from '../../src/prosody/boundaries/measures.js';
import { speechtree } from '../support/command.js';
import { notes, recordingOf } from '../support/sound.js';

const detector = await BoundaryDetector.load();

/** Three phrases of five words. Each ends in a long word and a pause. */
function phrases(offset = 0.2) {
  return [0, 1, 2].flatMap((phrase) =>
    [0, 0.15, 0.4, 0.52, 0.75].map((from, position, starts) => ({
      word: 'abcde'[position],
      start: offset + 2 * phrase + from,
      end: offset + 2 * phrase + (starts[position + 1] ?? 1.25),
    })),
  );
}

const ends = (words: BoundaryWord[]) =>
  words.filter(({ endsPhrase }) => endsPhrase).map(({ index }) => index);
const probabilities = (words: BoundaryWord[]) => words.map(({ probability }) => probability);
const sung = (gain: number) =>
  recordingOf(
    notes(
      6.5,
      phrases().map(({ start, end }, index) => [start, end, 190 - 15 * (index % 5), gain] as const),
    ),
  );

describe('finding boundaries', () => {
  test('phrases end at long words before pauses', async () => {
    const words = await detector.detect(phrases());
    expect(ends(words)).toEqual([4, 9, 14]);
    expect(words.map(({ phrase }) => phrase).join('')).toBe('000001111122222');
    expect([words[3].pause, words[4].pause, words[14].pause]).toEqual([0, 0.75, null]);
  });

  test('spelling and language make no difference', async () => {
    const kana = {
      language: 'ja',
      stretches: [{ words: phrases().map((word) => ({ ...word, word: 'か。' })) }],
    };
    expect(probabilities(await detector.detect(kana))).toEqual(
      probabilities(await detector.detect(phrases())),
    );
  });

  test('a word that hides a pause has a boundary on each side where the pause may have been', async () => {
    const swallowed = phrases().map((word, index, all) => ({
      ...word,
      end: all[index + 1]?.start ?? word.end,
    }));
    expect(ends(await detector.detect(swallowed))).toEqual([3, 4, 8, 9, 14]);
  });

  test("each speaker's pauses are their own", async () => {
    const words = await detector.detect([
      { speaker: 'A', words: phrases().slice(0, 2) },
      { speaker: 'B', words: [{ word: 'mm', start: 0.5, end: 0.9 }] },
      { speaker: 'A', words: phrases().slice(2) },
    ]);
    expect(ends(words)).toEqual([2, 5, 10, 15]);
    expect(words.map(({ phrase }) => phrase).join('')).toBe('0010002222233333');
  });

  test('speakers with no names are told apart by their channels', async () => {
    const words = await detector.detect([
      { channel: 0, words: phrases().slice(0, 2) },
      { channel: 1, words: [{ word: 'mm', start: 0.5, end: 0.9 }] },
      { channel: 0, words: phrases().slice(2) },
    ]);
    expect(words.map(({ phrase }) => phrase).join('')).toBe('0010002222233333');
  });

  test('lines whose clocks each start at zero end their phrases', async () => {
    const line = { words: phrases().slice(0, 5) };
    expect(ends(await detector.detect([line, line]))).toEqual([4, 9]);
  });

  test('a word with no times is kept, and the pause before it is unknown', async () => {
    const words = await detector.detect([...phrases().slice(0, 1), { word: '1998' }, ...phrases().slice(2)]);
    expect(words[1]).toMatchObject({ word: '1998', probability: null, endsPhrase: null, phrase: 0 });
    expect(words[0]).toMatchObject({ pause: null, endsPhrase: false });
  });

  test('a mark that stands apart does not hide the pause', async () => {
    const words = await detector.detect([...phrases().slice(0, 5), { word: '?' }, ...phrases().slice(5)]);
    expect(words[4]).toMatchObject({ pause: 0.75, endsPhrase: true });
    expect([words[5].phrase, words[6].phrase]).toEqual([0, 1]);
  });

  test('audio is used, and its gain does not matter', async () => {
    const [loud, quiet] = [
      await detector.detect(phrases(), { audio: sung(0.5) }),
      await detector.detect(phrases(), { audio: sung(0.05) }),
    ];
    expect(ends(loud)).toEqual([4, 9, 14]);
    expect(probabilities(loud)).not.toEqual(probabilities(await detector.detect(phrases())));
    loud.forEach(({ probability }, index) => expect(quiet[index].probability).toBeCloseTo(probability!, 1));
  });

  test('a threshold of 0 ends a phrase at every word', async () => {
    expect(ends(await detector.detect(phrases(), { threshold: 0 }))).toHaveLength(15);
  });

  test.each([
    ['no word has a start and an end', 'just some text', {}],
    ['no voiced frames', phrases(), { audio: recordingOf(notes(6.5, [])) }],
    ['use one of general, rhapsodie, naija, jsut, icsi, librispeech', phrases(), { convention: 'tobi' }],
    ['from 0 to 1', phrases(), { threshold: 50 }],
  ])('wrong input is named: %s', async (message, speech, options) => {
    await expect(detector.detect(speech, options)).rejects.toThrow(message);
  });

  test('the command writes a TextGrid with a tier of phrases', () => {
    const { stdout } = speechtree(
      ['prosody', 'boundaries', '-', '--format', 'textgrid'],
      JSON.stringify({ words: phrases() }),
    );
    expect(stdout).toContain('name = "phrases"');
    expect(stdout.match(/text = "a b c d e"/g)).toHaveLength(3);
  });
});

describe('measures', () => {
  const words = [
    { start: 0, end: 0.04 },
    { start: 0.04, end: 0.08 },
    { start: 0.13, end: 0.13 },
  ];
  const sound = {
    f0Hz: Float32Array.of(160, 160, 320, 320, 0, 80, 80, 0),
    energyDb: Float32Array.of(-20, -20, -20, -20, -30, -30, -50, -50),
  };
  const measures = measureWords(words, sound);

  test('pitch is in half octaves from 160 Hz, over voiced frames', () => {
    const { pitchMean, pitchMaximum, pitchMinimum, pitchDeviation, pitchSlope, pitchReset } = measures;
    expect(
      [pitchMean, pitchMaximum, pitchMinimum, pitchDeviation, pitchSlope, pitchReset].map(([first]) => first),
    ).toEqual([1, 2, 0, 1, 2, -4]);
    expect([...pitchMean]).toEqual([1, -2, NaN]);
  });

  test("intensity is in tens of decibels from the speaker's mean", () => {
    expect([...measures.intensityMean]).toEqual([1, -1, NaN]);
    expect([...measures.intensityMinimum]).toEqual([1, -2, NaN]);
  });

  test('a word of no length has no duration, and gives no NaN to the network', () => {
    expect(measures.duration[2]).toBeNaN();
    expect(cuesOf(measures).every(Number.isFinite)).toBe(true);
  });

  test('z-scores are over the words in which a measure is known', () => {
    const column = COLUMNS.findIndex(({ measure, scale }) => measure === 'pitchMean' && scale === 'z');
    expect(words.map((_, word) => cuesOf(measures)[word * COLUMNS.length + column])).toEqual([1, -1, 0]);
  });
});

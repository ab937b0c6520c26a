import { describe, expect, test } from '@jest/globals';
import { outline, read } from '../../support/transcripts.js';

const times = (from: number, to: number) => `00:00:0${from}.000 --> 00:00:0${to}.000`;
const SRT =
  '1\n00:00:01,500 --> 00:00:03,000\n<i>we left</i> at\n42\n\n2\n01:00:03,000 --> 01:00:04,000\n{\\an8}a <unk> & b\n';

describe('subtitles', () => {
  test('a cue is a stretch with its times', () => {
    expect(read(SRT).stretches.map(({ start, end }) => [start, end])).toEqual([
      [1.5, 3],
      [3603, 3604],
    ]);
  });

  test('and its line breaks', () => {
    expect(read(SRT).stretches[0].text).toBe('we left at\n42');
  });

  test.each([
    ['as written', SRT],
    ['with CRLF and a byte-order mark', `\uFEFF${SRT.replaceAll('\n', '\r\n')}`],
    ['double spaced', SRT.replaceAll('\n', '\n\n')],
    ['with no blank lines', SRT.replaceAll('\n\n', '\n')],
    ['with no cue numbers', SRT.replace(/^[12]\n/gm, '')],
    [
      "as Whisper's terminal output",
      '[00:01.500 --> 00:03.000]  we left at 42\n[00:03.000 --> 00:04.000]  a <unk> & b',
    ],
  ])('reads SRT %s', (_, text) => {
    expect(outline(text)).toEqual(['we left at 42', 'a <unk> & b']);
  });

  test('reads WebVTT voices, and skips notes, styles, names and settings', () => {
    const text = `WEBVTT\nLanguage: en\n\nSTYLE\n::cue { color: red }\n\nintro\n${times(0, 2)} align:left\n<v Ann Lee>R&amp;D is\n<v.loud Bo>it is</v>\n\nNOTE not said\nat all\n\nlast one\n${times(2, 3)}\nNOTE this down\n`;
    expect(outline(text)).toEqual(['Ann Lee: R&D is', 'Bo: it is', 'NOTE this down']);
    expect(read(text).language).toBe('en');
  });

  test("reads recognisers' speaker labels", () => {
    const text = `${times(0, 1)}\n[SPEAKER_00]: we left\n\n${times(1, 2)}\nat six\n\n${times(2, 3)}\n[speaker 1]\ndid you`;
    expect(outline(text)).toEqual(['SPEAKER_00: we left', 'SPEAKER_00: at six', 'speaker 1: did you']);
  });

  test('one word a cue gives word times', () => {
    expect(outline(`${times(0, 1)}\nwe\n\n${times(1, 2)}\nleft`)).toEqual(['we@0-1', 'left@1-2']);
  });

  test('cues that repeat to highlight each word are read once', () => {
    const text = `${times(0, 1)}\n<u>no</u> no\n\n${times(1, 2)}\nno no\n\n${times(2, 3)}\nno <u>no</u>\n\n${times(3, 4)}\n<u>no</u> no`;
    expect(outline(text)).toEqual(['no@0-1 no@2-3', 'no@3-4 no']);
  });

  test('captions that scroll are read once', () => {
    const text = `WEBVTT\n\n${times(0, 1)}\n \nwe<00:00:00.500><c> left</c>\n\n${times(1, 1)}\nwe left\n \n\n${times(1, 2)}\nwe left\nat<00:00:01.500><c> six</c>`;
    expect(outline(text)).toEqual(['we@0-0.5 left@0.5-1', 'at@1-1.5 six@1.5-2']);
  });

  test('names a line of times that it cannot read', () => {
    expect(() => read(SRT.replace('01:00:04,000', 'later'))).toThrow(
      'call: line 7: cue times must look like',
    );
  });
});

test('a label is one speaker, whatever its case and spaces', () => {
  const labels = ['Speaker 1', 'SPEAKER1', 'Speaker\xA01'];
  const cues = labels.map((label, i) => `00:00:0${i},000 --> 00:00:0${i},900\n${label}: we left\n`);
  expect(outline(cues.join('\n'))).toEqual(Array(3).fill('Speaker 1: we left'));
});

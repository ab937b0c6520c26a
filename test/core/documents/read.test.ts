import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { readText } from '../../../src/node/read-text.js';
import { checkLanguage } from '../../../src/core/documents/language.js';
import { loadTranscript } from '../../../src/node/load-transcript.js';
import { streamTranscript } from '../../../src/core/documents/stream.js';
import type { Stretch } from '../../../src/core/documents/transcript.js';
import { outline, read } from '../../support/transcripts.js';
import { toTranscript } from '../../../src/core/to-transcript.js';

const NATIVE =
  '{"speaker": 1, "note": "x", "words": [{"word": "I", "start": 0.5, "end": "1"}, {"word": 1998}]}\r\n\r\n{"words": [{"word": ""}]}\r\n';

async function streamed(chunks: Iterable<string>, into: Stretch[] = []) {
  for await (const part of streamTranscript(chunks, { file: 'call' })) into.push(...part.stretches);
  return into;
}

describe('plain text and JSON Lines', () => {
  test('each line of text is a stretch, blank or not, and keeps its spacing', () => {
    expect(read('we  left\n\nyes\n').stretches).toMatchObject([
      {
        words: [
          { word: 'we', offsets: [0, 2] },
          { word: 'left', offsets: [4, 8] },
        ],
        text: 'we  left',
      },
      { words: [], text: '' },
      { words: [{ word: 'yes' }], text: 'yes' },
    ]);
  });

  test.each([
    '[laughter] we left',
    '{F uh } [ I, + I ] left',
    '[ [ I + I ] + I ] left',
    'call me 555 1234 today',
    'it costs 1.50 2.50 maybe',
    'it was 1,250,300',
    'words, time, I mean\nwell, no, yes',
    'from A --> B',
    '42',
    'word',
    'at 10:30, 11:00, or noon',
    'it was 1.5, 2.5, something like that',
  ])('%j is plain text', (text) => {
    expect(read(text).format).toBe('text');
  });

  test('JSON under a comment is not taken for speech', () => {
    expect(() => read(`// notes\n${NATIVE}`)).toThrow('call: "// notes": remove the text before the JSON');
  });

  test('--from overrides the content', () => {
    expect(outline('start,end,word', { from: 'text' })).toEqual(['start,end,word']);
  });

  test('JSON Lines needs only the words, and ignores other keys', () => {
    expect(outline(NATIVE)).toEqual(['1: I@0.5-1 1998', '']);
    expect(outline({ text: 'We left.', words: [{ word: 'we' }] })).toEqual(['we']);
    expect(outline(JSON.stringify([{ speaker: 'A', words: [{ word: 'we' }] }], null, 2))).toEqual(['A: we']);
  });

  test.each([
    ['{"words": [{"word": "a"}', 'line 2: not valid JSON (it is cut short)'],
    ['{"word": "a"}', 'line 2: no list of "words"'],
    ['{"words": [{"word": "a"}, null]}', 'line 2: word 2 has no "word" text'],
    ['{"words": [{"word": "a", "end": true}]}', 'line 2: "end" of word 1 must be a number of seconds'],
    [`{"words": [], "x": ${'['.repeat(99)}`, 'line 2: JSON nested deeper than the limit of 64'],
  ])('a bad line is named, after the lines before it (%#)', async (line, message) => {
    const before: Stretch[] = [];
    await expect(streamed([`{"words": [{"word": "a"}]}\n${line}\n`], before)).rejects.toThrow(
      `call: ${message}`,
    );
    expect(before).toHaveLength(1);
  });
});

describe('streaming', () => {
  test('gives the same stretches however the text is cut', async () => {
    const texts = fc.constantFrom(
      NATIVE,
      '\nwe left\r\n\r\nyes',
      '1\n00:00:01,000 --> 00:00:02,000\nwe left\n',
      ';; x\nc A 0.1 0.2 so\n',
      `${';; x\n'.repeat(20)}c A ida 0.1 0.9 so we left\n`,
      '<?xml version="1.0"?>\n<ANNOTATION_DOCUMENT/>\n',
      'Ida Moss\rUm, we left.\r\rJon: why\r',
      'start,end,word\n0,1,so',
      '[\n{"word": "so"}\n]',
      '{"text": "a", "language": "en", "words": [{"word": "a"}]}\n'.repeat(2),
      'start, end, word\n0, 1, so\n',
      '{"text": "So.", "duration": 1, "words": [{"word": "so"}]}\n',
    );
    const property = fc.property(texts, fc.integer({ min: 1, max: 30 }), async (text, size) => {
      expect(await streamed(text.match(new RegExp(`[^]{1,${size}}`, 'g'))!)).toEqual(read(text).stretches);
    });
    await fc.assert(property, { seed: 1 });
  });

  test.each(['we left\n', `${' '.repeat(70_000)}\n`, '{"words": [{"word": "we"}]}\n'])(
    'gives a line before it asks for more (%#)',
    async (line) => {
      function* chunks() {
        yield line;
        throw new Error('asked for more');
      }
      expect((await streamTranscript(chunks()).next()).value.stretches).toHaveLength(1);
    },
  );

  test.each([
    ['hello\n', 'call: line 2: over the size limit of 8 MB'],
    ['WEBVTT\n', 'call: over the size limit of 100 MB'],
  ])('refuses endless input after %j', async (start, message) => {
    function* chunks() {
      yield start;
      for (const megabyte = 'x'.repeat(2 ** 20); ;) yield megabyte;
    }
    await expect(streamed(chunks())).rejects.toThrow(message);
  });
});

describe('files', () => {
  const folder = mkdtempSync(join(tmpdir(), 'speechtree-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const save = (name: string, bytes: Uint8Array | string) => (
    writeFileSync(join(folder, name), bytes),
    join(folder, name)
  );

  test.each([
    ['mark.txt', Buffer.from('\uFEFFcafé')],
    ['little.txt', Buffer.from('\uFEFFcafé', 'utf16le')],
    ['big.txt', Buffer.from('\uFEFFcafé', 'utf16le').swap16()],
    ['zipped.txt.gz', gzipSync('café')],
  ])('reads %s', async (name, bytes) => {
    expect(await readText(save(name, bytes))).toBe('café');
  });

  test('names the file and the cause', async () => {
    await expect(readText(save('latin.txt', Buffer.from('café', 'latin1')))).rejects.toThrow(
      'latin.txt: not UTF-8 text',
    );
    await expect(readText(save('plain.gz', 'hello'))).rejects.toThrow('plain.gz: cannot be unzipped');
    await expect(readText(join(folder, 'gone.gz'))).rejects.toThrow('gone.gz: no such file');
    await expect(loadTranscript(save('a.eaf', '<?xml version="1.0"?>'))).rejects.toThrow(
      'a.eaf: XML other than ELAN',
    );
  });

  test('the library takes a response as an object', async () => {
    expect((await toTranscript({ segments: [{ text: ' Hi' }] })).stretches[0].words).toEqual([
      { word: 'Hi', offsets: [23, 25] },
    ]);
  });
});

describe('declared languages', () => {
  test.each([undefined, 'en', 'en-GB', 'en_us', 'eng', 'English', 'auto'])(
    'the English model takes %s',
    (language) => {
      expect(() => checkLanguage(language, 'en')).not.toThrow();
    },
  );

  test('and refuses German', () => {
    expect(() => checkLanguage('de-DE', 'en', 'call')).toThrow(
      'call: it declares its language as German ("de-DE"), but the model is for English',
    );
    expect(() => checkLanguage('german', 'en')).toThrow('german');
  });
});

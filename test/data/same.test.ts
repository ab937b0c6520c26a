// Needs ffmpeg, Praat, and the Python packages that .ci/run puts in runs/python. Runs the built command.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import iconv from 'iconv-lite';
import { applyDecisions } from '../../src/core/clean/decisions.js';
import type { Transcript } from '../../src/core/documents/transcript.js';
import { writeEdited } from '../../src/core/output/write-edited.js';
import { loadModel } from '../../src/node/load-model.js';
import { OtherLanguages } from '../../src/core/segment/other-languages.js';
import { tokenise } from '../../src/core/tokenise/tokenise.js';
import { loadTranscript } from '../../src/node/load-transcript.js';
import { Parser } from '../../src/node/parser.js';
import { conversationOf, DOCUMENTS } from '../support/documents.js';
import { fakeModel } from '../support/fake-model.js';
import { sharedPath } from '../support/shared.js';
import { temporaryFolder } from '../support/temporary-folder.js';
import { read } from '../support/transcripts.js';

const parser = new Parser(fakeModel);
const folder = temporaryFolder();
const bytesOf = (path: string) =>
  path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path);
const run = (command: string, ...args: string[]) =>
  execFileSync(command, args, {
    cwd: folder,
    encoding: 'utf8',
    env: { ...process.env, PYTHONPATH: resolve('runs/python') },
  });

describe('real files', () => {
  const root = sharedPath('samples', 'asr-formats');
  const samples = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /(\.(json|nlp|ctm|csv|tsv|srt|vtt|TextGrid)(\.gz)?|results\.txt)$/.test(name),
  );
  const wordsOf = ({ stretches }: Transcript) =>
    stretches.flatMap(({ speaker, words }) =>
      words.map(({ word, start, end }) => ({ word, start, end, speaker })),
    );

  test.each(samples)(
    '%s comes back byte for byte or, less every fifth word, reads as the rest',
    async (name) => {
      const options = { assumeLanguage: 'en', ...(/same_name|to_merge/.test(name) && { tier: '1' }) };
      const transcript = await loadTranscript(join(root, name), options);
      const sentences = await parser.parse(transcript);
      const words = wordsOf(transcript);
      const keepAll = new Map(words.map((_, index) => [index, false]));
      const unedited = await writeEdited(transcript, sentences, { format: 'same', decisions: keepAll });
      const bytes = bytesOf(join(root, name));
      const encoding = { 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]] ?? 'utf-8';
      expect(iconv.encode(unedited, encoding, { addBOM: false }).equals(bytes)).toBe(true);

      const decisions = new Map(words.flatMap((_, index) => (index % 5 === 1 ? [[index, true]] : [])));
      const edits = applyDecisions(transcript, sentences, decisions).flatMap((sentence) => sentence.edits);
      const clean = new Map(edits.map(({ index, after }) => [index, after]));
      const expected = words
        .map((word, index) => ({ ...word, word: clean.get(index) ?? word.word }))
        .filter(({ word }) => word);
      const output = await writeEdited(transcript, sentences, { format: 'same', decisions });
      expect(wordsOf(read(output, options))).toEqual(expected);
    },
  );
});

describe("edited files load in their own formats' tools", () => {
  const turns = conversationOf([['Um,', 'we', 'we', 'left.'], ['Uh.'], ['R&D', 'uh', 'stayed.']]);
  const save = async (format: string, name: string) =>
    writeFileSync(join(folder, name), await parser.clean(read(DOCUMENTS[format](turns)), { format: 'same' }));

  test.each([
    ['SRT', 'a.srt'],
    ['WebVTT from Teams', 'a.vtt'],
  ])('%s in ffmpeg', async (format, name) => {
    await save(format, name);
    const cues = run('ffmpeg', '-v', 'error', '-xerror', '-i', name, '-f', 'ass', '-').match(/^Dialogue.*/gm);
    expect(cues).toEqual([
      expect.stringMatching(/0:00:00.50,0:00:09.00.*We left\./),
      expect.stringMatching(/0:00:20.50.*R&D stayed\./),
    ]);
  });

  test('a TextGrid in Praat', async () => {
    await save('TextGrid', 'a.TextGrid');
    const script =
      'Read from file: "a.TextGrid"\nfor i to 3\n  label$ = Get label of interval: 1, i\n  appendInfoLine: label$\nendfor\n';
    writeFileSync(join(folder, 'labels.praat'), script);
    expect(run('praat', '--run', 'labels.praat')).toBe('We left.\n\nR&D stayed.\n');
  });

  test('ELAN in pympi-ling', async () => {
    await save('ELAN', 'a.eaf');
    const script =
      'import json, pympi; print(json.dumps(pympi.Elan.Eaf("a.eaf").get_annotation_data_for_tier("t0")))';
    expect(JSON.parse(run('python3', '-c', script))).toEqual([
      [500, 9000, 'We left.'],
      [20500, 29000, 'R&D stayed.'],
    ]);
  });

  test('CHAT in pylangacq, with each word still beside its analysis', async () => {
    await save('CHAT', 'a.cha');
    const script =
      'import json, pylangacq; print(json.dumps([[t.word, t.mor] for t in pylangacq.read_chat("a.cha").tokens() if t.word != "."]))';
    expect(JSON.parse(run('python3', '-c', script))).toEqual([
      ['we', 'w2'],
      ['left', 'w3'],
      ['r&d', 'w200'],
      ['stayed', 'w202'],
    ]);
  });
});

test("the manual's ffmpeg line cuts out the removed words, and only them", () => {
  // In each second, a loud "um" and then a quiet word.
  const seconds = 120;
  const words = Array.from({ length: seconds }, (_, second) => [
    { word: 'um', start: second + 0.1, end: second + 0.4 },
    { word: ['we', 'left', 'early.'][second % 3], start: second + 0.5, end: second + 0.9 },
  ]);
  writeFileSync(join(folder, 'talk.json'), JSON.stringify({ words: words.flat() }));
  run(
    'ffmpeg',
    '-v',
    'error',
    '-f',
    'lavfi',
    '-i',
    `aevalsrc='if(between(mod(t,1),0.11,0.39),0.9,0.1)':s=16000:d=${seconds}`,
    'talk.wav',
  );
  const [, commands] = /## Cutting the recording\s+```sh\n([^`]*)/.exec(
    readFileSync('docs/clean.md', 'utf8'),
  )!;
  run('sh', '-ec', `exec 2>log; speechtree() { node ${resolve('dist/cli.js')} "$@"; }\n${commands}`);
  const bytes = execFileSync('ffmpeg', ['-v', 'error', '-i', join(folder, 'clean.wav'), '-f', 's8', '-'], {
    maxBuffer: 2 ** 24,
  });
  expect(bytes.length / 16000 / seconds).toBeCloseTo(0.7, 1);
  expect(new Set(bytes).size).toBe(1);
});

test('no English passage of the cleaning sets is taken for another language', async () => {
  const warnings: string[] = [];
  const sets = readdirSync(sharedPath('cleaning')).filter((name) => name.includes('.jsonl'));
  expect(sets).toHaveLength(7);
  const passages = sets.flatMap((name) =>
    bytesOf(sharedPath('cleaning', name)).toString().trim().split('\n'),
  );
  const sentences: string[] = passages.flatMap((line) => JSON.parse(line).spoken.split(/(?<=[.?!])\s+/));
  const bare = sentences.map((text) => text.toLowerCase().replace(/[.,?!;:"]/g, ''));
  const segments = [...sentences, ...bare].map((text) => {
    const words = text.split(/\s+/).map((word, index) => ({ word, index, start: null, end: null }));
    return { track: { speaker: null }, words, tokens: tokenise(words), opensWrittenSentence: true };
  });
  await new OtherLanguages(
    await loadModel(),
    async () => (await import('eld/extrasmall')).eld,
    (warning) => warnings.push(warning),
  ).setAside(segments);
  expect(warnings).toEqual([]);
});

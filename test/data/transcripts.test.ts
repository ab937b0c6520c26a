import { readdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { Parser } from '../../src/node/parser.js';
import { readText } from '../../src/node/read-text.js';
import { loadTranscript } from '../../src/node/load-transcript.js';
import { sharedPath } from '../support/shared.js';

const folder = sharedPath('samples', 'asr-formats');
const samples = (pattern: RegExp) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => pattern.test(name))
    .sort();
const wordsOf = async (name: string) =>
  (await loadTranscript(`${folder}/${name}`)).stretches.flatMap(({ words }) => words);
const said = async (name: string) => (await wordsOf(name)).map(({ word }) => word).join(' ');
const letters = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The running text that each maker gives beside the timed words, which the readers put together themselves. */
function runningText(text: string): string {
  const json = JSON.parse(text);
  const join = <Item>(items: Item[], textOf: (item: Item) => string) => items.map(textOf).join(' ');
  const results = json.results?.[0]?.results ?? json.results;
  return (
    results?.transcripts?.[0].transcript ??
    results?.channels?.[0].alternatives[0].transcript ??
    (results && join<typeof json>(results, (result) => result.alternatives[0].transcript)) ??
    (json.recognizedPhrases &&
      join<typeof json>(json.recognizedPhrases, ({ nBest: [best] }) =>
        best.words ? best.lexical : best.display,
      )) ??
    (json[0] && join<typeof json>(json, (result) => result.NBest[0].Lexical)) ??
    (json.segments && join<typeof json>(json.segments, (segment) => segment.text)) ??
    json.retval?.punct ??
    json.text ??
    join<typeof json>(json.words, (word) => word.name)
  );
}

test.each(samples(/\.json(\.gz)?$/))('%s gives the words of its own running text', async (name) => {
  expect(letters(await said(name))).toBe(letters(runningText(await readText(`${folder}/${name}`))));
});

test.each(samples(/\.nlp\.gz$/))('%s gives a word for each row', async (name) => {
  const rows = (await readText(`${folder}/${name}`))
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split('|'));
  expect((await wordsOf(name)).map(({ word }) => word)).toEqual(rows.map((row) => row[0] + row[4]));
});

test("Kaldi's CTM and .nlp of one call agree in words and times", async () => {
  const [ctm, nlp] = await Promise.all(samples(/rev__kaldi/).map(wordsOf));
  expect(ctm.map(({ word, start }) => [word, start])).toEqual(nlp.map(({ word, start }) => [word, start]));
});

test('one recording has the same words in JSON, CSV, TSV, SRT and WebVTT', async () => {
  const names = samples(/punctuations.*\.(json|csv|tsv|srt|vtt)$/);
  expect(names).toHaveLength(9);
  expect(new Set(await Promise.all(names.map(said))).size).toBe(1);
  const timed = await Promise.all(names.filter((name) => name.includes('.words.')).map(wordsOf));
  const times = timed.map((words) => words.map(({ word, start, end }) => [word, start, end]));
  for (const words of times) expect(words).toEqual(times[0]);
});

test.each([/mary.*\.TextGrid$/, /gorman.*\.TextGrid$/, /newlines.*\.TextGrid$/])(
  'the layouts of %s read alike',
  async (pattern) => {
    const texts = await Promise.all(samples(pattern).map(said));
    expect(texts.length).toBeGreaterThan(1);
    expect(texts).toEqual(texts.map(() => texts[0] || 'some words'));
  },
);

test.each(samples(/(same_name|to_merge).*\.TextGrid$/))('%s has no clear word tier', async (name) => {
  await expect(wordsOf(name)).rejects.toThrow('no clear word tier');
});

test("Vosk's partial results add no words", async () => {
  expect(await wordsOf('vosk/test.results.txt')).toHaveLength(15);
});

test('the default model gives back every word of every sample once, and refuses those in French', async () => {
  const parser = await Parser.load();
  const refused: string[] = [];
  // The .nlp files hold the call that the CTM file does, so they are left out for time.
  for (const name of samples(/(\.(json|ctm|csv|tsv|srt|vtt|TextGrid)(\.gz)?|results\.txt)$/)) {
    if (/same_name|to_merge/.test(name)) continue;
    const transcript = await loadTranscript(`${folder}/${name}`);
    const sentences = await parser
      .parse(transcript)
      .catch((error: Error) => void refused.push(error.message));
    const words = sentences?.flatMap((sentence) => sentence.words).sort((a, b) => a.index - b.index);
    if (words) expect(words.map(({ word }) => word).join(' ')).toBe(await said(name));
  }
  expect(refused).toEqual([expect.stringContaining('French'), expect.stringContaining('French')]);
});

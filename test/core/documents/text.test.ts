import { describe, expect, test } from '@jest/globals';
import { strToU8, zipSync } from 'fflate';
import { toTranscript } from '../../../src/core/to-transcript.js';
import { Parser } from '../../../src/node/parser.js';
import { fakeModel } from '../../support/fake-model.js';
import { read } from '../../support/transcripts.js';

const parser = new Parser(fakeModel);
const spoken = (text: string) =>
  read(text).stretches.flatMap(({ speaker, start, words }) =>
    words.length > 0 ? [[speaker, start, words.map(({ word }) => word).join(' ')]] : [],
  );

describe('labels', () => {
  test.each([
    ['R: we left', 'R', undefined],
    ['Q. we left', 'Q', undefined],
    ['12    A.   we left', 'A', undefined],
    ['13    we left', undefined, undefined],
    ['INTERVIEWER - we left', 'INTERVIEWER', undefined],
    ['Ida 🙂: we left', 'Ida 🙂', undefined],
    ['S1 00:01 we left', 'S1', 1],
    ['THE COURT:  we left', 'THE COURT', undefined],
    ['Dr. Ida van Dam (she/her): we left', 'Dr. Ida van Dam (she/her)', undefined],
    ['interviewer: we left', 'interviewer', undefined],
    ['**Ida:** we left', 'Ida', undefined],
    ['>> Ida: we left', 'Ida', undefined],
    ['[SPEAKER_01]: we left', 'SPEAKER_01', undefined],
    ['[00:01:02] Ida: we left', 'Ida', 62],
    ['10:30 Ida: we left', 'Ida', 630],
    ['Ida (01:02): we left', 'Ida', 62],
    ['Ida: [01:02] we left', 'Ida', 62],
    ['Ida Moss  0:03\nwe left', 'Ida Moss', 3],
    ['Speaker 1 0:03\nwe left', 'Speaker 1', 3],
    ['[Ida Moss] 00:00:09\nwe left', 'Ida Moss', 9],
    ['Ida:\n\nwe left', 'Ida', undefined],
    ['0:03\nwe left', undefined, 3],
    ['(0:03) we left', undefined, 3],
  ])('%j has a label and two words', (text, speaker, start) => {
    expect(spoken(text)).toEqual([[speaker, start, 'we left']]);
  });

  test.each([
    '10:30 is fine',
    'here is the plan: we leave',
    'so: we left',
    'Um, Ida: yes',
    'See you at 10:30',
    'A lot of us left',
    'Thank You',
    'THEY SAID: GO',
    'WE LEFT - AT SIX',
    'Tuesday 10:30 is fine',
  ])('%j is all speech', (text) => expect(spoken(text)).toEqual([[undefined, undefined, text]]));

  test('a name heads the paragraphs below it', () => {
    expect(spoken('Ida Moss\nWe left.\n\nAt six.\n\nJON\nDid you?\n\nTuesday')).toEqual([
      ['Ida Moss', undefined, 'We left.'],
      ['Ida Moss', undefined, 'At six.'],
      ['JON', undefined, 'Did you?'],
      ['JON', undefined, 'Tuesday'],
    ]);
  });

  test('a name keeps its first spelling', () => {
    expect(spoken('Ida\xA0Moss: one\nIDA MOSS: two').map(([speaker]) => speaker)).toEqual([
      'Ida Moss',
      'Ida Moss',
    ]);
  });

  test('labels, line ends and all that precedes a time stay', async () => {
    const text = (first: string, second: string) =>
      `Minutes\r\nMay: ${first}\r\n0:01:00 --> 0:02:00\r\nJon${second}\r\nA. A few.\r\n`;
    expect(await parser.clean(text('Um, may may I?', ': Uh.'))).toBe(text('May I?', ':'));
  });

  test('they go on request', async () => {
    expect(await parser.clean('Ida  0:03\nUm, we left.\nJon: Why?', { speakers: false })).toBe(
      'We left.\nWhy?',
    );
  });
});

describe('.docx', () => {
  const docx = (body: string) =>
    zipSync({
      'word/document.xml': strToU8(`<w:document xmlns:w="w"><w:body>${body}</w:body></w:document>`),
    });
  const run = (text: string) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
  const cell = (text: string) => `<w:tc><w:p>${run(text)}</w:p></w:tc>`;

  test('gives its paragraphs and table rows as lines, without tracked deletions', async () => {
    const heading = `<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>${run('Ida')}<w:r><w:tab/></w:r>${run('0:03')}<w:r><w:br/></w:r>`;
    const body = `<w:p>${heading}${run('Um, R&amp;')}${run('D left.')}<w:del>${run('no')}</w:del></w:p>`;
    const table = `<w:tbl><w:tr>${cell('Jon')}${cell('Uh, why?')}</w:tr></w:tbl>`;
    expect(await parser.clean(await toTranscript(docx(body + table)))).toBe(
      'Ida\t0:03\nR&D left.\nJon: Why?',
    );
  });

  test('one that is cut short is named', async () => {
    await expect(toTranscript(docx('').slice(0, 60))).rejects.toThrow('a damaged .docx');
  });
});

describe('what is not read is named', () => {
  test.each([
    ['<svg xmlns="http://www.w3.org/2000/svg"><text>um</text></svg>', 'an SVG drawing'],
    ['<?xml version="1.0"?>\n<tt xml:lang="en"><body/></tt>', 'TTML'],
    ['<transcript><text start="1">um</text></transcript>', 'XML'],
    ['# text = We left\n1\tWe\twe\tPRON\tPRP\t_\t2\tnsubj\t_\t_\n', 'CoNLL-U'],
    ['"Praat chronological TextGrid text file"\n0 1\n', 'a chronological TextGrid'],
    ['[Script Info]\nTitle: um\n', 'ASS'],
    ['SPEAKER call 1 0.5 1.0 <NA> <NA> ida <NA> <NA>\n', 'RTTM'],
    ['(TOP (S (NP (PRP we)) (VP (VBD left))))\n', 'bracketed trees'],
    ['data: {"type": "transcript.text.delta"}\n', 'server-sent events'],
    ['{"id": 7, "text": "um hello", "likes": 3}', 'its keys are "id, text, likes"'],
    ['{"is_final": false, "words": [{"word": "um"}]}', 'use --from jsonl'],
    ['["um", "hello"]', 'a list with no objects'],
  ])('%j', (text, name) => expect(() => read(text)).toThrow(name));

  test.each([
    [Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1'), 'an image (PNG)'],
    [Buffer.from('RIFF\x24\0\0\0WAVEfmt \x10\0\0\0', 'latin1'), 'a recording (WAV)'],
    [zipSync({ 'xl/workbook.xml': strToU8('') }), 'a ZIP archive, spreadsheet'],
    [Buffer.from('caf\xe9 noir', 'latin1'), '--encoding windows-1252'],
  ])('bytes (%#)', (bytes, name) => expect(toTranscript(bytes)).rejects.toThrow(name));

  test('legacy text is read once its encoding is given', async () => {
    const transcript = await toTranscript(Buffer.from('\x93caf\xe9\x94', 'latin1'), {
      encoding: 'windows-1252',
    });
    expect(transcript.stretches[0].text).toBe('“café”');
    await expect(toTranscript(Buffer.from('a'), { encoding: 'old' })).rejects.toThrow(
      '"old" is not a known encoding',
    );
  });
});

test('a lead-in before a colon is no speaker', () => {
  expect(spoken('Note: we left')).toEqual([[undefined, undefined, 'Note: we left']]);
});

test("a recogniser's entry for a sound is never cleaned", async () => {
  const words = ['so', '(knock knock)', 'um', 'hi'].map((text, at) => ({
    text,
    type: at === 1 ? 'audio_event' : 'word',
    start: at,
    end: at + 1,
  }));
  expect(await parser.clean(await toTranscript({ words }))).toBe('so (knock knock) hi');
});

// What the generated documents of output/same.test.ts do not show.
import { describe, expect, test } from '@jest/globals';
import { Parser } from '../../../src/node/parser.js';
import { fakeModel } from '../../support/fake-model.js';
import { outline, read } from '../../support/transcripts.js';

const parser = new Parser(fakeModel);
const same = (content: string | object, options = {}) =>
  parser.clean(read(content, options), { format: 'same' });
const srt = (...cues: (string | null)[]) =>
  cues
    .map((text, at) =>
      text === null ? '' : `${at + 1}\n00:00:0${at},000 --> 00:00:0${at + 1},000\n${text}\n\n`,
    )
    .join('');
const vtt = (...cues: (string | null)[]) => `WEBVTT\n\n${srt(...cues).replaceAll(',000', '.000')}`;

describe('subtitles', () => {
  test.each([
    ['an emptied line leaves no blank one', srt('<i>Um,\nwe left\nuh.</i>'), srt('<i>We left.</i>')],
    ['a label keeps the rest of its cue', srt('Ida: Um,\nwe left early.'), srt('Ida: We left early.')],
    [
      'a speaker with nothing left goes, but not the italics',
      srt('<i>- Um.\n- We left early.</i>'),
      srt('<i>- We left early.</i>'),
    ],
    [
      'two speakers who say the same are no repeat',
      srt('- no way no\n- no thanks'),
      srt('- no way no\n- no thanks'),
    ],
    [
      'a label that later cues rely on stays',
      srt('Speaker 1: Um.', 'We left early.'),
      srt('Speaker 1: ', 'We left early.'),
    ],
    ['a title stays', `Our um film\n\n${srt('Um, we left.')}`, `Our um film\n\n${srt('We left.')}`],
    [
      'one voice of two goes',
      vtt('<v Ida>We left early.</v>\n<v Jon>Um.</v>'),
      vtt('<v Ida>We left early.</v>'),
    ],
    [
      'a note after a removed cue stays',
      vtt('We left early.', 'Um.\n\nNOTE um'),
      `${vtt('We left early.')}NOTE um\n\n`,
    ],
    [
      'any name will do before every cue',
      vtt("ida's phone 2: Um, we left.", "ida's phone 2: Uh, at six."),
      vtt("ida's phone 2: We left.", "ida's phone 2: At six."),
    ],
    [
      'ruby text is not speech',
      vtt('Um, to <ruby>Leith<rt>uh leeth</rt></ruby> now.'),
      vtt('To <ruby>Leith<rt>uh leeth</rt></ruby> now.'),
    ],
    [
      'the times of words stay',
      vtt('we <00:00.200>uh <00:00.500>left'),
      vtt('we <00:00.200><00:00.500>left'),
    ],
    [
      'a line that rolls up is edited each time it is shown',
      srt('we left uh early\nand the the bus', 'and the the bus\nwas um late', 'was um late\nas always'),
      srt('we left early\nand the bus', 'and the bus\nwas late', 'was late\nas always'),
    ],
    [
      'and so is one that is highlighted',
      srt('<u>we</u> uh left', 'we <u>uh</u> left', 'we uh <u>left</u>'),
      srt('<u>we</u> left', 'we <u></u>left', 'we <u>left</u>'),
    ],
  ])('%s', async (_, input, expected) => expect(await same(input)).toBe(expected));

  test('a name is not carried to later cues, and a line that a speaker repeats is read twice', () => {
    expect(outline(srt('IDA: We left.', '[door slams]', '(speaker 0) Why?\nNo.', 'No.\nNot now.'))).toEqual([
      'IDA: We left.',
      '[door slams]',
      'speaker 0: Why? No.',
      'speaker 0: No. Not now.',
    ]);
  });

  test("Teams' older export has the name on a line of its own", () => {
    expect(
      outline('0:0:0.0 --> 0:0:3.45\nIda Moss\nWe left early.\n0:0:4.0 --> 0:0:5.0\nJon\nDid you?'),
    ).toEqual(['Ida Moss: We left early.', 'Jon: Did you?']);
  });

  test('a change of speaker with no name ends a sentence', async () => {
    const text =
      '[00:00.000 --> 00:01.000] I need the [SPEAKER_TURN]\n[00:01.000 --> 00:02.000] the bus is late\n';
    expect(outline(text)).toEqual(['I need the', 'the bus is late']);
    expect(await same(text)).toBe(text);
  });
});

describe('tables', () => {
  test.each([
    ['who,said,score\nIda,"Um, we left.",3\n', '1 "who", 2 "said", 3 "score"'],
    ['Speaker,Start,End,Turn,Label\nIda,0,2,we left,statement\n', '4 "Turn", 5 "Label"'],
    ['1,Ida,"Um, we left."\n2,Jon,Why?\n', '2 "Ida"'],
  ])('with no clear column, %j is refused with the choices', (text, choices) => {
    expect(() => read(text)).toThrow(new RegExp(`no clear column.*--column.*${choices}`));
  });

  test('--column chooses by name or number', async () => {
    expect(await same('who,said\nIda,"Um, we left."\n', { column: 'Said' })).toBe(
      'who,said\nIda,"We left."\n',
    );
    expect(await same('1,Ida,"Um, we left."\n2,Jon,uh why\n', { column: '3' })).toBe(
      '1,Ida,"We left."\n2,Jon,why\n',
    );
    expect(() => read('who,said\nIda,hi\n', { column: 'told' })).toThrow('no column is called "told"');
  });

  test('a cell that gains a delimiter gains quotes', async () => {
    expect(await same('word;start;end\nleft;0;1\n"um;";1;2\nthen;2;3\n')).toBe(
      'word;start;end\n"left;";0;1\nthen;2;3\n',
    );
  });

  test("a video editor's frames, and a time stamp with no end, are times", async () => {
    expect(
      read('Start Time,End Time,Text\n00;00;01;15,00;01;02;00,we left early\n').stretches[0],
    ).toMatchObject({ start: 1.5, end: 62 });
    const sentences = await parser.parse(read('Timestamp,Text\n00:01,We left.\n01:05,At six.\n'));
    expect(sentences.map(({ start }) => start)).toEqual([1, 65]);
  });
});

describe('CHAT', () => {
  const chat = (...lines: string[]) => `@UTF8\n@Begin\n@Languages:\teng\n${lines.join('\n')}\n@End\n`;

  test('its codes are not words', () => {
    const line =
      '*PAR:\t&-um <the boy> [//] (..) &+g ↫g-g↫girl@s [: girls] &=laughs xxx (be)cause\n\twe:ll , fine ? [+ gram] \x151000_2500\x15';
    expect(outline(chat(line, '%com:\tum um'))).toEqual(['PAR: um the boy g- girl because well, fine?']);
    expect(read(chat(line)).stretches[0]).toMatchObject({ start: 1, end: 2.5 });
  });

  test.each([
    ['&-um we [/] we &+l left .', 'we left .'],
    ['<um uh> [//] we left . [+ gram]', 'we left . [+ gram]'],
    ['<um they> [//] we left .', '<they> [//] we left .'],
    ['uh , we left , um .', 'we left .'],
    ['&-um .', '0 .'],
    ['&-um (.) .', '0 (.) .'],
  ])('%s becomes %s', async (before, after) => {
    expect(await same(chat(`*PAR:\t${before}`))).toBe(chat(`*PAR:\t${after}`));
  });

  test('the analyses of a removed word go with it', async () => {
    expect(
      await same(
        chat(
          "*PAR:\tthe the dog's here .",
          '%mor:\tdet|the det|the n|dog~cop|be adv|here .',
          '%gra:\t1|3|DET 2|3|DET 3|4|SUBJ 4|0|ROOT 5|4|JCT 6|4|PUNCT',
        ),
      ),
    ).toBe(
      chat(
        "*PAR:\tthe dog's here .",
        '%mor:\tdet|the n|dog~cop|be adv|here .',
        '%gra:\t1|2|DET 2|3|SUBJ 3|0|ROOT 4|3|JCT 5|3|PUNCT',
      ),
    );
  });
});

describe('ELAN', () => {
  const annotation = (text: string) =>
    `<ANNOTATION><ALIGNABLE_ANNOTATION TIME_SLOT_REF1="a" TIME_SLOT_REF2="b"><ANNOTATION_VALUE>${text}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>`;
  const tier = (attributes: string, ...texts: string[]) =>
    `<TIER ${attributes}>${texts.map(annotation).join('')}</TIER>`;
  const elan = (...tiers: string[]) =>
    '<ANNOTATION_DOCUMENT><TIME_ORDER><TIME_SLOT TIME_SLOT_ID="a" TIME_VALUE="0"/><TIME_SLOT TIME_SLOT_ID="b" TIME_VALUE="900"/></TIME_ORDER>' +
    `${tiers.join('')}<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="part" CONSTRAINTS="Time_Subdivision"/></ANNOTATION_DOCUMENT>`;

  test('a tier of words is edited with its parent, and comments are left alone', async () => {
    const document = (text: string, filler: string) =>
      elan(
        tier('TIER_ID="Ida"', text),
        tier('TIER_ID="words" PARENT_REF="Ida" LINGUISTIC_TYPE_REF="part"', filler, 'we', 'left'),
        tier('TIER_ID="comments"', 'um um'),
      );
    expect(await same(document('Um, we left.', 'um'))).toBe(document('We left.', ''));
  });

  test('tiers with no participants are for the user to choose', () => {
    const document = elan(tier('TIER_ID="Ida"', 'we left early'), tier('TIER_ID="Jon"', 'did you'));
    expect(() => read(document)).toThrow('--tier: 1 "Ida", 2 "Jon"');
    expect(outline(document, { tier: 'Ida,2' })).toEqual(['Ida: we left early', 'Jon: did you']);
    expect(() => read(document.slice(0, -9))).toThrow('call: line 1: not valid XML');
  });
});

describe('JSON', () => {
  test('keeps its layout, its escapes and its NaN', async () => {
    const document = (text: string, words: string) =>
      `{\r\n\t"segments": [{"text": "${text}", "avg": NaN, "p": 1.0e-3,\r\n\t\t"words": [\r\n${words}\r\n\t\t]}]\r\n}`;
    const word = (text: string) => `\t\t\t{"word": "${text}", "end": NaN}`;
    expect(
      await same(
        document('Um, caf\\u00e9 \\"x\\"', ['Um,', 'caf\\u00e9', '\\"x\\"'].map(word).join(',\r\n')),
      ),
    ).toBe(document('Caf\\u00e9 \\"x\\"', ['Caf\\u00e9', '\\"x\\"'].map(word).join(',\r\n')));
  });

  test('loses every piece of a word, and leaves a space before the rest of one', async () => {
    const chunks = (...texts: string[]) => ({ chunks: texts.map((text) => ({ text, timestamp: [] })) });
    expect(JSON.parse(await same(chunks(' so', ' u', 'm', ' b', '-', 'but', ' why')))).toEqual(
      chunks(' so', ' but', ' why'),
    );
  });

  test('a running text that has already lost a repeat keeps its one copy', async () => {
    const response = (...words: string[]) => ({
      text: 'The bus.',
      duration: 1,
      words: words.map((word) => ({ word })),
    });
    expect(JSON.parse(await same(response('the', 'uh', 'the', 'bus')))).toEqual(response('the', 'bus'));
  });

  test('a word that was a number becomes text when it gains a mark', async () => {
    expect(await same('{"words": [{"word": 1998}, "um."]}\n')).toBe('{"words": [{"word": "1998."}]}\n');
  });

  test("AWS's segments lose the ids of removed words", async () => {
    const response = (ids: number[]) => ({
      results: {
        items: ids.map((id) => ({ id, alternatives: [{ content: ['um', 'yes'][id] }] })),
        audio_segments: [{ id: 0, transcript: ids.map((id) => ['um', 'yes'][id]).join(' '), items: ids }],
      },
    });
    expect(JSON.parse(await same(response([0, 1])))).toEqual(response([1]));
  });
});

import { describe, expect, test } from '@jest/globals';
import { outline, read } from '../../support/transcripts.js';

describe('CSV and TSV', () => {
  test.each([
    ['commas', 'start,end,word\n0.5,1.25,"Well,"\n1.25,2,no\n'],
    ['semicolons and decimal commas', 'start;end;word\r\n0,5;1,25;Well,\r\n1,25;2;no\r\n'],
    ['quoted decimal commas', '"start","end","word"\r"0,5","1,25","Well,"\r"1,25","2","no"'],
    ['milliseconds, as Whisper writes', 'start\tend\ttext\n500\t1250\tWell,\n1250\t2000\tno\n'],
    ['thousands separators', 'start\tend\ttext\n500\t1,250\tWell,\n1,250\t2,000\tno\n'],
    ['clock times and a duration', 'Word|Begin Time|Duration (s)\nWell,|0:00.5|0.75\nno|0:00:01,25|0.75'],
    [
      'a title, empty rows and empty columns',
      '\uFEFFCall of May 3;;;\n\nSTART;END;WORD;\n0.5;1.25;Well,;\n;;;\n1.25;2;no;\n',
    ],
    ['no header, text first', '"Well,",0.5,1.25\nno,1.25,2\n'],
    ['no header, as Audacity writes', '0.5\t1.25\tWell,\n1.25\t2\tno\n'],
    ['no header and full-width digits', 'Well,;０．５;１．２５\nno;1.25;２\n'],
    ['the fences of Markdown', '```csv\nword,start,end\n"Well,",0.5,1.25\nno,1.25,2\n```\n'],
    ["no header, under Excel's line for the delimiter", 'sep=;\n0.5;1.25;Well,\n1.25;2;no\n'],
    ["Rev's punctuation column", 'token|speaker|ts|endTs|punctuation\nWell||0.5|1.25|,\nno||1.25|2|\n'],
  ])('reads %s', (_, text) => {
    expect(outline(text)).toEqual(['Well,@0.5-1.25 no@1.25-2']);
  });

  test('takes a comma for thousands where the point is the decimal mark', () => {
    expect(outline('start\tend\tword\n1,201\t1,201.5\thi')).toEqual(['hi@1201-1201.5']);
  });

  test('refuses more rows than the limit', () => {
    expect(() => read(`start,word\n${'1,a\n'.repeat(2e6)}`)).toThrow('over the limit of 2,000,000 lines');
  });

  test('reads a turn a row', () => {
    expect(outline('speaker,text\nA,we left early\nA,Yes\nB,did you')).toEqual([
      'A: we left early',
      'A: Yes',
      'B: did you',
    ]);
  });

  test('keeps a last word "total" that was spoken', () => {
    expect(outline('word,start,end\nten,0,1\nin,1,2\nall,2,3\nTotal,3,4')[0]).toMatch(/ Total@3-4$/);
    expect(outline('word,start\nten,0\nin,1\nall,2\ntotal,3')[0]).toMatch(/ total@3-$/);
    expect(outline('word,start,end\nten,0,1\nin,1,2\ntotal,,')).toEqual(['ten@0-1 in@1-2 total']);
  });

  test('takes names that differ in case, spaces or a closing mark for one speaker', () => {
    const names = ['ANN LEE', 'Ann Lee', 'Ann\xA0 Lee:', 'Ann Lee', 'Ann L.'];
    expect(outline(`speaker,word\n${names.map((name) => `${name},no`).join('\n')}`)).toEqual([
      'Ann Lee: no no no no',
      'Ann L.: no',
    ]);
  });

  test('keeps quotation marks that span rows of TSV', () => {
    expect(outline('start\tend\tword\n0\t1\t"go\n1\t2\taway"')).toEqual(['"go@0-1 away"@1-2']);
  });

  test("reads a line break within a spreadsheet's quoted cell of TSV", () => {
    expect(outline('speaker\ttext\nA\t"we left\nearly"\n')).toEqual(['A: we left early']);
  });

  test('puts a table that is sorted by speaker into time order, and leaves any other in its own', () => {
    expect(outline('speaker,start,end,word\nA,0,1,so\nA,4,5,right\nB,2,3,yes')).toEqual([
      'A: so@0-1',
      'B: yes@2-3',
      'A: right@4-5',
    ]);
    expect(outline('speaker,start,word\nA,4,so\nB,2,yes\nA,5,right')).toEqual([
      'A: so@4-',
      'B: yes@2-',
      'A: right@5-',
    ]);
  });

  test.each([
    ['start,end,word\n0,5,1,25,hi\n', 'call: line 2: 5 cells, where the first row has 3; put quotes round'],
    ['start,end,word\n0,1,hi\n\nsoon,2,you\n', 'call: line 4: "soon" is not a time'],
    ['start,end,word\n0,1,hi\n1,2,"you\n2,3,there\n', 'call: line 3: a quotation mark is not closed'],
    ['Call 7,,\nwe,0.5,1\nleft,1,2\n', 'call: line 1: not a row with times'],
    ['word,start,end\nwe,0.1,0.4\nleft,0.4,1\nTotal,0.5,1.4\n', 'call: line 4: its times are the sums'],
    ['word,start,duration\nwe,0,0.4\nleft,1,0.5\nTOTAL:,,0.9\n', 'remove this row of totals'],
    ['start,end,said\n0,1,hi\n', 'with --column: 1 "start", 2 "end", 3 "said"'],
    ['start,end,word\n0,8000,hi\n', 'give times in seconds or milliseconds'],
  ])('names the fault in %j', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});

describe('CTM', () => {
  test('puts channels into time order, without comments or silence', () => {
    const text =
      ';; a comment\nc A 0.1 0.2 so 0.9\nc A 0.3 1 <eps>\nc A 4 1 right\nc\tB\t2,5\t0,5\tyes\t0,8\n';
    expect(outline(text)).toEqual(['A/0: so@0.1-0.3', 'B/1: yes@2.5-3', 'A/0: right@4-5']);
  });

  test('takes channels a and A for one', () => {
    expect(outline('c A 0.0 1 so\nc a 1.0 1 we\nc A 2.0 1 left')).toEqual(['A/0: so@0-1 we@1-2 left@2-3']);
  });

  test('keeps recordings apart and in order', () => {
    expect(outline('9 1 5.0 1 so\n2 1 0.0 1 yes\n')).toEqual(['9-1/0: so@5-6', '2-1/0: yes@0-1']);
  });

  test('names a bad line', () => {
    expect(() => read('c A 0.1 0.2 so\nc A 0.3 0.2 we\nc A x 0.2 left')).toThrow(
      'call: line 3: "x" is not a time',
    );
    expect(() => read('c A 0.1 0.2 so\nc A 0.3 0.2 New York')).toThrow('call: line 2: a CTM line needs');
  });
});

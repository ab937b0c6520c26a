import { expect, test } from '@jest/globals';
import { decideRepairs } from '../../../src/core/model/whole-repairs.js';
import { tokenise } from '../../../src/core/tokenise/tokenise.js';

/** `word:0.8` is that likely a reparandum, `word~0.8` an editing term, and "uh" is a filler. */
function decided(text: string, threshold = 0.5) {
  const parts = text.split(' ').map((part) => /^([^:~]+)(?::(.*))?(?:~(.*))?$/.exec(part)!);
  const tokens = tokenise(
    parts.map(([, word]) => ({ word })),
    { asIs: true },
  );
  const evidence = {
    reparandum: parts.map((part) => Number(part[2] ?? 0)),
    editingTerm: parts.map((part) => Number(part[3] ?? 0)),
    filler: parts.map(([, word]) => Number(word === 'uh')),
  };
  const { edited, editingTerms } = decideRepairs(tokens, evidence, threshold);
  return tokens
    .map(({ leaf }, at) => (edited[at] ? `[${leaf}]` : editingTerms[at] ? `{${leaf}}` : leaf))
    .join(' ');
}

test.each([
  ['a likely repair goes whole', 'six:0.45 dozen:0.8 uh nine dozen', '[six] [dozen] uh nine dozen'],
  ['a doubtful one stays whole', 'six:0.35 dozen:0.55 uh nine dozen', 'six dozen uh nine dozen'],
  ['its editing term goes with it', 'left:0.8 no~0.7 wait~0.45 right', '[left] {no} {wait} right'],
  ['its editing term stays with it', 'left:0.2 no~0.6 right', 'left no right'],
  ['a filler inside goes as part of it', 'to:0.9 uh to:0.9 to bed', '[to] [uh] [to] to bed'],
  ['a word is not cut at its clitic', "we:0.9 're:0.4 they 're late", "[we] ['re] they 're late"],
  ['no word is left doubled', 'she:0.3 is:0.9 a:0.9 she is a vet', '[she] [is] [a] she is a vet'],
  [
    'clauses alike are not cut to their subjects',
    'we:0.1 ran:0.6 we:0.1 hid:0.7 we won',
    'we ran we hid we won',
  ],
  ['two repairs are judged apart', 'i:0.9 i saw the:0.3 the end', '[i] i saw the the end'],
])('%s', (_, text, expected) => expect(decided(text)).toBe(expected));

test('a higher threshold keeps a repair whole', () => {
  expect(decided('six:0.7 dozen:0.95 nine dozen', 0.9)).toBe('six dozen nine dozen');
});

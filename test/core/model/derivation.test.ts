import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { allows, EMPTY_DERIVATION, extend, symbolsOf } from '../../../src/core/model/derivation.js';
import { randomBelow, seededRandom } from '../../../src/core/tensor/random.js';
import { readTree } from '../../../src/core/tree/brackets.js';
import { delinearise, linearise } from '../../../src/core/tree/linearise.js';
import { editedLeaves, leavesOf } from '../../../src/core/tree/tree.js';

test('a tree is linearised without its root, tags or words, and comes back', () => {
  const tree = readTree('(TOP (S (EDITED (PRP i)) (NP (PRP i)) (VP (VBD left))))');
  expect(linearise(tree).join(' ')).toBe('(S (EDITED XX ) (NP XX ) (VP XX ) )');
  expect(delinearise(linearise(tree), leavesOf(tree))).toEqual(tree);
});

test.each([
  ['(S XX', 'never closed'],
  ['(S ) XX', 'empty'],
  ['(S XX XX )', '2 word symbols for 1 words'],
])('%s is no tree over one word', (symbols, cause) => {
  expect(() => delinearise(symbols.split(' '), [{ tag: 'UH', word: 'oh' }])).toThrow(cause);
});

test('whatever the decoder prefers, the constraints end in one tree over exactly the words', async () => {
  const symbols = symbolsOf(['S', 'NP', 'EDITED']);
  const editedSymbol = symbols.indexOf('(EDITED');
  await fc.assert(
    fc.property(
      fc.array(fc.boolean(), { minLength: 1, maxLength: 8 }),
      fc.boolean(),
      fc.nat(4),
      fc.nat(),
      (flags, isGuided, favourite, seed) => {
        const constraints = { length: flags.length, editedSymbol, edited: isGuided ? flags : undefined };
        const random = seededRandom(seed);
        const written: string[] = [];
        for (let derivation = EMPTY_DERIVATION; derivation.open || derivation.position === 0;) {
          const choices = [...symbols.keys()].filter((symbol) => allows(derivation, symbol, constraints));
          expect(choices).not.toEqual([]);
          const symbol =
            choices.includes(favourite) && random() < 0.95
              ? favourite
              : choices[randomBelow(choices.length, random)];
          written.push(symbols[symbol]);
          derivation = extend(derivation, symbol, editedSymbol);
        }
        const tree = delinearise(
          written,
          flags.map((_, index) => ({ tag: 'XX', word: `w${index}` })),
        );
        expect(tree.children).toHaveLength(1);
        if (isGuided) expect(editedLeaves(tree)).toEqual(flags);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

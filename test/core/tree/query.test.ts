import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { readTree } from '../../../src/core/tree/brackets.js';
import { RELATIONS } from '../../../src/core/tree/query-relations.js';
import { compileQuery } from '../../../src/core/tree/query.js';
import { leavesOf } from '../../../src/core/tree/tree.js';
import { treesOver } from '../../support/trees.js';

const tree = readTree(
  '(TOP (S (EDITED (NP (PRP we))) (INTJ (UH uh)) (NP-SBJ (PRP$ my) (NN son)) (VP (VBD fed) (NP (NP (DT the) (NN cat)) (PP (IN at) (NP (NN 6.30)))))))',
);
const found = (query: string) =>
  compileQuery(query)
    .matches(tree)
    .map((match) =>
      leavesOf(match.tree)
        .map(({ word }) => word)
        .join(' '),
    );

test.each([
  ['NP < NN', ['the cat', '6.30']],
  ['@NP < PRP$', ['my son']],
  ['@PP|NP > S|NP', ['my son', 'the cat', 'at 6.30']],
  ['@/^NP$/ > S', ['my son']],
  ['/^NP/ > S|EDITED', ['we', 'my son']],
  ['NP << cat', ['the cat at 6.30', 'the cat']],
  ['NP !>> VP', ['we']],
  ['EDITED $+ (INTJ << uh)', ['we']],
  ['__ $-- INTJ', ['my son', 'fed the cat at 6.30']],
  ['NP <, DT <- NN', ['the cat']],
  ['NP <: __', ['we', '6.30']],
  ['__ >2 S', ['uh']],
  ['S <-2 @NP', ['we uh my son fed the cat at 6.30']],
  ['NN . VBD', ['son']],
  ['NN ,, VBD', ['cat', '6.30']],
  ['NP <<- "6.30"', ['the cat at 6.30', '6.30']],
  ['NP >>, S', ['we']],
  ['NP < PRP | < DT & < NN', ['we', 'the cat']],
  ['NP [< PRP | < DT] < NN', ['the cat']],
  ['NP ![< PRP | < NN]', ['the cat at 6.30']],
  ['!NP|VBD > VP', []],
  ['/^CAT$/i', ['cat']],
])('%s', (query, words) => expect(found(query)).toEqual(words));

test.each([
  ['NP < ', 'the query: it is unfinished'],
  ['NP VP', 'the query: character 4: did not expect "VP"'],
  ['NP=x', 'the query: character 3: did not expect "="'],
  ['NP {pause > 1}', 'the query: there is no measure "pause"; choose from pauseBefore'],
  ['NP {pauseAfter}', 'must be a measure, a sign and a number'],
  ['/(/', 'the query: Invalid regular expression'],
  ['('.repeat(3000), 'the query: it is over the limit of 2000 characters'],
])('a bad query is explained (%#)', (query, message) => expect(() => compileQuery(query)).toThrow(message));

test('a relation and its negation split the nodes between them', async () => {
  const trees = treesOver(['a', 'b', 'c', 'd', 'e']);
  await fc.assert(
    fc.property(trees, fc.constantFrom(...Object.keys(RELATIONS)), (random, relation) => {
      const count = (query: string) => compileQuery(query).matches(random).length;
      expect(count(`NP ${relation} VP`) + count(`NP !${relation} VP`)).toBe(count('NP'));
    }),
    { seed: 3 },
  );
});

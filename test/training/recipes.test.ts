import { expect, test } from '@jest/globals';
import { readdirSync } from 'node:fs';
import { readRecipe } from '../../src/training/recipe.js';

const names = readdirSync('recipes').flatMap((file) => /^(.*)\.json$/.exec(file)?.[1] ?? []);

test.each(names)('the recipe %s is valid and says what it is for', async (name) => {
  expect((await readRecipe(name)).description).toMatch(/\w/);
});

test('an unknown name gets the list of recipes', async () => {
  await expect(readRecipe('finetune')).rejects.toThrow(
    /finetune: is neither a file nor one of the recipes .*fine-tune/,
  );
});

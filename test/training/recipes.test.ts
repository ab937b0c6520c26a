import { expect, test } from '@jest/globals';
import { readdirSync } from 'node:fs';
import { readRecipe, withChanges } from '../../src/training/recipe.js';

const names = readdirSync('recipes', { recursive: true, encoding: 'utf8' })
  .flatMap((file) => /^(.*)\.json$/.exec(file)?.[1] ?? [])
  .filter((name) => !/^prosody|plan$/.test(name));

test.each(names)('the recipe %s is valid and says what it is for', async (name) => {
  expect((await readRecipe(name)).description).toMatch(/\w/);
});

test('an unknown name gets the list of recipes', async () => {
  await expect(readRecipe('finetune')).rejects.toThrow(
    /finetune: is neither a file nor one of the recipes .*fine-tune/,
  );
});

test('a folder is never taken for the recipe of its name', async () => {
  await expect(readRecipe('docs')).rejects.toThrow('docs: is neither a file nor one of the recipes');
});

test.each(['EN', 'en-US', 'en_gb', 'eng'])('the language %s is English', async (language) => {
  expect(withChanges(await readRecipe('small'), { language }).language).toBe('en');
});

test("a language's name is refused", async () => {
  const recipe = await readRecipe('small');
  expect(() => withChanges(recipe, { language: 'English' })).toThrow('"English" is not a language code');
});

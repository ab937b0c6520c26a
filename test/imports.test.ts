import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';

const importsOf = (file: string) =>
  [...readFileSync(file, 'utf8').matchAll(/(?:from |import\(?\s*)'(\.[^']*)\.js'/g)].map(([, path]) =>
    join(dirname(file), `${path}.ts`),
  );

test('no module imports itself through others, even for a type', () => {
  const circles: string[] = [];
  const done = new Set<string>();
  const visit = (file: string, path: string[]) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(' → '));
    else if (!done.has(file)) for (const next of importsOf(file)) visit(next, [...path, file]);
    done.add(file);
  };
  for (const name of readdirSync('src', { recursive: true, encoding: 'utf8' }))
    if (name.endsWith('.ts')) visit(join('src', name), []);
  expect(done).toContain('src/core/parser.ts');
  expect(circles).toEqual([]);
});

// Writes the normalised trees that the peers learn from: write-trees.ts FOLDER.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeTree } from '../../src/core/tree/brackets.js';
import type { Phrase } from '../../src/core/tree/tree.js';
import { switchboard } from '../speed/inputs.js';

for (const split of ['train', 'dev'] as const) {
  const trees = (await switchboard(split)).map(({ tree }) =>
    writeTree({ ...(tree as Phrase), label: 'ROOT' }),
  );
  writeFileSync(join(process.argv[2], `${split}.mrg`), `${trees.join('\n')}\n`);
}

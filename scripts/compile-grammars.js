// Compiles grammars/NAME.ne to src/generated/NAME.ts.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { execPath } from 'node:process';

const compiler = createRequire(import.meta.url).resolve('nearley/bin/nearleyc.js');
mkdirSync('src/generated', { recursive: true });
for (const file of readdirSync('grammars').filter((name) => name.endsWith('.ne'))) {
  const code = execFileSync(execPath, [compiler, `grammars/${file}`], { encoding: 'utf8' });
  writeFileSync(`src/generated/${file.replace(/\.ne$/, '.ts')}`, `// @ts-nocheck\n${code}`);
}

import { builtinModules } from 'node:module';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

// A folder imports only from those before it. docs/architecture.md says what each holds.
const CORE = [
  'tree',
  'tensor',
  'documents',
  'tokenise',
  'audio',
  'model',
  'segment',
  'parse',
  'clean',
  'output',
];
const OUTER = ['web', 'node', 'evaluation', 'training', 'prosody', 'server', 'cli'];

const later = (layers, layer) => layers.slice(layers.indexOf(layer) + 1);
const folders = (names, layer) =>
  names.map((name) => ({ regex: `^(\\.\\./)+${name}/`, message: `${layer}/ comes before ${name}/.` }));
const NODE_MODULES = {
  regex: `^(node:.*|onnxruntime-node|${builtinModules.join('|')})$`,
  message: 'This code also runs in browsers.',
};
const RUNTIME = { regex: '^onnxruntime-web', message: 'The runtime is passed in: see tensor/runtime.ts.' };
const WHOLE_ZOD = { regex: '^zod$', message: "Use zod/mini, which adds less to a page's script." };
const NODE_GLOBALS = ['Buffer', 'process', 'require', 'global', 'setImmediate', '__dirname'];
const PAGE_GLOBALS = ['window', 'document', 'location', 'navigator'];

function restrict(files, patterns, globals = []) {
  // The import rule does not see `import()`.
  const dynamic = patterns.map(({ regex, message }) => ({
    selector: `ImportExpression[source.value=/${regex.replaceAll('/', '\\x2f')}/]`,
    message,
  }));
  const rules = {
    'no-restricted-imports': ['error', { patterns }],
    'no-restricted-syntax': ['error', ...dynamic],
    'no-restricted-globals': ['error', ...globals],
  };
  return { files: [files], rules };
}

const portable = (files, patterns) =>
  restrict(
    files,
    [NODE_MODULES, RUNTIME, WHOLE_ZOD, ...folders(OUTER, 'core'), ...patterns],
    [...NODE_GLOBALS, ...PAGE_GLOBALS],
  );

export default defineConfig(
  { ignores: ['**/dist', 'runs', 'src/generated'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    files: ['src/**'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['test/**'],
    rules: {
      '@typescript-eslint/no-non-null-assertion': 'off',
      'no-restricted-syntax': [
        'error',
        {
          selector: 'ExpressionStatement > CallExpression[callee.object.name="fc"]',
          message: 'A property that is not awaited cannot fail its test.',
        },
      ],
    },
  },
  { files: ['examples/web/*.js'], rules: { 'no-undef': 'off' } },
  portable('src/core/**', []),
  CORE.map((layer) => portable(`src/core/${layer}/**`, folders(later(CORE, layer), layer))),
  OUTER.map((layer) => restrict(`src/${layer}/**`, folders(later(OUTER, layer), layer))),
  restrict('src/web/**', [NODE_MODULES, ...folders(later(OUTER, 'web'), 'web')], NODE_GLOBALS),
);

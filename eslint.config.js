import js from '@eslint/js';
import typescript from 'typescript-eslint';

// A folder imports only from those before it.
const layers = [
  'tree',
  'transcript',
  'audio',
  'tensor',
  'features',
  'model',
  'alignment',
  'parser',
  'prosody',
  'analysis',
  'drawing',
  'output',
  'report',
  'corpus',
  'training',
  'server',
  'cli',
];

const layerRules = layers.map((layer, position) => {
  const banned = layers.slice(position + 1).map((later) => ({
    regex: `^(\\.\\./)+${later}/`,
    message: `${layer}/ comes before ${later}/.`,
  }));
  if (layer !== 'tensor') banned.push({ regex: '^onnx', message: 'Only tensor/ imports the runtime.' });
  return { files: [`src/${layer}/**`], rules: { 'no-restricted-imports': ['error', { patterns: banned }] } };
});

export default typescript.config(
  { ignores: ['dist', 'runs', 'src/generated'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    files: ['src/**'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  layerRules,
);

const common = {
  testEnvironment: '<rootDir>/test/support/environment.js',
  // Looked up through the sandbox, Math makes numeric code ten times slower.
  sandboxInjectedGlobals: ['Math'],
  setupFiles: ['<rootDir>/src/node/runtime.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'esnext' } }] },
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
};

export default {
  testTimeout: 120_000,
  projects: [
    { ...common, displayName: 'unit', testPathIgnorePatterns: ['<rootDir>/test/data/'] },
    // These need the corpora, a browser or a model download.
    { ...common, displayName: 'data', roots: ['<rootDir>/test/data'] },
  ],
};

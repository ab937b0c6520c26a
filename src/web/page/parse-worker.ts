import { expose } from 'comlink';
import { Parser } from '../index.js';
import { ParseApi } from './parse-api.js';

expose(
  new ParseApi((onBytes) =>
    Parser.load({ model: 'model/', onProgress: (_stage, done, total) => void onBytes(done, total) }),
  ),
);

// Usage: npx tsx bench/prosody/words.ts TOOLKIT   Compares `prosody words` with the Wavelet Prosody Toolkit.
import { agreementWithToolkit } from './wavelet-reference.js';

console.log('input\twords\tprominence r\tboundary r');
for (const usePhones of [true, false]) {
  const { words, prominence, boundary } = await agreementWithToolkit(process.argv[2], usePhones);
  console.log(
    [usePhones ? 'words and phones' : 'words', words, prominence.toFixed(3), boundary.toFixed(3)].join('\t'),
  );
}

import type { Values } from './values.js';

const { port1: nowhere } = new MessageChannel();
nowhere.close();

/**
 * Frees arrays now, leaving them empty. Left to the collector, each step's gradients set off a full collection,
 * and walking a corpus of millions of tokens then takes longer than the step did.
 */
export function release(values: readonly Values[]): void {
  nowhere.postMessage(
    null,
    values.map(({ data }) => data.buffer as ArrayBuffer),
  );
}

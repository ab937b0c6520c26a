import once from 'lodash-es/once.js';
import type { LoadIdentifier } from '../core/segment/other-languages.js';

/**
 * The identifier's table is twice the size of all our code, and English never needs it. So it is a file of its own,
 * like the weights, in the form that bundlers copy as an asset.
 */
export const loadIdentifier: LoadIdentifier = once(async () => {
  const url = new URL('./languages.js', import.meta.url).href;
  return (await import(/* @vite-ignore */ /* webpackIgnore: true */ url).catch(() => undefined))?.eld;
});

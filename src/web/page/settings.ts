import type { Disfluency } from '../../core/tokenise/token.js';
import type { ParseOptions } from '../index.js';

export type Settings = Pick<ParseOptions, 'only'> &
  Required<Pick<ParseOptions, 'threshold' | 'removeMarkers' | 'keep'>>;

export const DEFAULT_SETTINGS: Settings = { threshold: 0.5, removeMarkers: false, keep: [] };

export const removedKinds = ({ only, removeMarkers }: Settings): Disfluency[] => [
  ...(only === 'fillers' ? [] : (['reparandum'] as const)),
  ...(only === 'repairs' ? [] : (['filler'] as const)),
  ...(removeMarkers ? (['marker'] as const) : []),
];

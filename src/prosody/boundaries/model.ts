// The saved model of `prosody boundaries`.
import * as z from 'zod/mini';
import { ofKind } from '../model-kind.js';
import { boundaryNetworkSchema, GENERAL } from './network.js';

/** The least probability of a boundary. The model is less sure where words hide their pauses. */
const thresholds = z.strictObject({ usual: z.number(), hiddenPauses: z.number() });
export type Thresholds = z.output<typeof thresholds>;

export const boundaryModelSchema = ofKind('boundaries', 'boundaries', {
  network: boundaryNetworkSchema,
  /** The network's outputs, the general one first. */
  conventions: z
    .array(z.strictObject({ name: z.string(), thresholds }))
    .check(
      z.refine(
        (all) => all.length > 1 && all[0].name === GENERAL,
        `expected "${GENERAL}" and then the corpora`,
      ),
    ),
});
export type BoundaryConfig = z.output<typeof boundaryModelSchema>;

// The saved model of `prosody boundaries`.
import * as z from 'zod/mini';
import { boundaryNetworkSchema, GENERAL } from './network.js';

export const boundaryModelSchema = z.strictObject({
  kind: z.literal('boundaries', 'this is not a model for `prosody boundaries`'),
  network: boundaryNetworkSchema,
  /** The network's outputs, the general one first, each with the least probability of a boundary. */
  conventions: z
    .array(z.strictObject({ name: z.string(), threshold: z.number() }))
    .check(
      z.refine(
        (all) => all.length > 1 && all[0].name === GENERAL,
        `expected "${GENERAL}" and then the corpora`,
      ),
    ),
});
export type BoundaryConfig = z.output<typeof boundaryModelSchema>;

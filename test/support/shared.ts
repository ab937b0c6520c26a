import { join, resolve } from 'node:path';

/** A path in the folder of corpora and samples that the data suite reads. */
export const sharedPath = (...parts: string[]) =>
  join(resolve(process.env.SPEECHTREE_DATA ?? '../shared'), ...parts);

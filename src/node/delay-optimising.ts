import { setFlagsFromString } from 'node:v8';

/** Seven times the default, in bytes of bytecode that a function runs before it is optimised. */
const INTERRUPT_BUDGET = 500_000;

/**
 * Node 20 optimises hundreds of the parser's functions that never repay it, which takes a second of the cores that the
 * network needs. Only speechtree's own processes call this, and late: afterwards Node's modules load without their code cache.
 */
export function delayOptimising(): void {
  // Later versions have other tiers, and not this flag.
  if (process.versions.v8.startsWith('11.')) setFlagsFromString(`--interrupt-budget=${INTERRUPT_BUDGET}`);
}

import { setFlagsFromString } from 'node:v8';

/** About where V8's last tier starts to repay the time that it takes from the network. */
const WORDS_WORTH_OPTIMISING = 400_000;

/**
 * Keeps a short job to V8's quicker compilers. With 0, the size is not known. Only speechtree's own processes call this,
 * and late: afterwards modules load without their code cache.
 */
export function spareCompiler(expectedWords: number): void {
  if (expectedWords > 0 && expectedWords < WORDS_WORTH_OPTIMISING) setFlagsFromString('--no-turbofan');
}

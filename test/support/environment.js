import { TestEnvironment } from 'jest-environment-node';

// The native runtime rejects typed arrays made in Jest's sandbox, so tests get the real ones.
export default class extends TestEnvironment {
  async setup() {
    await super.setup();
    Object.assign(this.global, {
      ArrayBuffer,
      Float32Array,
      Int32Array,
      Int8Array,
      Uint8Array,
      BigInt64Array,
    });
  }
}

import { expect, test } from '@jest/globals';
import { RealTransform } from '../../../src/core/audio/real-transform.js';
import { seededRandom } from '../../../src/core/tensor/random.js';

test.each([8, 128, 512])('a transform of %i samples equals the sum that defines it', (size) => {
  const signal = Float64Array.from({ length: size }, seededRandom(size));
  const transform = new RealTransform(size);
  transform.run(signal);
  const expected = Array.from({ length: size + 2 }, (_, slot) =>
    signal.reduce((sum, value, at) => {
      const angle = (-2 * Math.PI * (slot >> 1) * at) / size;
      return sum + value * (slot % 2 === 0 ? Math.cos(angle) : Math.sin(angle));
    }, 0),
  );
  expect([...transform.spectrum]).toEqual(expected.map((value) => expect.closeTo(value, 8)));
});

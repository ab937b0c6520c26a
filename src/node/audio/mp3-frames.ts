// Finds the whole frames of an MP3 file. The decoder never returns if a tag or part of a frame follows the last one.

/** Of layer III, by the header's index. */
const KILOBITS = {
  mpeg1: [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
  later: [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
};
const MPEG1_RATES_HZ = [44_100, 48_000, 32_000];
/** By the header's version: 2.5, none, 2 and 1. */
const RATE_DIVISORS = [4, NaN, 2, 1];

/** An ID3 tag states its size in four bytes of seven bits. A picture in it could pass for sound. */
export function withoutId3(bytes: Buffer): Buffer {
  if (bytes.toString('latin1', 0, 3) !== 'ID3') return bytes;
  return withoutId3(bytes.subarray(10 + bytes.subarray(6, 10).reduce((size, byte) => size * 128 + byte, 0)));
}

/** MPEG audio of layer I or II starts as MP3 does, but needs another decoder. */
export function isEarlierLayer(head: Buffer): boolean {
  const [first, second] = withoutId3(head);
  return first === 0xff && (second & 0xe4) === 0xe4;
}

/** The length of the frame that starts here, or 0 if none does. */
function frameBytesAt(bytes: Buffer, at: number): number {
  if (bytes[at] !== 0xff || (bytes[at + 1] & 0xe6) !== 0xe2) return 0;
  const divisor = RATE_DIVISORS[(bytes[at + 1] >> 3) & 3];
  const kilobits = KILOBITS[divisor === 1 ? 'mpeg1' : 'later'][bytes[at + 2] >> 4];
  const rateHz = MPEG1_RATES_HZ[(bytes[at + 2] >> 2) & 3] / divisor;
  const length = Math.floor(((divisor === 1 ? 144_000 : 72_000) * kilobits) / rateHz);
  return length > 0 ? length + ((bytes[at + 2] >> 1) & 1) : 0;
}

/** After other bytes, a header counts only if another follows its frame, since chance can spell one. */
export function wholeFrames(bytes: Buffer): Buffer {
  const frames: Buffer[] = [];
  for (let at = 0, isInStep = false; at < bytes.length;) {
    const end = at + frameBytesAt(bytes, at);
    isInStep = end > at && end <= bytes.length && (isInStep || frameBytesAt(bytes, end) > 0);
    if (isInStep) frames.push(bytes.subarray(at, end));
    at = isInStep ? end : at + 1;
  }
  return Buffer.concat(frames);
}

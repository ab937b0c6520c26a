declare module 'audio-type' {
  /** The format that the first bytes of a file show. */
  export default function audioType(bytes: Uint8Array): string | undefined;
}

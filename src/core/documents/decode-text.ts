// Bytes as text. What is not text is named for what it is.
import { InputError } from '../input-error.js';
import { MAX_DOCUMENT_MEGABYTES } from './limits.js';

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface DecodeOptions {
  /** For text that has no byte-order mark and is not UTF-8. */
  readonly encoding?: string;
  /** Whether the text is a transcript, whose byte-order mark is kept and which may be a .docx. */
  readonly isTranscript?: boolean;
  /** Hears the encoding that is used, or `docx`. */
  readonly onEncoding?: (encoding: string) => void;
}

/** How to decode a transcript that is to be written in a `format`. */
export function transcriptDecoding({
  encoding,
  format,
  file,
}: Pick<DecodeOptions, 'encoding'> & { format?: string; file?: string }): DecodeOptions {
  const onEncoding = (found: string): void => {
    if (found === 'docx' && format === 'same')
      throw new InputError('a .docx is not edited in place; use --format text', { file });
  };
  return { encoding, isTranscript: true, onEncoding };
}

/** UTF-8, or UTF-16 with a byte-order mark, as Praat saves it. */
export async function* decodeText(
  chunks: Chunks,
  file?: string,
  options: DecodeOptions = {},
): AsyncGenerator<string> {
  const { isTranscript = false, onEncoding } = options;
  let decoder: TextDecoder | undefined;
  let head: Uint8Array = new Uint8Array();
  const zipped: Uint8Array[] = [];
  let zippedBytes = 0;
  try {
    for await (const bytes of chunks) {
      if (head.length === 0) head = bytes;
      if (head.length === 0) continue;
      if (isTranscript && isZip(head)) {
        zipped.push(bytes);
        if ((zippedBytes += bytes.length) <= MAX_DOCUMENT_MEGABYTES * 2 ** 20) continue;
        throw new InputError(`over the size limit of ${MAX_DOCUMENT_MEGABYTES} MB; split it up`, { file });
      }
      if (!decoder) {
        decoder = decoderFor(head, options);
        if (isTranscript && !decoder.encoding.startsWith('utf-16') && head.includes(0))
          await checkIsText(head, file);
        onEncoding?.(decoder.encoding);
      }
      yield decoder.decode(bytes, { stream: true });
    }
    decoder?.decode();
  } catch (error) {
    // A fault of the decoder is a TypeError on every platform.
    if ((error as Error).name !== 'TypeError') throw error;
    await checkIsText(head, file);
    const fix = isTranscript ? 'name its encoding, as in --encoding windows-1252' : 'save it as UTF-8';
    throw new InputError(`not ${decoder?.encoding.toUpperCase()} text; ${fix}`, { file });
  }
  if (zipped.length === 0) return;
  onEncoding?.('docx');
  const { readDocx } = await import('./docx.js');
  yield readDocx(new Uint8Array(await new Blob(zipped as BlobPart[]).arrayBuffer()), file);
}

const isZip = ([p, k, version]: Uint8Array): boolean => p === 0x50 && k === 0x4b && version === 3;

function decoderFor([first, second]: Uint8Array, { encoding, isTranscript }: DecodeOptions): TextDecoder {
  const marked = { 0xfffe: 'utf-16le', 0xfeff: 'utf-16be', 0xefbb: 'utf-8' }[first * 256 + second];
  try {
    return new TextDecoder(marked ?? encoding, { fatal: true, ignoreBOM: isTranscript });
  } catch {
    throw new InputError(
      `${JSON.stringify(encoding)} is not a known encoding, such as windows-1252 or macintosh`,
    );
  }
}

async function checkIsText(head: Uint8Array, file?: string): Promise<void> {
  // It is CommonJS, and a bundle for browsers gives such a package only a default export.
  const { filetypeinfo } = (await import('magic-bytes.js')).default;
  // Some signatures are only a letter or two, which text may also start with.
  const isBinary = head.subarray(0, 2000).some((byte) => byte < 9) || head[0] === 0x25;
  const [{ mime = '', extension = '' } = {}] = isBinary ? filetypeinfo(head.subarray(0, 300)) : [];
  const name = extension.toUpperCase();
  if (/^(audio|video)/.test(mime))
    throw new InputError(`a recording (${name}), and no transcript; have a recogniser transcribe it first`, {
      file,
    });
  if (mime.startsWith('image')) throw new InputError(`an image (${name}), and no transcript`, { file });
  if (name && !mime.startsWith('text'))
    throw new InputError(`a ${name} file, which is not read; unpack it, or export it as text or .docx`, {
      file,
    });
}

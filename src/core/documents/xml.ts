// XML as a tree that knows its offsets, for ELAN and Word files.
import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { InputError } from '../input-error.js';

export function readXml(text: string, file?: string): XmlElement {
  try {
    return parseXml(text, { includeOffsets: true }).root as XmlElement;
  } catch (error) {
    if (error instanceof RangeError) throw new InputError('the XML is nested too deeply', { file });
    if (!(error instanceof XmlError)) throw error;
    const cause = error.message.replace(/ \(line [^]*/, '');
    throw new InputError(`not valid XML (${cause})`, { file, place: `line ${error.line}` });
  }
}

/** The elements directly inside one: all of them, or those of a name. */
export const childrenOf = ({ children }: XmlElement, name?: string): XmlElement[] =>
  children.filter(
    (child): child is XmlElement => child instanceof XmlElement && (name ?? child.name) === child.name,
  );

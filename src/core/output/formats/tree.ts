import { writtenTree } from '../../parse/analyse.js';
import { writeTree } from '../../tree/brackets.js';
import { sentenceWriter } from '../writer.js';

export const writer = sentenceWriter((analysed) => writeTree(writtenTree(analysed)));

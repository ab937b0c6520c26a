import { writtenTree } from '../../parse/analyse.js';
import { linearise } from '../../tree/linearise.js';
import { sentenceWriter } from '../writer.js';

export const writer = sentenceWriter((analysed) => linearise(writtenTree(analysed)).join(' '));

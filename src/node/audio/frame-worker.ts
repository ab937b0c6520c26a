// A child process that measures blocks of a recording.
import { type FrameBlock, measureBlock } from '../../core/audio/frame-block.js';
import { answerParent, tellParent } from '../child.js';
import type { BlockReply } from './measure-in-processes.js';

answerParent(async (block: FrameBlock): Promise<BlockReply> => measureBlock(block));
tellParent('ready' satisfies BlockReply);

// Where sentences end is mostly a matter of syntax, which the parser's encoder has already learnt.
import { cueWidth } from '../core/model/features/features.js';
import { InputError } from '../core/input-error.js';
import type { ModelConfig } from '../core/model/config.js';
import type { Values } from '../core/tensor/values.js';
import type { SavedModel } from '../core/model/model-file.js';

const CUE_MATRIX = 'segmenter/cues/matrix';

/** The model with a copy of its parser's encoder for a segmenter. The copy also reads turns, at first with no effect. */
export function segmenterFromParser({ config, weights }: SavedModel<ModelConfig>): SavedModel<ModelConfig> {
  const { encoder, pretrained } = config.architecture;
  if (pretrained !== undefined)
    throw new InputError('a segmenter cannot copy a pretrained encoder', { place: 'segmenterFromParser' });
  const kept = [...weights].filter(([name]) => !name.startsWith('segmenter/'));
  const copies = kept.flatMap(([name, values]): [string, Values][] =>
    name.startsWith('parser/') ? [[name.replace('parser', 'segmenter'), values]] : [],
  );
  const copied = new Map([...kept, ...copies]);
  const cues = copied.get(CUE_MATRIX);
  let { features } = encoder;
  if (cues && !features.includes('turns')) {
    const [rows, columns] = cues.dims;
    const newRows = cueWidth(['turns']);
    const data = new (cues.data instanceof Int8Array ? Int8Array : Float32Array)((newRows + rows) * columns);
    data.set(cues.data, newRows * columns);
    copied.set(CUE_MATRIX, { dims: [newRows + rows, columns], data });
    features = ['turns', ...features];
  }
  return {
    config: { ...config, architecture: { ...config.architecture, segmenter: { ...encoder, features } } },
    weights: copied,
  };
}

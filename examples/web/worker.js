import wasmUrl from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import description from 'speechtree/models/default/model.json?url';
import weights from 'speechtree/models/default/weights.safetensors?url';
import { Parser } from 'speechtree/web';

const loading = Parser.load({ model: { description, weights }, wasmUrl });

self.onmessage = async ({ data: text }) => {
  try {
    const parser = await loading;
    const [clean, trees] = await Promise.all([parser.clean(text), parser.format(text, { format: 'pretty' })]);
    self.postMessage({ text, clean, trees });
  } catch (error) {
    self.postMessage({ text, error: error.message });
  }
};

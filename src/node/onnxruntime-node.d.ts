// This version ships no declarations of its own.
declare module 'onnxruntime-node' {
  import * as runtime from 'onnxruntime-common';
  export default runtime;
}

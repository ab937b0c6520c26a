const [speech, clean, trees] = ['speech', 'clean', 'trees'].map((id) => document.getElementById(id));
const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });

worker.onmessage = ({ data }) => {
  // An answer to older text is of no use.
  if (data.text !== speech.value) return;
  clean.textContent = data.error ?? data.clean;
  trees.textContent = data.trees ?? '';
};
speech.oninput = () => worker.postMessage(speech.value);
speech.oninput();

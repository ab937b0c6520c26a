// The page's entry point: a transcript editor that works in the browser.
import { render } from 'preact';
import { onPageKey } from './keys.js';
import { App } from './views/app.js';
import { Workspace } from './workspace.js';

const workspace = new Workspace();
const root = document.getElementById('page') as HTMLElement;
root.replaceChildren();
render(<App workspace={workspace} />, root);

for (const type of ['dragover', 'dragleave', 'drop'] as const)
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    root.classList.toggle('dropping', type === 'dragover');
    if (type === 'drop') void workspace.openFiles([...event.dataTransfer.files]);
  });
addEventListener('keydown', (event) => onPageKey(event, workspace));
addEventListener('beforeunload', (event) => {
  if (workspace.reviews.value.some((review) => review.hasUnsavedDecisions)) event.preventDefault();
});

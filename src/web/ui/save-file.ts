/** Hands the content to the browser as a download. */
export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Some browsers read the content only after the user has chosen where to put it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

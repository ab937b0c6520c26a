import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { PageProps } from './props.js';

export function OpenButton({ workspace, label }: PageProps & { readonly label: string }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const open = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    void workspace.openFiles([...(currentTarget.files ?? [])]);
    // Otherwise the same file could not be chosen twice in a row.
    currentTarget.value = '';
  };
  return (
    <>
      <button type="button" onClick={() => picker.current?.click()}>
        {label}
      </button>
      <input ref={picker} type="file" multiple hidden onChange={open} />
    </>
  );
}

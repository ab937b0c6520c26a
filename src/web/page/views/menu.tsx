import type { ComponentChildren, JSX } from 'preact';

/** A button that opens a popover. The browser closes it on Escape or a click elsewhere. */
export function Menu({
  label,
  isPrimary,
  children,
}: {
  label: string;
  isPrimary?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const id = `${label.toLowerCase()}-menu`;
  const placeUnderButton = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
    const { bottom } = (currentTarget.closest('.toolbar') as HTMLElement).getBoundingClientRect();
    document.getElementById(id)?.style.setProperty('--top', `${bottom}px`);
  };
  return (
    <>
      <button class={isPrimary ? 'primary' : ''} popovertarget={id} onClick={placeUnderButton}>
        {label}
      </button>
      <div id={id} class="menu" popover="auto" role="group" aria-label={label}>
        {children}
      </div>
    </>
  );
}

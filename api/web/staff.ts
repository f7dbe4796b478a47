// The script of /admin/staff.
import { find } from './dom.ts';
import { offerSpying } from './staff/spying.ts';

const form = find<HTMLFormElement>('form');

// Enter presses a form's first button, which is Find. A field with `data-enter` names its own button, or none.
form.addEventListener('keydown', (event) => {
  const buttonId = (event.target as HTMLElement).dataset.enter;
  if (event.key !== 'Enter' || event.isComposing || buttonId === undefined) return;
  event.preventDefault();
  document.getElementById(buttonId)?.click();
});

offerSpying(form);

// The shared worker that runs one pretend network for all of a browser's tabs. With a network per tab, the streams
// would use up the browser's six connections per host, and a hidden tab's timers would be throttled.
import { startNetwork } from './network/network.ts';
import type { Saved } from './network/saved.ts';
import type { Actions } from './network/view.ts';

type Message = ['enter', Saved | undefined] | ['leave'] | [keyof Actions, ...never[]];

const tabs = new Set<MessagePort>();
let isDrawPlanned = false;
/** Only a tab can read the browser's storage, so the network starts with the first tab's message. */
let starting: ReturnType<typeof startNetwork> | undefined;

function draw(): void {
  if (isDrawPlanned) return;
  isDrawPlanned = true;
  setTimeout(async () => {
    const view = (await starting)?.view();
    isDrawPlanned = false;
    for (const tab of tabs) tab.postMessage({ ...view, isOnlyTab: tabs.size === 1 });
  });
}

async function hear(tab: MessagePort, [name, ...values]: Message): Promise<void> {
  if (name === 'enter') {
    tabs.add(tab);
    starting ??= startNetwork(draw, values[0]);
    return starting.then(draw, () => {
      tab.postMessage(undefined);
      close();
    });
  }
  if (name === 'leave') {
    tabs.delete(tab);
    return tabs.size === 0 ? close() : draw();
  }
  const { actions } = (await starting) ?? {};
  actions?.dismissTrouble();
  const acting = (actions?.[name] as ((...values: unknown[]) => unknown) | undefined)?.(...values);
  draw();
  await Promise.resolve(acting).finally(draw);
}

addEventListener('connect', (event) => {
  const [tab] = (event as MessageEvent).ports as [MessagePort];
  tab.onmessage = ({ data }) => hear(tab, data);
});

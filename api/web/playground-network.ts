// The shared worker that runs one pretend network for all of a browser's tabs. With a network per tab, the streams
// would use up the browser's six connections per host, and a hidden tab's timers would be throttled.
import { startNetwork } from './network/network.ts';
import type { Actions } from './network/view.ts';

const tabs = new Set<MessagePort>();
let isDrawPlanned = false;

const starting = startNetwork(draw);

function draw(): void {
  if (isDrawPlanned) return;
  isDrawPlanned = true;
  setTimeout(async () => {
    const view = (await starting).view();
    isDrawPlanned = false;
    for (const tab of tabs) tab.postMessage({ ...view, farewells: tabs.size === 1 ? view.farewells : [] });
  });
}

async function act(tab: MessagePort, [name, ...values]: [keyof Actions | 'leave', ...never[]]): Promise<void> {
  if (name === 'leave') {
    tabs.delete(tab);
    return tabs.size === 0 ? close() : draw();
  }
  const acting = ((await starting).actions[name] as (...values: never[]) => unknown)(...values);
  draw();
  await Promise.resolve(acting).finally(draw);
}

addEventListener('connect', (event) => {
  const [tab] = (event as MessageEvent).ports as [MessagePort];
  tabs.add(tab);
  tab.onmessage = ({ data }) => act(tab, data);
  starting.then(draw, () => {
    tab.postMessage(undefined);
    close();
  });
});

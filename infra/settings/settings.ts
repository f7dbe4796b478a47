import { providerAt } from '../auth/providers.ts';
import { SetupError } from '../errors.ts';
import { authenticationFaults } from './production.ts';
import type { Setting } from './setting.ts';
import { type Mode, SETTINGS, type Settings, type Values } from './table.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** How often the Java backend scans for parties of one. We have no such scan, but deployments still set it. */
const IGNORED_SETTING = 'QUELEA_PARTY_EXPIRY_INTERVAL';

/** Matches the variables that Kubernetes sets for a service whose name starts with `quelea`. */
const FROM_KUBERNETES = /_(SERVICE_HOST|PORT)(_|$)/;

/** Reads all settings, or throws an error that names every bad one. An empty variable counts as not set. */
export function readSettings(env: Environment, mode: Mode): Settings {
  const faults: string[] = [];
  const read = ({ name, value, example, whenUnset, isSecret }: Setting<unknown>) => {
    const given = env[name]?.trim() || (whenUnset ? undefined : example);
    if (given === undefined) return undefined;
    const { data, error } = value.safeParse(given);
    const shown = isSecret ? '' : `, not ${JSON.stringify(given)}`;
    if (error) faults.push(`${name} must be ${error.issues[0]?.message}${shown}. For example: ${name}=${example}`);
    return data;
  };
  const values = Object.fromEntries(Object.entries(SETTINGS).map(([key, setting]) => [key, read(setting)])) as Values;
  const provider = values.provider ?? (values.issuer ? providerAt(values.issuer) : 'other');
  const settings = { ...values, mode, provider, publicMaxSize: Math.max(values.publicMaxSize, values.maxSize) };

  if (faults.length === 0 && mode === 'serve') faults.push(...authenticationFaults(settings));
  if (faults.length > 0) throw new SetupError(faults.join('\n'));
  return settings;
}

/** Variables that look like Quelea settings but are unknown: probably typing errors. */
export function unknownSettings(env: Environment): string[] {
  const known = new Set([IGNORED_SETTING, ...Object.values(SETTINGS).map(({ name }) => name)]);
  const looksLikeOurs = (name: string) => (/^QUELEA_/i.test(name) || known.has(name)) && !FROM_KUBERNETES.test(name);
  return Object.keys(env).filter((name) => !known.has(name) && looksLikeOurs(name.trim()));
}

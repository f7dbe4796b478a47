import assert from 'node:assert';
import { parse } from 'yaml';
import { readAsset } from '../infra/assets.ts';
import type { Scope } from '../infra/auth/scopes.ts';
import type { operations } from '../infra/protocol.gen.ts';

export type OperationId = keyof operations;

interface Schema {
  $ref?: string;
  format?: string;
  'x-since'?: string;
  items?: Schema;
  properties?: Record<string, Schema>;
}

interface Parameter {
  $ref?: string;
  name: string;
  schema: Schema;
}

interface OperationObject {
  operationId: OperationId;
  /** One of these scopes is needed. */
  'x-scope'?: Scope | Scope[];
  security?: unknown[];
  parameters?: Parameter[];
  requestBody?: { content: { 'application/json': { schema: Schema } } };
}

interface Document {
  paths: Record<string, Record<string, OperationObject>>;
  components: Record<string, Record<string, object>>;
}

export const HEALTH_PATH = /^\/health(\/(liveness|readiness))?$/;

export const DOCUMENT_YAML = readAsset('api/openapi.yaml');

const document: Document = parse(DOCUMENT_YAML);

/** The OpenAPI document. Each caller gets a copy, since the validator rewrites what it is given. */
export const copyOfDocument = (): Document => structuredClone(document);

function resolved<Node extends { $ref?: string }>(node: Node): Node {
  const [, , kind = '', name = ''] = node.$ref?.split('/') ?? [];
  return (document.components[kind]?.[name] as Node | undefined) ?? node;
}

/** Gives a function that puts all ids in a valid value into lower case, unless the schema has none. */
function idLowerer(node: Schema): ((value: never) => unknown) | undefined {
  const { format, items, properties = {} } = resolved(node);
  if (format === 'uuid') return (id: string) => id.toLowerCase();
  const lowerItem = items && idLowerer(items);
  if (lowerItem) return (list: never[]) => Object.assign(list, list.map(lowerItem));
  const fields = Object.entries(properties).flatMap(([name, schema]) => {
    const lower = idLowerer(schema);
    return lower ? [{ name, lower }] : [];
  });
  if (fields.length === 0) return undefined;
  return (object: Record<string, unknown>) => {
    for (const { name, lower } of fields) if (object[name]) object[name] = lower(object[name] as never);
    return object;
  };
}

function describe({ operationId, 'x-scope': scope, security, parameters = [], requestBody }: OperationObject) {
  assert(scope || security?.length === 0, `the operation ${operationId} names no x-scope`);
  const body = resolved(requestBody?.content['application/json'].schema ?? {});
  const properties = Object.fromEntries(parameters.map(resolved).map(({ name, schema }) => [name, schema]));
  const fields = Object.entries(body.properties ?? {}).map(([name, schema]) => ({
    name,
    isLater: 'x-since' in resolved(schema),
  }));
  const [lowerParams, lowerBody] = [idLowerer({ properties }), idLowerer(body)];
  return {
    scopes: [scope ?? []].flat(),
    /**
     * What a body asks for, without the fields that we ignore. A field that a later release added counts only where it
     * is given, or the Idempotency-Keys that earlier releases stored would no longer match their requests.
     */
    essenceOf: (given: Record<string, unknown> = {}) =>
      fields.flatMap(({ name, isLater }) =>
        !isLater ? [given[name]] : given[name] == null ? [] : [{ [name]: given[name] }],
      ),
    /** Ids come in either letter case. After this they are in lower case. */
    lowerIds(params: object, given: object | undefined): void {
      lowerParams?.(params as never);
      if (given) lowerBody?.(given as never);
    },
  };
}

export const OPERATIONS = new Map(
  Object.values(document.paths).flatMap((methods) =>
    Object.values(methods).map((operation) => [operation.operationId, describe(operation)]),
  ),
);

export interface Match {
  readonly openApiRoute: string;
  readonly pathParams: Record<string, string>;
  readonly schema: { readonly operationId: OperationId };
}

/** The operation that the validator matched. A request that was refused before validation has none. */
export const matchOf = (req: object): Match | undefined => (req as { openapi?: Match }).openapi;

function* patternsIn(node: unknown): Generator<[pattern: string, meaning: string]> {
  if (typeof node !== 'object' || node === null) return;
  if ('pattern' in node && 'description' in node) yield [String(node.pattern), String(node.description)];
  for (const child of Object.values(node)) yield* patternsIn(child);
}

/** What each of the document's patterns asks for, in words. */
export const PATTERN_MEANINGS: ReadonlyMap<string, string> = new Map(patternsIn(document));

import { parse } from 'yaml';
import { readAsset } from '../infra/assets.ts';
import type { operations } from '../infra/protocol.gen.ts';

export type OperationId = keyof operations;

interface OperationObject {
  operationId: OperationId;
  requestBody?: { content: { 'application/json': { schema: { $ref: string } } } };
}

interface Document {
  paths: Record<string, Record<string, OperationObject>>;
  components: { schemas: Record<string, { properties?: object }> };
}

export const DOCUMENT_YAML = readAsset('api/openapi.yaml');

const document: Document = parse(DOCUMENT_YAML);

/** The OpenAPI document. Each caller gets a copy, since the validator rewrites what it is given. */
export const copyOfDocument = (): Document => structuredClone(document);

function fieldsOf({ requestBody }: OperationObject): string[] {
  const name = requestBody?.content['application/json'].schema.$ref.split('/').at(-1);
  return Object.keys(document.components.schemas[name ?? '']?.properties ?? {});
}

/** Each operation, with the fields that its body has. */
export const OPERATIONS = new Map(
  Object.values(document.paths).flatMap((methods) =>
    Object.values(methods).map((operation) => [operation.operationId, fieldsOf(operation)]),
  ),
);

export interface Match {
  readonly openApiRoute: string;
  readonly pathParams: Record<string, string>;
  readonly schema: { readonly operationId: OperationId };
}

/** The operation that the validator took a request for. One that was turned away before that has none. */
export const matchOf = (req: object): Match | undefined => (req as { openapi?: Match }).openapi;

function* patternsIn(node: unknown): Generator<[pattern: string, meaning: string]> {
  if (typeof node !== 'object' || node === null) return;
  if ('pattern' in node && 'description' in node) yield [String(node.pattern), String(node.description)];
  for (const child of Object.values(node)) yield* patternsIn(child);
}

/** What each of the document's patterns asks for, in words. */
export const PATTERN_MEANINGS: ReadonlyMap<string, string> = new Map(patternsIn(document));

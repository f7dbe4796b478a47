/** A proxy from its first sign of life to its death. Should it come back, that is another life with another timer. */
export interface ProxyLife {
  readonly proxyId: string;
  readonly bornUs: number;
  readonly seenUs: number;
}

/** A proxy from its first heartbeat or report to its death. If it comes back, that is a new life with a new timer. */
export interface ProxyLife {
  readonly proxyId: string;
  readonly bornUs: number;
  readonly seenUs: number;
}

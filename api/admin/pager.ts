import type { Request } from 'express';
import { z } from 'zod';
import { PAGE_SIZE } from '../../actors/queries/arenas.ts';

const offset = z.coerce.number().int().min(0).max(1e6).catch(0);

/** For a list whose first shown row is in this query parameter. `linksFor` gives what the template `pager` draws. */
export function pagerOf(req: Request, parameter: string) {
  const from = offset.parse(req.query[parameter] ?? 0);
  const urlFrom = (first: number) =>
    `?${new URLSearchParams({ ...(req.query as Record<string, string>), [parameter]: `${first}` })}`;
  return {
    from,
    linksFor: (total: number) => ({
      total,
      first: from + 1,
      last: Math.min(from + PAGE_SIZE, total),
      previous: from > 0 && urlFrom(Math.max(Math.min(from, total) - PAGE_SIZE, 0)),
      next: from + PAGE_SIZE < total && urlFrom(from + PAGE_SIZE),
    }),
  };
}

import { z } from 'zod';
import { KINDS, STATES, transfer } from '../transfer/transfer.ts';

const text = z.string().max(300);
const time = z.union([z.iso.datetime({ offset: true }), z.iso.date()], 'must be an ISO date, or a time with its zone');

export const SORT_KEYS = ['createdAt', 'sentAt', 'state', 'token', 'amount', 'fromChain', 'toChain'] as const;
const HISTORY_TABS = ['swapping', 'thirdParty'] as const;
export const LONGEST_NOTE = 2000;

export const historyFilter = z.object({
  /** Part of a symbol, hash, address or note. */
  search: text.optional(),
  state: z.enum(STATES).optional(),
  /** Only those that this account sent. */
  account: text.optional(),
  /** The source or the destination. */
  chain: text.optional(),
  protocol: text.optional(),
  /** On the time sent, both included. A date alone is that whole day in UTC. */
  since: time.optional(),
  until: time.optional(),
  kind: z.enum(KINDS).default('transfer'),
  /** `thirdParty`: the exchange and the public providers. `swapping`: the operator's router, and what has no protocol. */
  tab: z.enum(HISTORY_TABS).optional(),
  /** Imported rows that are no bridge are hidden without this, unless `state` is `unrecognised`. */
  includeUnrecognised: z.boolean().default(false),
});
export type HistoryFilter = z.output<typeof historyFilter>;

export const historyMethods = {
  'transfers.list': {
    input: historyFilter.extend({
      sort: z.enum(SORT_KEYS).default('createdAt'),
      descending: z.boolean().default(true),
      limit: z.number().int().min(1).max(10_000).default(50),
      offset: z.number().int().min(0).default(0),
      /** Without it `total` is null, and `transfers.total` can be asked later. */
      count: z.boolean().default(true),
    }),
    output: z.object({ transfers: z.array(transfer), total: z.number().nullable() }),
  },
  'transfers.total': { input: historyFilter, output: z.object({ total: z.number() }) },
  /** Null or blank text removes the note. */
  'transfers.annotate': {
    input: z.object({ id: text, text: z.string().max(LONGEST_NOTE).nullable() }),
    output: transfer,
  },
  /** What occurs in the stored records, most used first, up to 500 of each. */
  'transfers.facets': {
    input: z.object({}),
    output: z.object({ accounts: z.array(z.string()), chains: z.array(z.string()), protocols: z.array(z.string()) }),
  },
} as const;

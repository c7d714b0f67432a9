import { z } from 'zod';
import { historyFilter } from './history.ts';

export const EXPORT_FORMATS = ['csv', 'json', 'koinly', 'cointracker', 'rotki'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export function isTaxFormat(format: ExportFormat): boolean {
  return format !== 'csv' && format !== 'json';
}

/** Records, by what became of them. Our own formats write every one whole. */
const exportTally = z.object({
  whole: z.number(),
  /** The funds left and no received amount is known, so only the send is written. */
  sendOnly: z.number(),
  /** Left out: the refund's amount is not recorded. */
  refunded: z.number(),
  /** Left out: nothing has left the source. */
  unsent: z.number(),
  /** Left out: a pool transaction, say, or one with no bridge in it. */
  noTransfer: z.number(),
  /** Left out: it is not confirmed, its amount or time is not known, or the format cannot write it. */
  unknown: z.number(),
});
export type ExportTally = z.infer<typeof exportTally>;

const job = z.object({ id: z.string().max(100) });

/** The caller pulls the file piece by piece, so it sets the pace and nothing piles up in the engine. */
export const exportMethods = {
  'export.start': {
    input: z.object({
      format: z.enum(EXPORT_FORMATS),
      /** Default: every stored record, of every kind. */
      filter: historyFilter.optional(),
    }),
    output: job.extend({ total: z.number() }),
  },
  'export.next': {
    input: job,
    output: z.object({ text: z.string(), done: z.boolean(), read: z.number(), tally: exportTally }),
  },
  'export.cancel': { input: job, output: z.object({}) },
} as const;

import { z } from 'zod';
import { checkShape } from '../../../shared/shape.ts';
import { sameAddress } from '../../../shared/token.ts';
import type { Chains } from '../../families/chains.ts';
import type { Service } from '../service.ts';
import { chainId, text, withQuery } from './api.ts';

const SUBJECT = 'a history';
const PAGE_SIZE = 100;
const MOST_PAGES = 100;
const MAX_BYTES = 8 * 1024 * 1024;

const page = z.object({
  data: z.array(z.unknown()),
  hasNext: z.boolean().optional(),
  next: z.string().max(2000).nullish(),
});
const row = z.object({ fromAddress: text, sending: z.object({ chainId, txHash: text }) });

/** LI.FI also lists what an address received, and chains that the profile does not have. */
function sentBy(chains: Chains, address: string, listed: unknown): { chain: string; hash: string }[] {
  const { data } = checkShape(row, listed);
  if (!data || !sameAddress(data.fromAddress, address) || !chains.canRead(data.sending.chainId)) return [];
  const chain = chains.get(data.sending.chainId);
  const hash = chains.family(chain).checkHash(data.sending.txHash);
  return hash ? [{ chain: chain.id, hash }] : [];
}

export function lifiHistory(chains: Chains, service: Service, base: string) {
  // Only the second version of this call has pages.
  const url = `${base.replace(/\/v1\/?$/, '')}/v2/analytics/transfers`;
  return async function* (address: string, since: number, signal: AbortSignal) {
    // Left out, these two would mean finished transfers of the last 30 days.
    const query = { status: 'ALL', fromTimestamp: `${Math.max(1, Math.floor(since / 1000))}` };
    const cursors: string[] = [];
    while (cursors.length < MOST_PAGES) {
      const next = cursors.at(-1);
      const path = withQuery(url, { wallet: address, ...query, limit: `${PAGE_SIZE}`, ...(next && { next }) });
      const answer = await service.require({ subject: SUBJECT, path, schema: page, maxBytes: MAX_BYTES, signal });
      yield answer.data.flatMap((listed) => sentBy(chains, address, listed));
      if (!answer.hasNext) return;
      if (!answer.next || cursors.includes(answer.next)) throw service.badAnswer(SUBJECT, 'its pages do not advance');
      cursors.push(answer.next);
    }
    throw service.badAnswer(SUBJECT, `it has more than ${MOST_PAGES} pages, so search a shorter time`);
  };
}

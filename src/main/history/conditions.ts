import type { HistoryFilter } from '../../shared/api/history.ts';
import { addressKey } from '../../shared/token.ts';
import { searchable } from '../store/search-index.ts';

/** Without a `kind` it takes every kind. */
export type Filter = { [Key in keyof HistoryFilter]?: HistoryFilter[Key] | undefined };

/** SQL about a transfer `t` and its group `g`, with the values to bind. */
export interface Condition {
  text: string;
  values: (string | number | Uint8Array)[];
}

export const WITH_GROUP = 'CROSS JOIN transfer_groups g ON g.id = t.group_id';

const DAY_MS = 86_400_000;
const TABS = { swapping: "g.protocol IN ('', 'router')", thirdParty: "g.protocol NOT IN ('', 'router')" };

export function where(text: string, ...values: Condition['values']): Condition {
  return { text, values };
}

export function all(...conditions: (Condition | false | '' | undefined)[]): Condition {
  const given = conditions.filter((condition) => typeof condition === 'object');
  return { text: given.map(({ text }) => text).join(' AND ') || '1', values: given.flatMap(({ values }) => values) };
}

/** Everything in a filter but its dates and its search. */
export function inGroups({ kind, state, account, chain, protocol, tab, includeUnrecognised }: Filter): Condition {
  return all(
    where('g.size > 0'),
    kind && where('g.kind = ?', kind),
    state && where('g.state = ?', state),
    account && where('g.sender = ?', addressKey(account.trim())),
    chain && where('? IN (g.source_chain, g.destination_chain)', chain),
    protocol && where('g.protocol = ?', protocol),
    tab && where(TABS[tab]),
    !includeUnrecognised && state !== 'unrecognised' && where('NOT g.hidden'),
  );
}

/** The first and last millisecond of a filter's dates, if it has any. */
export function periodOf({ since, until }: Filter): [number, number] | undefined {
  if (!since && !until) return undefined;
  const last = until ? Date.parse(until) + (until.includes('T') ? 0 : DAY_MS - 1) : Number.MAX_SAFE_INTEGER;
  return [since ? Date.parse(since) : Number.MIN_SAFE_INTEGER, last];
}

export function inPeriod(filter: Filter): Condition | undefined {
  const period = periodOf(filter);
  return period && where('t.started_at BETWEEN ? AND ?', ...period);
}

export function searchOf({ search = '' }: Filter): string {
  return searchable(search.trim());
}

/** A symbol or the sender, which the whole group shares. */
export function inGroupText(search: string): Condition {
  return where('instr(g.words, ?)', search);
}

/** By a subquery, so that `t` can be an index's entry. Naming `g` has the row read only once its group fits. */
export function inOwnText(search: string): Condition {
  return where(
    '(SELECT instr(search_text, ?) FROM transfers NOT INDEXED WHERE seq = t.seq AND group_id = g.id)',
    search,
  );
}

/** What the index `transfers_worded` answers alone. Undefined for a search that lines of hex can hold. */
export function inWordedText(search: string): Condition | undefined {
  if (!/[^\da-fx\n]/.test(search)) return undefined;
  return where("t.search_text GLOB '*[^0-9a-fx\n]*' AND instr(t.search_text, ?)", search);
}

/** One byte for each `seq`: an index's entry is tested with no look-up, and no set has to be built. */
export function among(transfers: number[]): Condition {
  const marks = new Uint8Array(transfers.reduce((last, seq) => Math.max(last, seq), 1));
  for (const seq of transfers) marks[seq - 1] = 1;
  return where("substr(?, t.seq, 1) = x'01'", marks);
}

export function hasText(search: string): Condition | undefined {
  return search ? where(`(${inGroupText(search).text} OR ${inOwnText(search).text})`, search, search) : undefined;
}

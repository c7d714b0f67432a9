import type { SORT_KEYS } from '../../shared/api/history.ts';
import type { Sql } from '../store/statements.ts';
import { all, type Condition, type Filter, inPeriod, periodOf, WITH_GROUP, where } from './conditions.ts';

export interface Order {
  sort: (typeof SORT_KEYS)[number];
  descending: boolean;
}

export interface Slice {
  limit: number;
  offset: number;
}

const SHORT_PERIOD_ROWS = 10_000;
const KEYS = { created: 'created_at', started: 'started_at', amount: 'amount_order' };

/** A sort by a column of the group orders the transfers that tie by their time. */
const SORTS: Record<Order['sort'], { key: keyof typeof KEYS; groupColumn?: string }> = {
  createdAt: { key: 'created' },
  sentAt: { key: 'started' },
  amount: { key: 'amount' },
  state: { key: 'started', groupColumn: 'g.state' },
  token: { key: 'started', groupColumn: 'g.symbol' },
  fromChain: { key: 'started', groupColumn: 'g.source_chain' },
  toChain: { key: 'started', groupColumn: 'g.destination_chain' },
};

/**
 * The ways to read a period's transfers in one order. Each answers their `seq`, and names its index, because SQLite
 * cannot know which values are rare. `walk` and `merge` order by the key alone, and so take one of `runs` at a time.
 */
export function ordering(sql: Sql, filter: Filter, { sort, descending }: Order) {
  const { key, groupColumn } = SORTS[sort];
  const column = KEYS[key];
  const direction = descending ? 'DESC' : 'ASC';
  const byKey = `t.${column} ${direction}, t.seq ${direction}`;
  const period = periodOf(filter);
  const dated = inPeriod(filter);

  /** Nothing is recorded before it is sent, nor more than `lag` after, so a period bounds that time too. */
  const createdWithin = (lag: string) =>
    key === 'created' && period && where(`t.created_at BETWEEN ? AND ? + ${lag}`, ...period);

  /** Then it is quicker to sort the period's rows than to look for them among the amounts. */
  function isPeriodShort(): boolean {
    const beyond = `SELECT 1 FROM transfers WHERE started_at BETWEEN ? AND ? LIMIT 1 OFFSET ${SHORT_PERIOD_ROWS}`;
    return period !== undefined && sql(beyond).get(period) === undefined;
  }

  const groupedIndex = () => `transfers_grouped_by_${key === 'amount' && isPeriodShort() ? 'started' : key}`;

  function read(from: Condition, condition: Condition, order: string, { limit, offset }: Slice): number[] {
    // A bound LIMIT would have SQLite prepare the statement again at each run.
    const query = `SELECT t.seq FROM ${from.text} WHERE ${condition.text} ORDER BY ${order} LIMIT +? OFFSET +?`;
    return sql(query).pluck().all(from.values, condition.values, limit, offset) as number[];
  }

  return {
    hasRuns: groupColumn !== undefined,
    isByTimeSent: key === 'started',

    /** The first part of the history's time, in this order by the time sent. */
    firstPart(share: number): Condition {
      const ends = 'SELECT (SELECT min(started_at) FROM transfers), (SELECT max(started_at) FROM transfers)';
      const [earliest, latest] = sql(ends).raw().get() as [number, number];
      const span = (latest - earliest) * share;
      return descending ? where('t.started_at >= ?', latest - span) : where('t.started_at <= ?', earliest + span);
    },

    /** The groups in order, split where the sorted column changes. */
    *runs(groups: Condition): Generator<Condition> {
      if (!groupColumn) return yield groups;
      for (let rest = groups; ; ) {
        const next = `SELECT ${groupColumn} FROM transfer_groups g WHERE ${rest.text} ORDER BY 1 ${direction} LIMIT 1`;
        const value = sql(next).pluck().get(rest.values) as string | undefined;
        if (value === undefined) return;
        yield all(groups, where(`${groupColumn} = ?`, value));
        rest = all(groups, where(`${groupColumn} ${descending ? '<' : '>'} ?`, value));
      }
    },

    /** Along the index of all transfers, for at most `steps` entries. Quick when many match. */
    walk(condition: Condition, slice: Slice, steps = -1): number[] {
      const range = all(key === 'started' && dated, createdWithin('(SELECT max(lag) FROM transfer_groups)'));
      const entries = `SELECT t.seq, t.group_id, t.started_at, t.${column} AS sort_key
        FROM transfers t INDEXED BY transfers_by_${key} WHERE ${range.text} ORDER BY ${byKey} LIMIT +?`;
      const { text, values } = all(key !== 'started' && dated, condition);
      // The entries come in order, and the cross join keeps that. A second ORDER BY could read them all first.
      const query = `SELECT t.seq FROM (${entries}) t ${WITH_GROUP} WHERE ${text} LIMIT +? OFFSET +?`;
      return sql(query).pluck().all(range.values, steps, values, slice.limit, slice.offset) as number[];
    },

    /** The head of each matching group's own index. Quick when few groups match, however large they are. */
    merge(condition: Condition, slice: Slice, index = groupedIndex()): number[] {
      const from = `transfer_groups g CROSS JOIN transfers t INDEXED BY ${index} ON t.group_id = g.id`;
      return read(where(from), all(condition, dated, createdWithin('g.lag')), byKey, slice);
    },

    /** Looks up each of `candidates`, and sorts those that match. */
    gather(candidates: number[], condition: Condition, slice: Slice): number[] {
      const from = `json_each(?) c CROSS JOIN transfers t INDEXED BY transfers_sort_keys ON t.seq = c.value ${WITH_GROUP}`;
      const order = groupColumn ? `${groupColumn} ${direction}, ${byKey}` : byKey;
      return read(where(from, JSON.stringify([...new Set(candidates)])), all(condition, dated), order, slice);
    },
  };
}

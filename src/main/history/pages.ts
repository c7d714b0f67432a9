import { candidateQuery } from '../store/search-index.ts';
import type { Sql } from '../store/statements.ts';
import {
  all,
  among,
  type Condition,
  type Filter,
  hasText,
  inGroups,
  inGroupText,
  inOwnText,
  inPeriod,
  inWordedText,
  searchOf,
} from './conditions.ts';
import { type Order, ordering, type Slice } from './ordering.ts';
import { countIn } from './totals.ts';

/** Where one way of reading gives way to the next. They decide how long a page takes, never what is on it. */
const THRESHOLDS = {
  /** How many entries of an order's index are tried before anything else. A search has to read each one's row. */
  firstSteps: { filter: 5000, search: 2500 },
  /** Up to this many rows, it is quicker to look each up than to meet them along an order's index. */
  mostGathered: 5000,
  /** With more candidates than this, matches are met sooner than they are listed. */
  mostListed: { unworded: 100_000, worded: 500 },
};

/** `transfers_worded` is by the time sent. Another order reads all of its groups' entries, so they must be few. */
const MOST_RESORTED = 100_000;
/** A merge reads each group up to its first match that is too late. Trying a short time first cuts that off. */
const FIRST_SHARE = 1 / 24;

/** Null if there are more than `most`, or the search is too short for the index. */
function candidatesFor(sql: Sql, search: string, most: number): number[] | null {
  const query = candidateQuery(search);
  if (!query) return null;
  // One text crosses into JavaScript several times quicker than a row for each.
  const list = sql(`SELECT json_group_array(rowid) FROM (${query.text} LIMIT +?)`).pluck();
  const found = JSON.parse(list.get(query.match, most + 1) as string) as number[];
  return found.length > most ? null : found;
}

/** The `seq` of each transfer on a page. docs/architecture.md says why the size of the history matters little. */
export function findPage(
  sql: Sql,
  filter: Filter,
  { limit, offset, ...order }: Order & Slice,
  { firstSteps, mostGathered, mostListed } = THRESHOLDS,
): number[] {
  const reader = ordering(sql, filter, order);
  const [groups, period, search] = [inGroups(filter), inPeriod(filter), searchOf(filter)];

  /** `read` takes a slice of one run. */
  function acrossRuns(
    within: Condition,
    slice: Slice,
    read = (run: Condition, rest: Slice) => reader.merge(run, rest),
  ) {
    const page: number[] = [];
    let toSkip = slice.offset;
    for (const run of reader.runs(within)) {
      const found = read(run, { limit: slice.limit - page.length, offset: toSkip });
      for (const seq of found) page.push(seq);
      if (page.length === slice.limit || !reader.hasRuns) break;
      toSkip = found.length > 0 || toSkip === 0 ? 0 : toSkip - countIn(sql, run, period);
    }
    return page;
  }

  function mergeWorded(condition: Condition, slice: Slice): number[] {
    const merge = (part?: Condition) => reader.merge(all(part, condition), slice, 'transfers_worded');
    const first = reader.isByTimeSent ? merge(reader.firstPart(FIRST_SHARE)) : [];
    return first.length === slice.limit ? first : merge();
  }

  /** The first `count` transfers whose own text matches. Candidates are put in order before any row is read. */
  function firstByOwnText(count: number): number[] {
    const matches = inOwnText(search);
    const head = { limit: count, offset: 0 };
    const worded = (reader.isByTimeSent || countIn(sql, groups) <= MOST_RESORTED) && inWordedText(search);
    const candidates = candidatesFor(sql, search, mostListed[worded ? 'worded' : 'unworded']);
    if (!candidates) {
      if (worded) return acrossRuns(groups, head, (run, rest) => mergeWorded(all(run, worded), rest));
      return acrossRuns(groups, head, (run, rest) =>
        countIn(sql, run) > mostGathered ? reader.walk(all(run, matches), rest) : reader.merge(all(run, matches), rest),
      );
    }
    if (candidates.length <= 2 * count) return candidates;
    const marked = candidates.length > mostGathered && among(candidates);
    // Where most of the history fits the filter, one index is quicker to follow than all of its groups'.
    const isWide = marked && !reader.hasRuns && 2 * countIn(sql, groups) > countIn(sql, all());
    // Some candidates hold the trigrams apart, and do not match.
    for (let tried = 2 * count; ; tried *= 8) {
      const slice = { limit: tried, offset: 0 };
      const first = marked
        ? acrossRuns(groups, slice, (run, rest) => reader[isWide ? 'walk' : 'merge'](all(run, marked), rest))
        : reader.gather(candidates, groups, slice);
      const found = reader.gather(first, matches, head);
      if (found.length === count || first.length < tried) return found;
    }
  }

  const [firstRun] = reader.runs(groups);
  if (!firstRun) return [];
  const steps = firstSteps[search ? 'search' : 'filter'] + 2 * (offset + limit);
  const nearby = reader.walk(all(firstRun, hasText(search)), { limit, offset }, steps);
  if (nearby.length === limit) return nearby;
  if (!search) return acrossRuns(groups, { limit, offset });

  const byGroup = acrossRuns(all(groups, inGroupText(search)), { limit: offset + limit, offset: 0 });
  const byOwnText = firstByOwnText(offset + limit);
  return reader.gather([...byGroup, ...byOwnText], all(groups, hasText(search)), { limit, offset });
}

import type { Input, Output } from '../../src/shared/api/contract.ts';
import { SORT_KEYS } from '../../src/shared/api/history.ts';
import { type Answer, CALL_PATH } from '../../src/shared/api/wire.ts';
import type { Case } from '../rig/bench.ts';
import { BIG_PROFILE, bigHistory, bigRows } from '../rig/big-history.ts';
import { HISTORY_FILTERS } from '../rig/history-queries.ts';
import { serveCommand, startServer } from '../rig/history-server.ts';
import { figure, percentile } from '../rig/report.ts';

const FEW_ROWS = 10_000;
const PAGE = 25;
const RUNS = 5;
const ORDERS = SORT_KEYS.flatMap((sort) => [true, false].map((descending) => ({ sort, descending })));
const PAGES = ORDERS.flatMap((order) => [0, PAGE].map((offset) => ({ ...order, offset, limit: PAGE, count: false })));

function kindOf(name: string): string {
  if (name.endsWith('hex digits')) return 'search within hashes';
  return name.startsWith('Search') ? 'search' : 'sort or filter';
}

async function timePage(url: string, query: Input<'transfers.list'>) {
  const since = performance.now();
  const response = await fetch(`${url}${CALL_PATH}transfers.list`, { method: 'POST', body: JSON.stringify(query) });
  const answer = (await response.json()) as Answer;
  const ms = performance.now() - since;
  if (!answer.ok) throw new Error(answer.error.message);
  return { ms, found: (answer.value as Output<'transfers.list'>).transfers.length };
}

/** The two sizes take turns, so that both meet the same noise. */
async function compare(servers: { few: string; many: string }, query: Input<'transfers.list'>) {
  const [few, many] = [[] as number[], [] as number[]];
  let found = 0;
  for (let run = 0; run < RUNS; run++) {
    few.push((await timePage(servers.few, query)).ms);
    const page = await timePage(servers.many, query);
    many.push(page.ms);
    found = page.found;
  }
  return { query, found, few: percentile(few, 50), many: percentile(many, 50) };
}

export const historyPages: Case = async (bench) => {
  await using scope = new AsyncDisposableStack();
  const [fewFile, manyFile] = [await bigHistory(bench, FEW_ROWS), await bigHistory(bench, bigRows())];
  const serve = (file: string) => startServer(scope, [...serveCommand(scope, BIG_PROFILE, file), '--offline']);
  const servers = { few: await serve(fewFile), many: await serve(manyFile) };
  for (const page of PAGES) await compare(servers, page);

  const worst = [];
  const problems: string[] = [];
  for (const [name, filter] of Object.entries(HISTORY_FILTERS)) {
    const pages = [];
    for (const page of PAGES) pages.push(await compare(servers, { ...filter, ...page }));
    const isEmpty = pages.every(({ found }) => found === 0);
    if (isEmpty !== /none has|no match/.test(name)) problems.push(`"${name}" found ${isEmpty ? 'nothing' : 'rows'}.`);
    worst.push({ name, ...pages.reduce((a, b) => (b.many / b.few > a.many / a.few ? b : a)) });
  }

  const rows = worst.map(({ name, query, few, many }) => ({
    Filter: name,
    'Worst page': `${query.sort} ${query.descending ? 'down' : 'up'}, ${query.offset ? 'next' : 'first'}`,
    [`${figure(FEW_ROWS)} rows, ms`]: few,
    [`${figure(bigRows())} rows, ms`]: many,
    Ratio: many / few,
  }));
  const targets = [...Map.groupBy(worst, ({ name }) => kindOf(name))].map(([kind, results]) => {
    const { many, few } = results.reduce((a, b) => (b.many / b.few > a.many / a.few ? b : a));
    return { name: `Worst page of a ${kind}, to ${figure(FEW_ROWS)} rows`, measured: many, against: few, limit: 3 };
  });
  const notes = [
    `Pages of ${PAGE} through the web host, without the total. Each filter is asked for two pages in ${ORDERS.length} orders, ${RUNS} times; a row shows the page whose medians differ most.`,
  ];
  return { title: `History pages with ${figure(bigRows())} rows`, rows, targets, problems, notes };
};

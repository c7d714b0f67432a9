import { expect, onTestFinished, test, vi } from 'vitest';
import { changeDetector } from '../../../src/renderer/engine/changes.ts';
import { throttle } from '../../../src/renderer/engine/throttle.ts';
import { hasJustMoved, lifeOf, withNews } from '../../../src/renderer/shell/toast-queue.ts';
import type { Transfer } from '../../../src/shared/transfer/transfer.ts';
import { aTransfer } from './transfers.ts';

test('a record moves when its state or action changes, not when it gains a detail', () => {
  const detect = changeDetector();
  expect(detect([aTransfer()])).toEqual({ unseen: true, moved: [aTransfer()] });
  expect(detect([aTransfer({ note: 'More.' })])).toEqual({ unseen: false, moved: [] });
  expect(detect([aTransfer({ action: 'register' })]).moved).toHaveLength(1);
});

test('a storm of calls runs once a second, and the last is never lost', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const action = vi.fn();
  const run = throttle(action, 1000);
  for (let call = 0; call < 250; call += 1) {
    run();
    vi.advanceTimersByTime(10);
  }
  expect(action).toHaveBeenCalledTimes(3);
  vi.runAllTimers();
  expect(action).toHaveBeenCalledTimes(4);
});

test('only an end or a call for the user makes a toast, and a burst makes one summary', () => {
  const arrived = (id: string) => aTransfer({ id, state: 'arrived' });
  expect(withNews([], [aTransfer(), aTransfer({ kind: 'approval', state: 'completed' })])).toEqual([]);
  const few = withNews(withNews([], [aTransfer({ id: 'a', action: 'redeem' })]), [arrived('a'), arrived('b')]);
  expect(few.map(({ key }) => key)).toEqual(['a', 'b']);
  const burst = withNews(few, [arrived('c'), aTransfer({ id: 'd', action: 'redeem' })]);
  expect(withNews(burst, [arrived('e')])).toEqual([{ kind: 'summary', key: 'summary', count: 5, needUser: 1 }]);
});

test('an imported record makes no toast, and one that moved long ago is no news', () => {
  const imported = [{ state: 'arrived' }, { action: 'redeem' }, { kind: 'pool', state: 'completed' }] as const;
  expect(
    withNews(
      [],
      imported.map((facts) => aTransfer({ ...facts, imported: true })),
    ),
  ).toEqual([]);
  const movedAgo = (ms: number) => aTransfer({ updatedAt: new Date(Date.now() - ms).toISOString() });
  expect([movedAgo(0), movedAgo(120_000)].map(hasJustMoved)).toEqual([true, false]);
});

test('a row that was sent long before it was stored makes no toast, unless its claim falls due later', () => {
  const later = '2026-01-01T02:00:00.000Z';
  const merged = { createdAt: later, updatedAt: later };
  const isTold = (facts: Partial<Transfer>) => withNews([], [aTransfer(facts)]).length === 1;
  expect(isTold({ ...merged, state: 'arrived' })).toBe(false);
  expect(isTold({ ...merged, state: 'claimable', action: 'claim' })).toBe(false);
  expect(isTold({ kind: 'pool', state: 'completed', updatedAt: later })).toBe(false);
  expect(isTold({ state: 'arrived', updatedAt: later }), 'a slow transfer of our own').toBe(true);
  expect(isTold({ kind: 'pool', state: 'completed' })).toBe(true);
  expect(isTold({ ...merged, state: 'claimable', action: 'claim', updatedAt: '2026-01-08T00:00:00.000Z' })).toBe(true);
});

test('a toast of trouble lasts two minutes, or until its record moves on', () => {
  const facts = [{ state: 'failed' }, { action: 'redeem' }, { state: 'arrived' }] as const;
  const toasts = withNews(
    [],
    facts.map((fact, id) => aTransfer({ ...fact, id: `${id}` })),
  );
  expect(toasts.map(lifeOf)).toEqual([120_000, 120_000, 5000]);
  expect(withNews(toasts, [aTransfer({ id: '0', state: 'routing' })]).map(({ key }) => key)).toEqual(['1', '2']);
});

import { expect, onTestFinished, test, vi } from 'vitest';
import { changeDetector } from '../../../src/renderer/engine/changes.ts';
import { throttle } from '../../../src/renderer/engine/throttle.ts';
import { hasJustMoved, withNews } from '../../../src/renderer/shell/toast-queue.ts';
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

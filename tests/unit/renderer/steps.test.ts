import { expect, test } from 'vitest';
import { toneOf } from '../../../src/renderer/transfer/status.ts';
import { stepsOf } from '../../../src/renderer/transfer/steps.ts';
import { STAGES, STATES, type Transfer } from '../../../src/shared/transfer/transfer.ts';
import { aTransfer } from './transfers.ts';

const bigAmount = { status: '12', label: 'Big Amount', message: '' } as const;

test.each<[Partial<Transfer>, string]>([
  [{ state: 'pending', stage: 'sent' }, 'pending:active confirming:waiting routing:waiting success:waiting'],
  [{ state: 'confirming', stage: 'mined' }, 'sent:done confirming:active routing:waiting success:waiting'],
  [{ state: 'routing', stage: 'paying' }, 'sent:done confirmed:done routing:active success:waiting'],
  [{ state: 'held', provider: bigAmount }, 'sent:done confirmed:done routing:waiting bigAmount:attention'],
  [{ state: 'claimable', stage: 'paid', action: 'redeem' }, 'sent:done confirmed:done routing:done redeem:attention'],
  [
    { state: 'awaiting-deposit', stage: 'wallet' },
    'deposit:attention confirming:waiting routing:waiting success:waiting',
  ],
  [{ state: 'refunding' }, 'sent:done confirmed:done routing:stopped refunding:attention'],
  [{ state: 'refunded' }, 'sent:done confirmed:done routing:stopped refunded:returned'],
  [{ state: 'failed' }, 'sent:done confirmed:done routing:stopped success:waiting'],
  [{ state: 'arrived', stage: 'done' }, 'sent:done confirmed:done routing:done success:done'],
])('%j', (changes, expected) => {
  expect(
    stepsOf(aTransfer(changes))
      .map(({ label, look }) => `${label}:${look}`)
      .join(' '),
  ).toBe(expected);
});

test('no stage shows success unless the state is one', () => {
  const succeeding = STATES.filter((state) =>
    STAGES.some((stage) => stepsOf(aTransfer({ state, stage })).at(-1)?.look === 'done'),
  );
  expect(succeeding).toEqual(['arrived', 'completed']);
});

test.each<[Partial<Transfer>, string]>([
  [{ state: 'routing' }, 'accent'],
  [{ state: 'routing', action: 'register' }, 'warn'],
  [{ state: 'expired', action: 'support' }, 'warn'],
  [{ state: 'completed', action: 'register' }, 'warn'],
  [{ state: 'failed', action: 'support' }, 'bad'],
])('%j has the tone %s', (changes, tone) => {
  expect(toneOf(aTransfer(changes))).toBe(tone);
});

import { expect, test } from 'vitest';
import { excerpt } from '../../../src/main/net/rpc/errors.ts';
import { decodeReply } from '../../../src/main/net/rpc/wire.ts';

const replyWith = (id: unknown) =>
  decodeReply({ status: 200, headers: {}, text: JSON.stringify({ id, result: '0x1' }) }, 1, 0);

test("an answer's id is a number or its digits, and any other is the node's fault", () => {
  for (const id of [1, '1']) expect(replyWith(id)).toMatchObject({ items: [{ result: '0x1' }] });
  for (const id of [{ toString: 0 }, true, [1]]) expect(replyWith(id)).toMatchObject({ status: 'down' });
});

test("a node's words are cut to whole characters", () => {
  expect(excerpt(`a${'😀'.repeat(200)}`).isWellFormed()).toBe(true);
  expect(excerpt('No\r\n\u202eblock.')).toBe('No block');
});

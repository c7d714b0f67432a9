import { expect, test } from 'vitest';
import { ExchangeApi } from '../../../src/main/providers/exchange/exchange-api.ts';
import { BridgeApi } from '../../../src/main/providers/router/bridge-api.ts';
import { FakeClock } from '../../support/fake-clock.ts';

function statusBeside(depth: number): Promise<string> {
  const data = `{"result":"finished","other":${'['.repeat(depth)}${']'.repeat(depth)}}`;
  const answer = { status: 200, headers: {}, text: JSON.stringify({ msg: 'Success', data }) };
  const http = { request: async () => answer, close: async () => {} };
  const clock = new FakeClock();
  return new ExchangeApi(new BridgeApi('http://127.0.0.1', http, clock), clock).status('order', '1');
}

test("the limits on JSON hold for the exchange's answer inside the operator's", async () => {
  expect(await statusBeside(99)).toBe('finished');
  await expect(statusBeside(100)).rejects.toMatchObject({ code: 'badAnswer' });
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellsOf } from '../../../src/main/history/import/csv-rows.ts';
import { hashOf, importInto, offlineEngine, storedIn } from './samples.ts';

test('hashes that wait for their turn are not in flight, and are not announced one by one', async () => {
  const engine = offlineEngine();
  const announced: unknown[] = [];
  engine.subscribe((event) => event.type === 'transfers' && announced.push(...event.changed));

  await importInto(engine, Array.from({ length: 1000 }, (_, index) => hashOf(index)).join('\n'), '1');

  expect(await engine.call('transfers.count', {})).toEqual({ inFlight: 0, needUser: 0 });
  await engine.close();
  expect(announced.length).toBeGreaterThan(0);
  expect(announced.length).toBeLessThan(500);
});

test.each([
  ['stopping', { cancel: true }],
  ['a line that ends the import', null],
])('rows that wait for their commit are kept on %s', async (_name, ending) => {
  const engine = offlineEngine();
  const { id } = await engine.call('import.begin', { bytes: 0, chain: '1' });
  const write = (text: string) => engine.call('import.write', { id, data: btoa(text) });
  await write(`${hashOf(0)}\n`);
  expect(await write(`${hashOf(1)}\n${hashOf(1)}\n`)).toMatchObject({ added: 1 });

  if (ending) expect(await engine.call('import.end', { id, ...ending })).toMatchObject({ added: 2, known: 1 });
  else {
    for (let part = 0; part < 3; part++) await write('a'.repeat(300_000));
    await expect(write('a'.repeat(300_000))).rejects.toThrow('The 2 added before that are kept');
  }
  expect(await storedIn(engine)).toHaveLength(2);
});

test('a second chunk is refused while the first is on its way in', async () => {
  const engine = offlineEngine();
  const { id } = await engine.call('import.begin', { bytes: 0, chain: '1' });
  const writes = [0, 1].map((index) => engine.call('import.write', { id, data: btoa(`${hashOf(index)}\n`) }));
  expect(await Promise.allSettled(writes)).toMatchObject([{ value: { added: 1 } }, { reason: { code: 'notFound' } }]);
  expect(await engine.call('import.end', { id })).toMatchObject({ added: 1 });
});

test('a row whose last cell is quoted is read as the parser reads it', async () => {
  const text = (...marks: string[]) => fc.string({ unit: fc.constantFrom(...marks), maxLength: 8 });
  await fc.assert(
    fc.property(text('a', ' ', ','), text('a', ' ', ',', '\n', '"', '""'), (plain, inner) => {
      const row = `${plain},"${inner}"`;
      // A space at the end changes no cell, and leaves the row to the parser.
      expect(cellsOf(row, ',')).toEqual(cellsOf(`${row} `, ','));
    }),
  );
});

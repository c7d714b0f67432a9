import { expect, type Page } from '@playwright/test';
import { runCli } from '../support/cli.ts';
import type { Practice } from '../support/practice.ts';
import type { Proxy } from '../support/proxy.ts';
import { button, closeDialog, dialog, goTo, JOURNEY, test } from './app.ts';

const unknownHash = (number: number) => `0x${number.toString(16).padStart(64, 'a')}`;

async function trackByHash(page: Page, dataDir: string, alder: Proxy): Promise<void> {
  await goTo(page, 'Activity');
  await expect(page.getByText('Nothing in flight')).toBeVisible();

  // Sent under another profile, so this engine knows nothing of it.
  const route = ['--from-chain', '31337', '--to-chain', '31338', '--token', 'ETH', '--amount', '2'];
  const options = ['--network', 'practice', '--data-dir', dataDir, '--yes', '--json'];
  const sent = await runCli<{ source: { hash: string } }>(['send', ...route, ...options]);
  const track = async (lines: string[], chain: string) => {
    await button(page, 'Track by hash').click();
    await page.getByLabel('Hashes or explorer links').fill(lines.join('\n'));
    await page.getByLabel('Source chain').selectOption({ label: chain });
    await button(page, 'Track').click();
  };
  await track([sent.lines[0]?.source.hash ?? '', '0x123', unknownHash(1)], 'Alder');
  await expect(dialog(page, 'Track')).toContainText('Now tracking 2 more');
  await expect(dialog(page, 'Track').getByRole('listitem')).toHaveText([/^Line 2/]);
  await closeDialog(page);

  const rows = page.getByTestId('activity-list').getByRole('listitem');
  await expect(rows).toHaveText([/Not found/], JOURNEY);
  await goTo(page, 'History');
  await page.getByLabel('State', { exact: true }).selectOption('arrived');
  await expect(page.locator('tbody tr')).toHaveText([/1\.99 ETH.*Arrived/]);

  await goTo(page, 'Activity');
  await track(
    Array.from({ length: 500 }, (_, index) => unknownHash(0x1000 + index)),
    'Cedar',
  );
  await expect(dialog(page, 'Track')).toContainText('Now tracking 500 more');
  await closeDialog(page);
  await expect(page.getByText('501 in flight')).toBeVisible();
  expect(await rows.count()).toBeLessThan(40);
  await page.getByTestId('activity-list').evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await expect(rows.last()).toContainText('Alder');

  await page.getByLabel('Chain', { exact: true }).selectOption({ label: 'Alder' });
  await alder.down();
  await expect(rows).toHaveText([/Not found.*Alder is unreachable/], JOURNEY);
  await button(rows, 'Remove').click();
  await expect(page.getByText('No record found')).toBeVisible();

  await goTo(page, 'History');
  await page.getByLabel('Rows per page').selectOption('25');
  await button(page, 'Next page').click();
  await expect(page.getByText('26–50 of 501')).toBeVisible();
  await button(page, 'Time').click();
  await expect(page.locator('tbody tr').first()).toContainText('Arrived');
}

async function editEndpoints(page: Page, practice: Practice): Promise<void> {
  await goTo(page, 'Networks');
  const [alderUrl = '', birchUrl = ''] = practice.profile.chains.map(({ rpc }) => rpc[0]);
  const alder = page.getByRole('region', { name: 'Alder' });
  await expect(alder.getByRole('listitem')).toHaveText([/Healthy/]);

  await button(alder, /^Edit/).click();
  await button(alder, 'Add endpoint').click();
  await alder.getByLabel('Endpoint 2', { exact: true }).fill(birchUrl);
  await button(alder, 'Save').click();
  await expect(alder.getByRole('alert')).toContainText(/Nothing was changed.*31338/);

  await alder.getByLabel('Endpoint 2', { exact: true }).fill(alderUrl);
  await button(alder, 'Remove endpoint 1').click();
  await button(alder, 'Save').click();
  await expect(alder.getByRole('listitem')).toHaveText([new RegExp(`^${alderUrl}`)]);
  await expect(alder).toContainText('Edited');

  await button(alder, /^Edit/).click();
  await button(alder, 'Use the profile’s').click();
  await expect(alder).not.toContainText('Edited');
  await expect(alder.getByRole('listitem')).not.toContainText(alderUrl);
}

test('an operator that is down is named; endpoints are edited; hashes are tracked', async ({ page, app }) => {
  const { operator, alder, practice } = await app.openProxied((proxies) => proxies.operator.down(), {
    standIns: false,
  });
  await expect(page.getByText('The bridge operator is not answering')).toBeVisible();
  await operator.up();
  await expect(async () => {
    await button(page, 'Try Again').click({ timeout: 1000 });
    await expect(button(page, 'Source token: USDC')).toBeVisible({ timeout: 5000 });
  }).toPass(JOURNEY);

  await test.step('Networks refuses an endpoint of another chain', () => editEndpoints(page, practice));
  await test.step('the paste box lists bad lines; Activity filters, removes and stays small', () =>
    trackByHash(page, app.dataDir, alder));
});

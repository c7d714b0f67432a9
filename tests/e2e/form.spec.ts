import { expect } from '@playwright/test';
import { addressOf } from '../../src/practice/genesis/addresses.ts';
import { ACCOUNTS } from '../support/practice.ts';
import {
  amount,
  button,
  closeDialog,
  dialog,
  expectArrival,
  goTo,
  output,
  pick,
  review,
  SERVE_PRACTICE,
  test,
} from './app.ts';

test('the form names what is wrong, and asks when an amount could mean two things', async ({ page, app }) => {
  const engineUp = Promise.withResolvers<void>();
  await page.route('**/api/*', (route) => engineUp.promise.then(() => route.continue()));
  await app.open(...SERVE_PRACTICE);

  // What is typed before the engine answers keeps its place, its focus and its caret, and is quoted.
  await amount(page).pressSequentially('105');
  await page.keyboard.press('ArrowLeft');
  await expect(page.getByText('Starting…')).toBeVisible();
  const place = await amount(page).boundingBox();
  engineUp.resolve();
  await expect(output(page)).toHaveText('104.895');
  expect(await amount(page).boundingBox()).toMatchObject({ x: place?.x, y: place?.y });
  await page.keyboard.press('2');
  await expect(amount(page)).toHaveValue('1025');
  await amount(page).clear();

  const tip = page.getByRole('alert');
  await expect(page.getByRole('region', { name: 'From' })).toContainText('Balance 50,000');
  await expect(button(page, 'Bridge')).toBeDisabled();
  await expect(tip).toHaveCount(0);

  for (const [typed, message] of [
    ['ten', /only digits/],
    ['0', /zero|\b0\b/],
    ['0.0000001', /only 6 decimals/],
    ['0.1', /0\.55 USDC/],
    ['200000', /100,000 USDC/],
    ['60000', /Insufficient/],
  ] as const) {
    await amount(page).fill(typed);
    await expect(tip).toContainText(message);
    await expect(button(page, 'Bridge')).toBeDisabled();
    await expect(button(page, 'Approve USDC')).toHaveCount(0);
  }

  await amount(page).fill('1,304');
  await expect(button(tip, 'I mean 1.304 USDC')).toBeVisible();
  await button(tip, 'I mean 1304 USDC').click();
  await expect(output(page)).toHaveText('1,302.696');

  await button(page, 'Send to another address').click();
  await expect(button(page, 'Approve USDC')).toHaveCount(0);
  await page.getByLabel('Recipient on Birch').fill('0x1234');
  await expect(tip).toContainText(/recipient|address/i);
  await page.getByLabel('Recipient on Birch').fill(` ${ACCOUNTS[1]} `);
  await button(page, 'Approve USDC').click();
  await expect(review(page)).toContainText(new RegExp(`not the sending address.*${ACCOUNTS[1]}`, 'i'));
  await closeDialog(page);

  await button(page, /^Wallet/).click();
  await button(page, 'Disconnect').click();
  await closeDialog(page);
  await goTo(page, 'History');
  await expect(page.getByRole('tabpanel')).toContainText('Please connect your wallet');
  await goTo(page, 'Bridge');
  await button(page, 'Connect Wallet').click();
  await button(page, /^Practice wallet/).click();
  await button(dialog(page, 'Account'), /^0x3C44/i).click();
  await closeDialog(page);
  await expect(page.getByRole('region', { name: 'From' })).toContainText('Balance 1,000,000');
});

test('pickers, links, the direction switch and Max set the route and the amount', async ({ page, app }) => {
  await app.open(...SERVE_PRACTICE);
  await pick(page, 'Source token', 'MIM');
  await button(page, /^Destination network/).click();
  await expect(button(page.getByRole('dialog'), /Cedar.*No bridge pair exists/)).toBeDisabled();
  await page.getByRole('searchbox').fill('oak');
  await expect(page.getByText('No record found')).toBeVisible();
  await closeDialog(page);

  await button(page, 'Network: Practice').click();
  await page.getByRole('menuitem', { name: 'Source network: Alder' }).click();
  await button(page.getByRole('dialog'), /^Birch/).click();
  await expect(button(page, 'Source network: Birch')).toBeVisible();

  await page.goto(
    page
      .url()
      .replace(/#.*/, `#/bridge?network=cedar&toChainId=31338&bridgetoken=${addressOf('31339', 'USDT')}&compact=1`),
  );
  await expect(button(page, 'Source token: USDT')).toBeVisible();
  await expect(button(page, 'Source network: Cedar')).toBeVisible();
  await expect(page.getByRole('list', { name: 'Kind of transfer' })).toHaveText('SwapBridge');
  await expect(page.getByRole('region', { name: 'Price chart' })).toHaveCount(0);
  await button(page, 'Switch direction').click();
  await expect(button(page, 'Source network: Birch')).toBeVisible();
  await expect(button(page, 'Destination network: Cedar')).toBeVisible();
  await button(page, 'Max').click();
  await expect(amount(page)).toHaveValue('50000');

  await pick(page, 'Source token', 'ETH');
  await button(page, 'Max').click();
  await expect(amount(page)).toHaveValue(/^99\.9\d+$/);
  await expect(button(page, 'Bridge')).toBeEnabled();
  const quoted = await output(page).innerText();
  await button(page, 'Bridge').click();
  await button(review(page), 'Confirm').click();
  await expectArrival(page, `${quoted} ETH`);
  await closeDialog(page);

  await goTo(page, 'History');
  await expect(page.getByRole('link', { name: 'Causeway' })).toHaveCount(0);
  await expect(page.getByRole('contentinfo')).toHaveCount(0);
});

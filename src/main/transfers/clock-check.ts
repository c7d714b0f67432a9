import { CLOCK_TOLERANCE_MS } from '../../shared/transfer/record.ts';
import { refused, type Verdict, warning } from '../providers/findings.ts';
import type { TransferContext } from './context.ts';
import type { ProposedSend } from './proposed-send.ts';

/** Without a deadline to keep, a wrong clock matters only once it can make a transfer seem stuck. */
const WORTH_A_WARNING_MS = 15 * 60_000;

function described(error: number): string {
  const minutes = Math.round(Math.abs(error) / 60_000);
  const hours = Math.round(minutes / 60);
  const span =
    hours >= 48 ? `${Math.round(hours / 24)} days` : minutes >= 120 ? `${hours} hours` : `${minutes} minutes`;
  return `This computer's clock is ${span} ${error > 0 ? 'ahead of' : 'behind'}`;
}

export function checkClock({ serverClocks }: TransferContext, { provider, deposit }: ProposedSend): Verdict | null {
  const error = serverClocks.error(deposit ? provider.name : null) ?? 0;
  if (deposit && Math.abs(error) > CLOCK_TOLERANCE_MS)
    return refused(`${described(error)} the provider's, so the deposit's deadline cannot be kept. Set the clock.`);
  return Math.abs(error) > WORTH_A_WARNING_MS
    ? warning(`${described(error)} the servers'. Until it is set, ages, "stuck" and notifications will be wrong.`)
    : null;
}

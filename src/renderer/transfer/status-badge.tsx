import {
  Ban,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleQuestionMark,
  CircleX,
  Clock,
  Hand,
  type LucideIcon,
  Route,
  TriangleAlert,
  Undo2,
  Users,
  Wallet,
} from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Transfer } from '../../shared/transfer/transfer.ts';
import { Badge } from '../ui/badge.tsx';
import { type Status, statusOf, toneOf } from './status.ts';

export const STATUS_ICONS: Record<Status, LucideIcon> = {
  unchecked: CircleDashed,
  signing: Wallet,
  'awaiting-deposit': Hand,
  pending: Clock,
  confirming: Clock,
  routing: Route,
  held: CirclePause,
  claimable: Hand,
  refunding: Undo2,
  arrived: CircleCheck,
  refunded: Undo2,
  failed: CircleX,
  cancelled: Ban,
  expired: Ban,
  completed: CircleCheck,
  unrecognised: CircleQuestionMark,
  notFound: CircleQuestionMark,
  bigAmount: CirclePause,
  toRedeem: Hand,
  otherToken: TriangleAlert,
  proposed: Users,
  revoked: CircleCheck,
};

export function StatusBadge({ transfer }: { transfer: Transfer }) {
  const { t } = useTranslation();
  const status = statusOf(transfer);
  return (
    <Badge tone={toneOf(transfer)} icon={STATUS_ICONS[status]}>
      {t(`transfer.status.${status}`)}
    </Badge>
  );
}

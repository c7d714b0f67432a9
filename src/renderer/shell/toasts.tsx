import { clsx } from 'clsx';
import { CircleCheck, CircleX, Layers, X } from 'lucide-react';
import { useCallback, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { useOpenTransferId, useShowDetails } from '../details/address.ts';
import { useChain, useChainName } from '../engine/app-info.ts';
import { onTransfersMoved } from '../engine/live.ts';
import { subscribe } from '../engine/transport.ts';
import { poolNews } from '../pools/news.ts';
import { headlineOf } from '../transfer/headline.ts';
import { crossesChains, statusOf, toneOf } from '../transfer/status.ts';
import { STATUS_ICONS } from '../transfer/status-badge.tsx';
import { titleOf } from '../transfer/words.ts';
import { IconButton } from '../ui/button.tsx';
import { TONE_FILL, TONE_TEXT } from '../ui/tone.ts';
import { announce, dismissMessage, type Message, useMessages } from './messages.ts';
import { BRIEF_MS, hasJustMoved, lifeOf, type Toast, withNews } from './toast-queue.ts';

function useToastContent(toast: Toast | Message) {
  const { t } = useTranslation();
  const chainName = useChainName();
  const showDetails = useShowDetails();
  const navigate = useNavigate();
  const family = useChain(toast.kind === 'transfer' ? toast.transfer.source.chain : null)?.family;
  if (toast.kind === 'message') {
    return { ...toast, Icon: toast.tone === 'good' ? CircleCheck : CircleX, open: () => void navigate(toast.to) };
  }
  if (toast.kind === 'summary') {
    const { count, needUser } = toast;
    return {
      Icon: Layers,
      tone: needUser > 0 ? ('warn' as const) : ('accent' as const),
      title: t('shell.manyUpdated', { count }),
      text: needUser > 0 ? t('activity.needUser', { count: needUser }) : t('shell.seeHistory'),
      open: () => void navigate(needUser > 0 ? '/activity' : '/history'),
    };
  }
  const { transfer } = toast;
  const { source, destination, id } = transfer;
  const status = statusOf(transfer);
  const way = { what: titleOf(transfer), from: chainName(source.chain), to: chainName(destination.chain ?? '') };
  return {
    Icon: STATUS_ICONS[status],
    tone: toneOf(transfer),
    title: headlineOf(transfer, family),
    text: t(crossesChains(transfer) ? 'transfer.way' : 'transfer.wayUnknown', way),
    ...poolNews(transfer, way.from),
    open: () => showDetails(id),
  };
}

function ToastCard({ toast, dismiss }: { toast: Toast | Message; dismiss: (key: string) => void }) {
  const { t } = useTranslation();
  const { Icon, tone, title, text, open } = useToastContent(toast);
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held || (toast.kind === 'message' && toast.stays)) return undefined;
    const timer = setTimeout(() => dismiss(toast.key), toast.kind === 'message' ? BRIEF_MS : lifeOf(toast));
    return () => clearTimeout(timer);
  }, [toast, held, dismiss]);
  return (
    <div className="flex animate-enter items-center rounded-xl border bg-surface pr-2 shadow-float">
      <button
        type="button"
        className="flex min-w-0 flex-1 items-center gap-3 rounded-xl p-3 text-left"
        onPointerEnter={() => setHeld(true)}
        onPointerLeave={() => setHeld(false)}
        onFocus={() => setHeld(true)}
        onBlur={() => setHeld(false)}
        onClick={() => {
          dismiss(toast.key);
          open();
        }}
      >
        <span className={clsx('rounded-full p-2', TONE_FILL[tone], TONE_TEXT[tone])}>
          <Icon size={16} aria-hidden />
        </span>
        <span className="min-w-0">
          <span className="block font-semibold">{title}</span>
          <span className="block text-[13px] wrap-anywhere text-muted">{text}</span>
        </span>
      </button>
      <IconButton icon={X} label={t('shell.dismiss')} onClick={() => dismiss(toast.key)} />
    </div>
  );
}

export function Toasts() {
  const { t } = useTranslation();
  const [toasts, setToasts] = useState<Toast[]>([]);
  useEffect(() => onTransfersMoved((moved) => setToasts((shown) => withNews(shown, moved.filter(hasJustMoved)))), []);
  useEffect(
    () =>
      subscribe((event) => {
        if (event.type !== 'unstored') return;
        const [title, text] = [t('shell.unstored'), event.message];
        announce({ key: 'unstored', tone: 'bad', title, text, to: '/activity', stays: true });
      }),
    [t],
  );
  const messages = useMessages((state) => state.messages);
  const dismiss = useCallback((key: string) => setToasts((shown) => shown.filter((toast) => toast.key !== key)), []);
  const opened = useOpenTransferId();
  const [seen, setSeen] = useState(opened);
  // Whoever opens a record has seen its news.
  if (opened !== seen) {
    setSeen(opened);
    if (opened) dismiss(opened);
  }
  return (
    <section
      aria-label={t('shell.notifications')}
      aria-live="polite"
      className="fixed right-3 z-30 space-y-2 max-sm:bottom-16 max-sm:left-3 sm:top-16 sm:right-4 sm:w-88"
    >
      {messages.map((message) => (
        <ToastCard key={message.key} toast={message} dismiss={dismissMessage} />
      ))}
      {toasts.map((toast) => (
        <ToastCard key={toast.key} toast={toast} dismiss={dismiss} />
      ))}
    </section>
  );
}
